//go:build !rowsonly

package mapfile

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

// readWorkbook reads a floor plan whose first cell is A1, or the one below a title.
func (s source) readWorkbook(data []byte) (*Map, error) {
	sheet, err := workbook.Choose(s.name, data, "--sheet (for picks, the field sheet)", s.Sheets, s.looksDrawn)
	if err != nil {
		return nil, err
	}
	s.name = sheet.Name
	// A merged range is a wall or a rack throughout, but holds a mark once.
	sheet.Spread(func(value string, _ image.Point) bool {
		value = strings.TrimSpace(value)
		return len(value) != 1 || !strings.ContainsAny(value, "SoE*0123456789") || s.notation.has(rune(value[0]))
	})
	scale, err := parseScale(s.name, sheet.Rows[0][0])
	if err != nil {
		return nil, err
	}
	s.Labels = s.Labels || scale != nil
	plan := &floorPlan{source: s}
	for y, values := range sheet.Rows {
		if y == 0 && scale != nil {
			continue
		}
		fields := make([][]byte, len(values))
		for x, value := range values {
			fields[x] = []byte(value)
		}
		if len(values) == 1 && values[0] == "" {
			fields[0] = []byte(".")
		}
		if err := plan.add(y+1, fields); err != nil {
			return nil, err
		}
	}
	m, err := plan.finish(XLSX)
	if err != nil {
		return nil, err
	}
	m.Sheet = sheet.Title
	if sheet.Coloured > 0 {
		m.Warnings = append(m.Warnings, fmt.Sprintf(
			"%s: colours are not read, so %d coloured cells with nothing in them are floor; type # in each wall",
			s.name, sheet.Coloured))
	}
	return m, scale.place(m)
}

// looksDrawn tells a plan from the tables and notes beside it. It has a scale, or a row with a wall or a mark and no
// words, which is not a header x, y.
func (s source) looksDrawn(sheet *workbook.Sheet) bool {
	isSign := func(value string) bool {
		symbol, size := utf8.DecodeRuneInString(value)
		return size > 0 && size == len(value) && (strings.ContainsRune("#xXS*.", symbol) || s.notation.has(symbol))
	}
	isPlain := func(values []string) bool {
		return slices.ContainsFunc(values, isSign) &&
			!slices.ContainsFunc(values, func(value string) bool { return utf8.RuneCountInString(value) > 1 })
	}
	return isScale(sheet.Rows[0][0]) || slices.ContainsFunc(sheet.Rows, func(values []string) bool {
		return isPlain(values) && !slices.Contains(values, "y") && !slices.Contains(values, "Y")
	})
}
