package floorplan

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

func (p *Plan) scaleLine() string {
	return fmt.Sprintf("gridtour scale: cell %s m / top left %s %s",
		number(p.frame.CellSize()), number(p.topLeft.X), number(p.topLeft.Y))
}

// Text is the plan as a text map, which has no room for names.
func (p *Plan) Text() []byte {
	return fmt.Appendf(nil, "%s\n%s\n", p.scaleLine(), bytes.Join(p.rows, []byte("\n")))
}

// fields is the plan as a spreadsheet has it, with the bins' names in their cells.
func (p *Plan) fields() [][]string {
	shown := map[byte]string{'#': "#", 'S': "S", '<': "←", '>': "→", '^': "↑", 'v': "↓"}
	fields := [][]string{{p.scaleLine()}}
	for _, row := range p.rows {
		values := make([]string, len(row))
		for x, symbol := range row {
			values[x] = shown[symbol]
		}
		fields = append(fields, values)
	}
	names := map[grid.Cell][]string{}
	for i, b := range p.Bins {
		if CanLabel(b.Name) {
			names[p.Cells[i]] = append(names[p.Cells[i]], b.Name+p.arrows(i))
		}
	}
	for cell, inCell := range names {
		label := strings.Join(inCell, "; ")
		// These would read as a map character.
		if utf8.RuneCountInString(label) == 1 || table.IsNumber(label) && strings.ContainsAny(label, ".eE") {
			label += ";"
		}
		fields[1+cell.Y][cell.X] = label
	}
	return fields
}

// arrows shows a bin's sides, unless the racks around it leave no others.
func (p *Plan) arrows(bin int) (arrows string) {
	b, cell, needed := &p.Bins[bin], p.Cells[bin], false
	for _, side := range Sides {
		if slices.Contains(b.Sides, side.Direction) {
			arrows += side.Arrow
		} else if p.at(side.Of(cell)) != '#' {
			needed = true
		}
	}
	if !needed || arrows == "" {
		return ""
	}
	return " " + arrows
}

// WriteCSV writes the plan with its bins, for a spreadsheet. The byte order mark makes Excel show the arrows.
func (p *Plan) WriteCSV(w io.Writer) error {
	fields := p.fields()
	for _, row := range fields {
		for x, value := range row {
			if textio.Inert(value) != value || table.IsNumber(value) && !workbook.IsPlainNumber(value) {
				row[x] = ";" + value // an empty name in front keeps it text
			}
		}
	}
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(fields)
}

// WriteXLSX writes the plan with its bins, and what was assumed on a sheet of its own.
func (p *Plan) WriteXLSX(w io.Writer) error {
	notes := [][]string{{"How this plan was drawn"}}
	for _, note := range slices.Concat(p.Assumed, p.Doubts, []string{
		"To edit it: # is a wall or a rack, an empty cell is floor, S is the start, and an arrow is one-way floor.",
		"A name is a bin. Part several with a semicolon. An arrow after a name points to the side it is picked from.",
	}) {
		notes = append(notes, []string{note})
	}
	return workbook.Write(w,
		workbook.Page{Title: "Plan", Rows: p.fields(), Drawing: true}, workbook.Page{Title: "Notes", Rows: notes})
}

// WriteBins writes a table of the bins, at the centres of their cells.
func (p *Plan) WriteBins(w io.Writer, asWorkbook bool) error {
	rows := [][]string{{"bin", "x", "y", "picked from"}}
	for i, b := range p.Bins {
		at, sides := p.Position(i), []string{}
		for _, side := range Sides {
			if slices.Contains(b.Sides, side.Direction) {
				sides = append(sides, side.Compass)
			}
		}
		if !asWorkbook {
			b.Name = textio.Inert(b.Name)
		}
		rows = append(rows, []string{b.Name, number(at.X), number(at.Y), strings.Join(sides, "/")})
	}
	if asWorkbook {
		return workbook.Write(w, workbook.Page{Title: "Bins", Rows: rows, Text: []int{0}})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
