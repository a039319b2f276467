package mapfile

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/gridtour/gridtour/internal/raster"
	"github.com/gridtour/gridtour/internal/table"
	"github.com/gridtour/gridtour/internal/textio"
)

// floorPlan is a spreadsheet being turned into the rows of a text map.
type floorPlan struct {
	source
	rows  []row
	width int
	// titleLine is that of the last title, and gapLine that of an empty line below the last row. Either may be 0.
	titleLine, gapLine int
}

func (s source) readFloorPlan(data []byte) (*Map, error) {
	text, err := table.Decode(s.name, data)
	if err != nil {
		return nil, err
	}
	plan, records := &floorPlan{source: s}, text.Scan(text.Separator(raster.MaxSide), raster.MaxSide)
	for records.Next() {
		if err := plan.add(records.Line, records.Fields); err != nil {
			return nil, err
		}
	}
	if records.Err() != nil {
		return nil, records.Err()
	}
	if len(plan.rows) == 0 {
		return nil, textio.Errorf(s.name, 0, "the floor plan has no rows; write one character in each field, or none for floor")
	}
	warnings := plan.pad()
	if plan.titleLine > 0 {
		warnings = append(warnings, fmt.Sprintf("%s: the plan is taken to begin on line %d, below a title", s.name, plan.rows[0].line))
	}
	m, err := s.draw(CSV, plan.rows, plan.width)
	if err != nil {
		return nil, err
	}
	m.Warnings = warnings
	return m, nil
}

func (p *floorPlan) add(line int, fields [][]byte) error {
	if len(fields) == 1 && len(bytes.TrimSpace(fields[0])) == 0 {
		if len(p.rows) > 0 {
			p.gapLine = line
		}
		return p.checkLine(line)
	}
	if len(p.rows) == 0 && isTitle(fields) {
		p.titleLine = line
		return p.checkLine(line)
	}
	if p.gapLine > 0 {
		return textio.Errorf(p.name, p.gapLine, "an empty line inside the plan could be floor or nothing; delete it, or draw its cells")
	}
	if len(p.rows) == 0 && p.titleLine > 0 && !slices.ContainsFunc(fields, isFilled) {
		return textio.Errorf(p.name, line, "an empty row below a title could be floor or spacing; delete the title, and any spacing")
	}
	p.width = max(p.width, len(fields))
	if err := p.checkSize(line, p.width, len(p.rows)+1); err != nil {
		return err
	}
	cells := make([]byte, 0, len(fields))
	for column, field := range fields {
		if len(field) == 1 && field[0] > ' ' {
			cells = append(cells, field[0])
		} else if field = bytes.TrimSpace(field); len(field) == 0 {
			cells = append(cells, '.')
		} else if utf8.RuneCount(field) == 1 {
			cells = append(cells, field...)
		} else {
			cause := textio.Excerpt(field) + " is not one character; a floor plan has one in each field, or none for floor"
			return &Error{File: p.name, Line: line, Column: column + 1, Cause: cause}
		}
	}
	p.rows = append(p.rows, row{line, cells})
	return nil
}

func isFilled(field []byte) bool { return len(bytes.TrimSpace(field)) > 0 }

// isTitle holds for a row whose first text is words, and cannot be map characters typed into one field.
func isTitle(fields [][]byte) bool {
	first := slices.IndexFunc(fields, isFilled)
	if first < 0 {
		return false
	}
	text := bytes.TrimSpace(fields[first])
	return utf8.RuneCount(text) > 3 && len(bytes.Trim(text, " .#xXSoE*0123456789<>^v,;|\t")) > 1
}

// pad fills short rows with floor, since some programs leave out the empty fields at a row's end.
func (p *floorPlan) pad() (warnings []string) {
	for i, r := range p.rows {
		missing := p.width - utf8.RuneCount(r.text)
		if missing > 0 && warnings == nil {
			warnings = []string{fmt.Sprintf("%s, line %d: the row has %d fields, and the longest has %d; the rest of each short row is floor",
				p.name, r.line, p.width-missing, p.width)}
		}
		p.rows[i].text = append(p.rows[i].text, bytes.Repeat([]byte("."), missing)...)
	}
	return warnings
}
