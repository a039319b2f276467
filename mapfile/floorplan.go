//go:build !rowsonly

package mapfile

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// floorPlan is a spreadsheet being turned into the rows of a text map.
type floorPlan struct {
	source
	rows   []row
	width  int
	labels []Label
	// titleLine is that of the last title, and gapLine that of an empty line below the last row. Either may be 0.
	titleLine, gapLine int
}

func (s source) readFloorPlan(data []byte) (*Map, error) {
	text, err := table.Decode(s.name, data)
	if err != nil {
		return nil, err
	}
	plan, records := &floorPlan{source: s}, text.Scan(s.separatorOf(text, data), raster.MaxSide)
	for records.Next() {
		if err := plan.add(records.Line, records.Fields); err != nil {
			return nil, err
		}
	}
	if records.Err() != nil {
		return nil, records.Err()
	}
	return plan.finish(CSV)
}

func (p *floorPlan) finish(format Format) (*Map, error) {
	if len(p.rows) == 0 {
		return nil, textio.Errorf(p.name, 0,
			"the floor plan has no rows; write one character in each field, or none for floor")
	}
	warnings := p.pad()
	if p.titleLine > 0 {
		warnings = append(warnings,
			fmt.Sprintf("%s: the plan is taken to begin on line %d, below a title", p.name, p.rows[0].line))
	}
	m, err := p.draw(format, p.rows, p.width)
	if err != nil {
		return nil, err
	}
	m.Warnings, m.Labels = warnings, p.labels
	return m, nil
}

// separatorOf prefers a separator that is not declared as a wall or as floor.
func (s source) separatorOf(text table.Text, data []byte) byte {
	if s.Labels {
		// Names may have separators between them too, but not in every one of the first rows.
		const rows = 50
		text = text.Head(rows)
	}
	likeliest := text.Separator(raster.MaxSide)
	if !s.notation.has(rune(likeliest)) {
		return likeliest
	}
	for _, other := range []byte("\t;,|") {
		if !s.notation.has(rune(other)) && bytes.IndexByte(data, other) >= 0 {
			return other
		}
	}
	return likeliest
}

func (p *floorPlan) add(line int, fields [][]byte) error {
	if len(fields) == 1 && len(bytes.TrimSpace(fields[0])) == 0 {
		if len(p.rows) > 0 {
			p.gapLine = line
		}
		return p.checkLine(line)
	}
	if len(p.rows) == 0 && p.isTitle(fields) {
		p.titleLine = line
		return p.checkLine(line)
	}
	if p.gapLine > 0 {
		return textio.Errorf(p.name, p.gapLine,
			"an empty line inside the plan could be floor or nothing; delete it, or draw its cells")
	}
	if len(p.rows) == 0 && p.titleLine > 0 && !slices.ContainsFunc(fields, isFilled) {
		return textio.Errorf(p.name, line,
			"an empty row below a title could be floor or spacing; delete the title, and any spacing")
	}
	if len(p.rows) == 0 && p.notation.has('0') && !p.notation.has('2') && countsColumns(fields) {
		return textio.Errorf(p.name, line, "this row could be cells or the columns' numbers; "+
			"save the plan with no header and no index, or give its stops apart from the map")
	}
	p.width = max(p.width, len(fields))
	if err := p.checkSize(line, p.width, len(p.rows)+1); err != nil {
		return err
	}
	cells := make([]byte, 0, len(fields))
	for column, field := range fields {
		if len(field) == 1 && field[0] > ' ' && p.notation == nil {
			cells = append(cells, field[0])
			continue
		}
		field = bytes.TrimSpace(field)
		if len(field) == 0 {
			cells = append(cells, '.')
		} else if utf8.RuneCount(field) == 1 {
			cells = append(cells, plainArrow(p.notation.translate(field))...)
		} else if arrow := bytes.TrimRight(field, "\uFE0E\uFE0F"); len(arrow) > 1 && len(plainArrow(arrow)) == 1 {
			cells = append(cells, plainArrow(arrow)...) // as an emoji
		} else if isPaddedDigit(field) {
			cells = append(cells, p.notation.translate(field[:1])...)
		} else if p.Labels && bytes.ContainsFunc(field, isNamePart) {
			cells = append(cells, '#')
			p.labels = append(p.labels, Label{string(field), grid.Cell{X: column, Y: len(p.rows)}, line})
		} else {
			cause := textio.Excerpt(field) + " is not one character; a floor plan has one in each field, or none for floor"
			return &Error{File: p.name, Line: line, Column: column + 1, Cause: cause}
		}
	}
	p.rows = append(p.rows, row{line, cells})
	return nil
}

func isNamePart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// plainArrow spells an arrow as a text map does, and leaves any other character alone.
func plainArrow(symbol []byte) []byte {
	for _, arrows := range [...]string{"<←⇐⬅◀◄", ">→⇒➡▶►➔", "^↑⇑⬆▲", "v↓⇓⬇▼"} {
		if len(symbol) > 1 && strings.Contains(arrows, string(symbol)) && utf8.RuneCount(symbol) == 1 {
			return []byte(arrows[:1])
		}
	}
	return symbol
}

// isPaddedDigit holds for a digit that a program wrote as a real number: 1.0, or 1.000e+00.
func isPaddedDigit(field []byte) bool {
	if field[0] < '0' || field[0] > '9' {
		return false
	}
	fraction, exponent, scaled := bytes.Cut(bytes.ToLower(field[1:]), []byte("e+"))
	fraction, pointed := bytes.CutPrefix(fraction, []byte("."))
	areZeros := func(digits []byte) bool { return len(digits) > 0 && len(bytes.Trim(digits, "0")) == 0 }
	return (pointed && areZeros(fraction) || !pointed && len(fraction) == 0) && (!scaled || areZeros(exponent))
}

// countsColumns holds for a row such as 0,1,2,3, with which some programs head a table.
func countsColumns(fields [][]byte) bool {
	if len(fields) > 0 && !isFilled(fields[0]) {
		fields = fields[1:]
	}
	for column, field := range fields {
		if string(bytes.TrimSpace(field)) != strconv.Itoa(column) {
			return false
		}
	}
	return len(fields) > 2
}

func isFilled(field []byte) bool { return len(bytes.TrimSpace(field)) > 0 }

// isTitle holds for a row whose first text is words, and cannot be map characters typed into one field,
// nor a stray value in a row of cells.
func (p *floorPlan) isTitle(fields [][]byte) bool {
	first := slices.IndexFunc(fields, isFilled)
	if first < 0 {
		return false
	}
	cells := 0
	for _, field := range fields {
		if utf8.RuneCount(bytes.TrimSpace(field)) == 1 {
			cells++
		}
	}
	text := bytes.TrimSpace(fields[first])
	if cells > 1 || isPaddedDigit(text) {
		return false
	}
	// Where cells may hold names, a title is alone in its row, and is not a code such as A-01.
	differs := func(field []byte) bool { return isFilled(field) && !bytes.Equal(field, fields[first]) }
	isCode := bytes.ContainsFunc(text, unicode.IsDigit) && !bytes.Contains(text, []byte(" "))
	if p.Labels && (isCode || slices.ContainsFunc(fields, differs) && !bytes.Contains(text, []byte(" "))) {
		return false
	}
	return utf8.RuneCount(text) > 3 && len(bytes.Trim(text, " .#xXSoE*0123456789<>^v,;|\t"+p.Walls+p.Free)) > 1
}

// pad fills short rows with floor, since some programs leave out the empty fields at a row's end.
func (p *floorPlan) pad() (warnings []string) {
	for i, r := range p.rows {
		missing := p.width - utf8.RuneCount(r.text)
		if missing > 0 && warnings == nil {
			warnings = []string{fmt.Sprintf(
				"%s, line %d: the row has %d fields, and the longest has %d; the rest of each short row is floor",
				p.name, r.line, p.width-missing, p.width)}
		}
		p.rows[i].text = append(p.rows[i].text, bytes.Repeat([]byte("."), missing)...)
	}
	return warnings
}
