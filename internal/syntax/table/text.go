package table

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

const (
	// usualSeparators has first those that are least likely to be part of a value.
	usualSeparators = "\t;|, "
	// The separator and the header are looked for in this much of a file.
	sampleRows, sampleLines, sampleFields, sampleBytes = 100, 10_000, 1 << 16, 4 << 20
)

// Text is a table's decoded text, not yet cut into fields.
type Text struct {
	name         string
	body         []byte
	linesSkipped int
	// separators are those that the text may have.
	separators string
	// ofSheet says that records are counted, and not lines.
	ofSheet bool
}

// RefuseWorkbook returns an error, which says what to do, for an archive or a spreadsheet program's own kind of
// file. Callers take out .xlsx files first.
func RefuseWorkbook(name string, data []byte) error {
	const zip, compound = "PK\x03\x04", "\xD0\xCF\x11\xE0"
	has := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	// Some programs give the extension .xls to plain tables, and others to markup.
	markup := has("<") && slices.Contains([]string{".xls", ".fods"}, strings.ToLower(filepath.Ext(name)))
	if has(zip) && strings.EqualFold(filepath.Ext(name), ".zip") {
		return textio.Errorf(name, 0, "this is a ZIP archive; unpack it. A command takes one only as its INPUT")
	}
	if has(zip) || has(compound) || markup {
		return textio.Errorf(name, 0,
			"this is an old, encrypted or damaged workbook, an .ods file or an archive, which cannot be read; "+
				"save the sheet as CSV, or as .xlsx with no password")
	}
	return nil
}

// Decode takes a file in any encoding that [textio.Decode] does, and obeys Excel's first line "sep=;".
func Decode(name string, data []byte) (Text, error) {
	if err := RefuseWorkbook(name, data); err != nil {
		return Text{}, err
	}
	body, err := textio.Decode(name, data)
	first, rest, _ := textio.CutLine(body)
	first = bytes.TrimPrefix(first, []byte(`"`))
	const directive = "sep="
	if n := len(directive); len(first) > n && bytes.EqualFold(first[:n], []byte(directive)) && first[n] < 0x80 {
		if separator := string(first[n]); len(bytes.Trim(first[n+1:], separator+`" `)) == 0 {
			return Text{name: name, body: rest, linesSkipped: 1, separators: separator}, nil
		}
	}
	return Text{name: name, body: body, separators: usualSeparators}, err
}

// Head is the first lines alone.
func (t Text) Head(lines int) Text {
	rest := t.body
	for range lines {
		_, rest, _ = textio.CutLine(rest)
	}
	t.body = t.body[:len(t.body)-len(rest)]
	return t
}

// sample returns the first rows that are not empty, up to any fault.
func (t Text) sample(separator byte, mostFields int) (rows []Row) {
	t.body = t.body[:min(len(t.body), sampleBytes)]
	for s, fields := t.Scan(separator, mostFields), 0; len(rows) < sampleRows && fields < sampleFields && s.Next(); {
		fields += len(s.Fields)
		if !s.isEmpty() {
			rows = append(rows, s.row())
		}
	}
	return rows
}

// Separator tells the separator of a table with no header: the one that cuts most rows into
// equally many fields. A space is the last resort.
func (t Text) Separator(mostFields int) byte {
	t.body = t.body[:min(len(t.body), sampleBytes)]
	best, most := t.separators[0], 0
	if len(t.separators) > 1 {
		best = ','
	}
	for _, separator := range []byte(t.separators) {
		if separator == ' ' && most > 0 {
			break
		}
		rowsByWidth := map[int]int{}
		for s, rows := t.Scan(separator, mostFields), 0; rows < sampleRows && s.Line < sampleLines && s.Next(); {
			if width := len(s.Fields); width > 1 {
				rows, rowsByWidth[width] = rows+1, rowsByWidth[width]+1
				if rowsByWidth[width] > most {
					best, most = separator, rowsByWidth[width]
				}
			}
		}
	}
	return best
}
