// Package workbook reads and writes .xlsx files, as rows of text.
//
// Package xlsxreader finds the sheets and decodes their values. It trusts its input and knows little of number
// formats, so sizes are checked before it unpacks anything, and each sheet is surveyed before it is read.
package workbook

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/thedatashed/xlsxreader"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Limits on a workbook.
const (
	// MaxBytes bounds the unpacked size of the parts that are read.
	MaxBytes = 128 << 20
	// MaxCells bounds the rectangle from A1 to a sheet's last row and column.
	MaxCells = 1 << 23
	maxParts = 10_000
	// maxIndexBytes bounds each of the parts that list the sheets and the styles.
	maxIndexBytes = 16 << 20
)

const (
	bookPart      = "xl/workbook.xml"
	relationsPart = "xl/_rels/workbook.xml.rels"
	stylesPart    = "xl/styles.xml"
	stringsPart   = "xl/sharedStrings.xml"
)

// Is holds for a ZIP file that has a workbook's main part.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) && bytes.Contains(data, []byte(bookPart))
}

// book is an open workbook.
type book struct {
	// name and setting are for messages.
	name, setting string
	values        xlsxreader.XlsxFileCloser
	index         bookIndex
	styles        []style
	// room is how many more bytes may be unpacked.
	room uint64
}

type bookIndex struct {
	Properties struct {
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Sheets []struct {
		Name  string `xml:"name,attr"`
		State string `xml:"state,attr"`
	} `xml:"sheets>sheet"`
}

// Choose reads the first of the preferred sheets that fits, or else the only visible one that does. If none fits, it
// returns one for the caller to find fault with. Names match in any case. Messages call what gives them setting.
func Choose(name string, data []byte, setting string, preferred []string, fits func(*Sheet) bool) (*Sheet, error) {
	b, err := open(name, setting, data)
	if err != nil {
		return nil, err
	}
	named, others := b.candidates(preferred)
	var fallback, chosen *Sheet
	var firstFault error
	for i, title := range slices.Concat(named, others) {
		sheet, err := b.read(title)
		switch {
		case err != nil && (i < len(named) || b.room == 0):
			return nil, err
		case err != nil:
			// The sheet may be the one that is meant, so no other is taken in its place without being named.
			firstFault = cmp.Or(firstFault, err)
		case len(sheet.Rows) == 0:
		case !fits(sheet):
			fallback = cmp.Or(fallback, sheet)
		case i < len(named):
			return sheet, nil
		case chosen != nil:
			return nil, textio.Errorf(name, 0, "the sheets %s and %s could both be meant; name one with %s, or hide the other",
				textio.Excerpt(chosen.Title), textio.Excerpt(title), setting)
		default:
			chosen = sheet
		}
	}
	if firstFault != nil && chosen != nil {
		return nil, fmt.Errorf("%w; or, if the sheet %s is meant, say so with %s",
			firstFault, textio.Excerpt(chosen.Title), setting)
	} else if firstFault != nil {
		return nil, firstFault
	} else if cmp.Or(chosen, fallback) == nil {
		return nil, textio.Errorf(name, 0, "the workbook has nothing in its visible sheets")
	}
	return cmp.Or(chosen, fallback), nil
}

func (b *book) candidates(preferred []string) (named, others []string) {
	for _, wanted := range preferred {
		for _, sheet := range b.index.Sheets {
			if sameTitle(sheet.Name, wanted) {
				named = append(named, sheet.Name)
			}
		}
	}
	for _, sheet := range b.index.Sheets {
		if (sheet.State == "" || sheet.State == "visible") && !slices.Contains(named, sheet.Name) {
			others = append(others, sheet.Name)
		}
	}
	return named, others
}

// CheckRead refuses a preferred sheet that is not among those read from all files, since another may have been taken
// in its place. The error is blamed on source.
func CheckRead(source string, preferred []string, read ...string) error {
	for _, name := range preferred {
		if !slices.ContainsFunc(read, func(title string) bool { return title != "" && sameTitle(title, name) }) {
			return textio.Errorf(source, 0, "no workbook has a sheet called %s with the columns or the plan wanted",
				textio.Excerpt(name))
		}
	}
	return nil
}

func sameTitle(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

func open(name, setting string, data []byte) (*book, error) {
	b := &book{name: name, setting: setting, room: MaxBytes}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, b.damaged(err)
	}
	if len(archive.File) > maxParts {
		return nil, textio.Errorf(name, 0, "the workbook has too many parts: the limit is %d", maxParts)
	}
	parts := map[string][]byte{}
	for _, part := range [...]string{stringsPart, bookPart, relationsPart, stylesPart} {
		most := uint64(maxIndexBytes)
		if part == stringsPart {
			most = MaxBytes
		}
		i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return strings.EqualFold(f.Name, part) })
		if i < 0 {
			continue
		}
		if err := b.reserve(archive.File[i], most); err != nil {
			return nil, err
		}
		if parts[part], err = unpack(archive.File[i]); err != nil {
			return nil, b.damaged(err)
		}
	}
	if err := xml.Unmarshal(parts[bookPart], &b.index); err != nil {
		return nil, b.damaged(err)
	}
	if len(b.index.Sheets) > maxParts {
		return nil, textio.Errorf(name, 0, "the workbook has too many sheets: the limit is %d", maxParts)
	}
	if b.styles, err = readStyles(parts[stylesPart]); err != nil {
		return nil, b.damaged(err)
	}
	// With no styles, the library leaves numbers as they are stored.
	parts[stylesPart] = []byte("<styleSheet/>")
	if parts[stringsPart], err = plainStrings(parts[stringsPart]); err != nil {
		return nil, b.damaged(err)
	}
	values, err := reopen(archive, len(data), parts)
	if err != nil {
		return nil, b.damaged(err)
	}
	b.values.XlsxFile = *values
	return b, nil
}

// reserve goes by the size that a part declares. The ZIP reader fails once a part passes that.
func (b *book) reserve(part *zip.File, most uint64) error {
	if most = min(most, b.room); part.UncompressedSize64 > most {
		b.room = 0
		return textio.Errorf(b.name, 0, "the workbook is too large: the limit is %d MiB unpacked, and %d MiB for its "+
			"styles; name the sheet with %s, or save it as CSV", MaxBytes>>20, maxIndexBytes>>20, b.setting)
	}
	b.room -= part.UncompressedSize64
	return nil
}

func (b *book) damaged(err error) error {
	return textio.Errorf(b.name, 0, "the workbook is damaged or cut short: %.200s", err.Error())
}

func unpack(part *zip.File) ([]byte, error) {
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := io.ReadAll(content)
	if err != nil {
		return nil, err
	}
	return data, checkMarkup(data)
}

// plainStrings drops from the shared strings their stated count, which the library would allocate, and the phonetic
// readings of Japanese text, which it would take for the text.
func plainStrings(part []byte) ([]byte, error) {
	decoder := xml.NewDecoder(bytes.NewReader(part))
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		if root, ok := token.(xml.StartElement); ok {
			items, prefix := part[decoder.InputOffset():], strings.TrimPrefix(root.Name.Space+":", ":")
			if bytes.HasSuffix(part[:decoder.InputOffset()], []byte("/>")) {
				return nil, nil
			}
			if bytes.Contains(items, []byte("rPh")) {
				items = regexp.MustCompile(`(?s)<(\w+:)?rPh\b.*?rPh>`).ReplaceAll(items, nil)
			}
			return append(fmt.Appendf(nil, "<%s%s>", prefix, root.Name.Local), items...), nil
		}
	}
}

// reopen hands the library an archive with some parts replaced. The others are copied without being unpacked.
func reopen(archive *zip.Reader, size int, replaced map[string][]byte) (*xlsxreader.XlsxFile, error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for name, content := range replaced {
		part, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err != nil {
			return nil, err
		}
		_, _ = part.Write(content) // Close tells of it
	}
	// The library takes the first part of each name.
	for _, part := range archive.File {
		if _, done := replaced[part.Name]; !done && strings.HasSuffix(strings.ToLower(part.Name), ".xml") {
			if part.CompressedSize64 > uint64(size) {
				return nil, errors.New("its parts overlap")
			}
			size -= int(part.CompressedSize64)
			if err := w.Copy(part); err != nil {
				return nil, err
			}
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return xlsxreader.NewReader(packed.Bytes())
}
