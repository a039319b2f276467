package mapfile

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/gridtour/gridtour/internal/textio"
)

// row is one line of a map, a character to a cell.
type row struct {
	line int
	text []byte
}

const blanks = " \t\u00A0"

// inked is the number of characters up to the last that is not blank.
func (r row) inked() int { return utf8.RuneCount(bytes.TrimRight(r.text, blanks)) }

// FromRows reads a text map that is already cut into rows. Errors count the rows as lines of a file called "rows".
func FromRows(rows []string, options Options) (*Map, error) {
	s, lines := source{"rows", options}, make([]row, len(rows))
	for i, text := range rows {
		lines[i] = row{i + 1, []byte(text)}
	}
	// Rows that are typed equally long mean their blanks as floor.
	if len(rows) > 0 {
		width := utf8.RuneCountInString(rows[0])
		if width > 0 && !slices.ContainsFunc(rows, func(text string) bool { return utf8.RuneCountInString(text) != width }) {
			return s.draw(Text, lines, width)
		}
	}
	return s.readRows(lines)
}

func (s source) readText(text []byte) (*Map, error) {
	var rows []row
	for line, content := range textio.Lines(text) {
		if len(rows) > 0 || len(content) > 0 {
			rows = append(rows, row{line, content})
		}
		if err := s.checkLine(line); err != nil {
			return nil, err
		}
	}
	return s.readRows(rows)
}

func (s source) readRows(rows []row) (*Map, error) {
	all := rows
	if rows = trimmed(rows); len(rows) > 1 && slices.Equal(numbers(rows[len(rows)-1].text), []int{0, 0}) {
		rows = trimmed(rows[:len(rows)-1])
	}
	if len(rows) == 0 {
		return nil, textio.Errorf(s.name, 0, "the map is empty")
	}
	if header, body := numbers(rows[0].text), trimmed(rows[1:]); header != nil && len(body) > 0 {
		width := inkedWidth(body)
		if header[0] == width && header[1] == len(body) || header[0] == len(body) && header[1] == width {
			rows = body
		} else if utf8.RuneCount(rows[0].text) < width || rows[0].inked() > width {
			return nil, textio.Errorf(s.name, rows[0].line,
				"the header %s does not match the %d rows of up to %d cells below it; for a file of many contest cases, use judge",
				textio.Excerpt(rows[0].text), len(body), width)
		}
	}
	width := inkedWidth(rows)
	if err := s.checkLengths(rows, width); err != nil {
		return nil, err
	}
	m, err := s.draw(Text, rows, width)
	for _, r := range all {
		if beside := r.line == rows[0].line-1 || r.line == rows[len(rows)-1].line+1; err == nil && beside && len(r.text) >= width && r.inked() == 0 {
			m.Warnings = append(m.Warnings, textio.Errorf(s.name, r.line, "a line of blanks beside the map is ignored; if it is a row of floor, draw it with dots").Error())
		}
	}
	return m, err
}

func trimmed(rows []row) []row {
	for len(rows) > 0 && rows[0].inked() == 0 {
		rows = rows[1:]
	}
	for len(rows) > 0 && rows[len(rows)-1].inked() == 0 {
		rows = rows[:len(rows)-1]
	}
	return rows
}

func inkedWidth(rows []row) (width int) {
	for _, r := range rows {
		if len(r.text) > width {
			width = max(width, r.inked())
		}
	}
	return width
}

// numbers returns the two or three whole numbers that make up a line, or nil.
func numbers(line []byte) (values []int) {
	for field := range bytes.FieldsSeq(line[:min(len(line), 200)]) {
		value, err := strconv.Atoi(string(field))
		if values = append(values, value); err != nil {
			return nil
		}
	}
	if len(values) < 2 || len(values) > 3 {
		return nil
	}
	return values
}

// checkLengths blames a short row or, if most are short, the longest.
func (s source) checkLengths(rows []row, width int) error {
	var short []row
	for _, r := range rows {
		if utf8.RuneCount(r.text) < width {
			short = append(short, r)
		}
	}
	if len(short) == 0 {
		return nil
	}
	odd, usual := short[0], rows[slices.IndexFunc(rows, func(r row) bool { return r.inked() == width })]
	if 2*len(short) > len(rows) {
		odd, usual = usual, odd
	}
	return textio.Errorf(s.name, odd.line, "the row has %d cells, but line %d has %d; rows must be equally long",
		min(width, utf8.RuneCount(odd.text)), usual.line, min(width, utf8.RuneCount(usual.text)))
}
