package mapfile

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// row is one line of a map, a character to a cell.
type row struct {
	line int
	text []byte
}

// noBreakSpace is a space as a web page or a word processor gives it.
const noBreakSpace = '\u00A0'

const blanks = " \t" + string(noBreakSpace)

// inked is the number of characters up to the last that is not blank.
func (r row) inked() int { return utf8.RuneCount(bytes.TrimRight(r.text, blanks)) }

// FromRows reads a text map that is already cut into rows. Errors count the rows as lines of a file called "rows".
func FromRows(rows []string, options Options) (*Map, error) {
	s, err := newSource("rows", options)
	if err != nil {
		return nil, err
	}
	lines := make([]row, len(rows))
	for i, text := range rows {
		lines[i] = row{i + 1, []byte(text)}
	}
	// Rows that are typed equally long mean their blanks as cells.
	if width := commonWidth(lines); width > 0 && !s.spacesSeparate(lines) {
		return s.drawText(lines, width)
	}
	return s.readRows(lines)
}

// commonWidth is the length that all rows have, or 0.
func commonWidth(rows []row) int {
	if len(rows) == 0 {
		return 0
	}
	width := utf8.RuneCount(rows[0].text)
	if slices.ContainsFunc(rows, func(r row) bool { return utf8.RuneCount(r.text) != width }) {
		return 0
	}
	return width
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
	for len(rows) > 0 && len(rows[len(rows)-1].text) == 0 {
		rows = rows[:len(rows)-1]
	}
	// Spaces that are declared are cells at the map's edges too.
	if s.notation.has(' ') && commonWidth(rows) > 0 {
		return s.drawText(rows, commonWidth(rows))
	}
	return s.readRows(rows)
}

// spacesSeparate holds for a printed matrix in a notation that gives spaces no meaning.
func (s source) spacesSeparate(rows []row) bool {
	return s.notation != nil && !s.notation.has(' ') && areSpaced(rows)
}

func (s source) readRows(all []row) (*Map, error) {
	rows := trimmed(all)
	if len(rows) == 0 {
		return nil, textio.Errorf(s.name, 0, "the map is empty")
	}
	var header []row
	if numbers(rows[0].text) != nil && !s.notation.covers(rows[0].text) && len(rows) > 1 {
		header, rows = rows[:1], trimmed(rows[1:])
	}
	var warnings []string
	if s.spacesSeparate(rows) {
		rows = withoutSpaces(rows)
		warnings = append(warnings,
			s.name+": spaces are taken to separate the cells; if they are cells, list a space in free")
	} else if len(rows) > 1 && slices.Equal(numbers(rows[len(rows)-1].text), []int{0, 0}) {
		rows = trimmed(rows[:len(rows)-1])
	}
	if header != nil {
		isRow, err := s.checkHeader(header[0], rows)
		if err != nil {
			return nil, err
		} else if isRow {
			rows = trimmed(all)[:rows[len(rows)-1].line-header[0].line+1]
		}
	}
	width := inkedWidth(rows)
	if err := s.checkLengths(rows, width); err != nil {
		return nil, err
	}
	m, err := s.drawText(rows, width)
	if err != nil {
		return nil, err
	}
	m.Warnings = slices.Concat(warnings, m.Warnings, s.blankRowWarnings(all, rows, width))
	return m, nil
}

// checkHeader takes a first line of numbers for a header if it gives the body's size,
// or else for a row if it is as long as one.
func (s source) checkHeader(first row, body []row) (isRow bool, err error) {
	size, width := numbers(first.text), inkedWidth(body)
	if size[0] == width && size[1] == len(body) || size[0] == len(body) && size[1] == width {
		return false, nil
	}
	if utf8.RuneCount(first.text) >= width && first.inked() <= width {
		return true, nil
	}
	if s.notation != nil && first.isSpaced() && len(size) == width {
		return false, textio.Errorf(s.name, first.line,
			"%s looks like a row of a matrix, but has a character that is in neither walls nor free. %s",
			textio.Excerpt(first.text), matrixChoices)
	}
	return false, textio.Errorf(s.name, first.line,
		"the header %s does not match the %d rows of up to %d cells below it; "+
			"for a file of many contest cases, use judge",
		textio.Excerpt(first.text), len(body), width)
}

func (s source) blankRowWarnings(all, drawn []row, width int) (warnings []string) {
	const cause = "a line of blanks beside the map is ignored; if it is a row of floor, draw it with dots"
	for _, r := range all {
		beside := r.line == drawn[0].line-1 || r.line == drawn[len(drawn)-1].line+1
		if beside && len(r.text) >= width && r.inked() == 0 {
			warnings = append(warnings, textio.Errorf(s.name, r.line, cause).Error())
		}
	}
	return warnings
}

// drawText reads rows in the source's notation.
func (s source) drawText(rows []row, width int) (*Map, error) {
	spaced := s.notation == nil && len(rows) > 1 && areSpaced(rows)
	if err := s.checkSize(0, width, len(rows)); err != nil {
		return nil, err
	}
	for i, r := range rows {
		rows[i].text = s.notation.translate(r.text)
	}
	m, err := s.draw(Text, rows, width)
	if err == nil && spaced {
		m.Warnings = []string{s.name + ": every second column is blank, and is read as floor; " +
			`if the spaces only separate the cells, say --free . (in a problem, "free": ".") or take them out`}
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
		values = append(values, value)
		if err != nil {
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
