// Package table reads tables as people and spreadsheets save them: with any usual separator,
// encoding and line ends, with quotes, padding, titles and empty rows, and with decimal commas.
package table

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Limits on a table, besides [textio.ListBytes].
const (
	MaxRows    = 1 << 21
	MaxColumns = 1 << 14
	MaxFields  = 1 << 24
)

// Table is a file's rows, less its titles, empty rows, comments and repeats of the header.
type Table struct {
	// Name is the file's, for messages.
	Name string
	// Sheet is the title of the one that was read, and empty unless the file is a workbook.
	Sheet     string
	Separator byte
	// Header has no cells if none was found. Rows then begins with any titles.
	Header Row
	// Rows may be shorter than the header, and have only empty cells past it.
	Rows []Row
	// Spelling is for messages.
	Spelling textio.Spelling

	marks *decimalMarks
	// taken lists the columns that have been put to use.
	taken []int
}

// Row is one record.
type Row struct {
	// Line is where it begins in the file, from 1.
	Line int
	// Cells are as read: without their quotes, but with their padding.
	Cells []string
}

// Text is a cell without its padding, or the ="..." that keeps a spreadsheet from making it a
// number. It is empty for a column that the row lacks, such as -1.
func (r Row) Text(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	text := strings.TrimSpace(r.Cells[column])
	if len(text) > 2 && strings.HasPrefix(text, `="`) && strings.IndexByte(text[2:], '"') == len(text)-3 {
		return text[2 : len(text)-1]
	}
	return text
}

// Width counts the cells up to the last that is not empty.
func (r Row) Width() int {
	width := len(r.Cells)
	for width > 0 && r.Text(width-1) == "" {
		width--
	}
	return width
}

// Parse reads a table. Its header is the first row, among the first 100, that has a layout's
// columns, and the rows above it are titles, unless they read as data, which is an error.
// If there is no header, that is for [Table.Need] to tell.
func Parse(name string, data []byte, layouts ...Layout) (*Table, error) {
	return File{Name: name, Data: data}.Parse(layouts...)
}

func parse(text Text, layouts []Layout) (*Table, error) {
	t := &Table{Name: text.name}
	t.Header, t.Separator = text.findHeader(layouts)
	if !t.HasHeader() {
		t.Separator = text.Separator(MaxColumns)
	}
	s := text.Scan(t.Separator, MaxColumns)
	var titles []Row
	for fields := 0; s.Next(); {
		fields += len(s.Fields)
		if fields > MaxFields {
			return nil, textio.Errorf(t.Name, s.Line, "the table has too many fields: the limit is %d", MaxFields)
		}
		if s.Line == t.Header.Line || s.isEmpty() || s.isComment() {
			continue
		}
		if s.Line < t.Header.Line {
			titles = append(titles, s.row())
			continue
		}
		if err := t.add(s.row()); err != nil {
			return nil, err
		}
	}
	if s.Err() != nil {
		return nil, s.Err()
	}
	if err := t.checkTitles(titles, layouts); err != nil {
		return nil, err
	}
	return t, nil
}

// HasHeader reports whether Parse found the wanted columns.
func (t *Table) HasHeader() bool { return t.Header.Cells != nil }

func (t *Table) add(row Row) error {
	spaced := t.Separator == ' ' && t.HasHeader()
	if spaced && t.Rows == nil && t.Header.Cells[0] == "#" && len(row.Cells) == len(t.Header.Cells)-1 {
		t.Header.Cells = t.Header.Cells[1:] // the header is written as a comment
	}
	switch {
	case slices.Equal(row.Cells, t.Header.Cells):
		return nil
	case len(t.Rows) == MaxRows:
		return textio.Errorf(t.Name, row.Line, "the table has too many rows: the limit is %d", MaxRows)
	case t.HasHeader() && row.Width() > len(t.Header.Cells),
		// Spaces cannot show which field is empty.
		spaced && len(row.Cells) != len(t.Header.Cells),
		// Under a header that only ends in a separator, one field more is a value cut in two.
		t.HasHeader() && t.Separator == ',' && row.Width() > t.Header.Width() && len(row.Cells) > len(t.Header.Cells):
		return textio.Errorf(t.Name, row.Line,
			"the row has %d fields, but the header on line %d has %d; put quotes around a value that holds %q",
			row.Width(), t.Header.Line, t.Header.Width(), t.Separator)
	}
	t.Rows = append(t.Rows, row)
	return nil
}

func (s *Scanner) isEmpty() bool {
	return !slices.ContainsFunc(s.Fields, func(field []byte) bool { return len(bytes.TrimSpace(field)) > 0 })
}

// isComment holds for a line that begins with # and has no separator, since a name may begin with # too.
// It also holds for the fence that Markdown puts around a table.
func (s *Scanner) isComment() bool {
	return len(s.Fields) == 1 &&
		(bytes.HasPrefix(s.Fields[0], []byte("#")) || bytes.HasPrefix(s.Fields[0], []byte("```")))
}

// row copies the current record, with one allocation for all its text.
func (s *Scanner) row() Row {
	var joined strings.Builder
	size := 0
	for _, field := range s.Fields {
		size += len(field)
	}
	joined.Grow(size)
	cells := make([]string, len(s.Fields))
	for i, field := range s.Fields {
		joined.Write(field)
		cells[i] = joined.String()[joined.Len()-len(field):]
	}
	return Row{s.Line, cells}
}
