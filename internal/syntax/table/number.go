package table

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// readings are a number's values if its decimal mark is a point, and if it is a comma.
type readings struct {
	point, comma     float64
	byPoint, byComma bool
}

func (r readings) ambiguous() bool { return r.byPoint && r.byComma && r.point != r.comma }

func read(text string) (r readings) {
	const longest = 400
	if len(text) > longest {
		return r
	}
	text = strings.Replace(strings.TrimPrefix(width.Fold.String(text), "'"), "\u2212", "-", 1)
	r.point, r.byPoint = readWith(text, ".", ',')
	r.comma, r.byComma = readWith(text, ",", '.')
	return r
}

// readWith takes a number whose digits may be grouped in threes by the given mark, a space or an apostrophe.
func readWith(text, decimal string, grouping rune) (float64, bool) {
	whole, fraction, marked := strings.Cut(text, decimal)
	groups := func(r rune) bool { return r == grouping || strings.ContainsRune(" '\u2019\u00A0\u202F", r) }
	if strings.ContainsFunc(whole, groups) {
		parts := strings.Split(strings.Map(func(r rune) rune {
			if groups(r) {
				return ' '
			}
			return r
		}, whole), " ")
		if first := strings.TrimLeft(parts[0], "+-"); first == "" || len(first) > 3 || first[0] == '0' {
			return 0, false
		}
		for _, part := range parts[1:] {
			if len(part) != 3 || strings.Trim(part, "0123456789") != "" {
				return 0, false
			}
		}
		whole = strings.Join(parts, "")
	}
	if marked {
		whole += "." + fraction
	}
	if strings.TrimLeft(whole, "0123456789+-.eE") != "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(whole, 64)
	return value, err == nil
}

// IsNumber reports whether some text is a finite number, with either decimal mark.
func IsNumber(text string) bool {
	r := read(text)
	return r.byPoint || r.byComma
}

// decimalMarks says which marks a table's unambiguous numbers use.
type decimalMarks struct{ point, comma bool }

func (t *Table) decimalMarks() decimalMarks {
	if t.marks == nil {
		t.marks = &decimalMarks{}
		for _, row := range t.Rows {
			for column, cell := range row.Cells {
				if strings.ContainsAny(cell, ".,") {
					r := read(row.Text(column))
					t.marks.point = t.marks.point || r.byPoint && !r.byComma
					t.marks.comma = t.marks.comma || r.byComma && !r.byPoint
				}
			}
		}
	}
	return *t.marks
}

// Number reads a finite number with a decimal point or comma. The table's other numbers, or else
// its separator, must settle one such as 1,234. what names the column, for a message.
// It is not safe for concurrent use.
func (t *Table) Number(row Row, column int, what string) (float64, error) {
	text := row.Text(column)
	r := read(text)
	switch {
	case text == "":
		return 0, textio.Errorf(t.Name, row.Line, "%s is missing", what)
	case !r.byPoint && !r.byComma:
		return 0, textio.Errorf(t.Name, row.Line, "%s is %s, which is not a number", what, textio.Excerpt(text))
	case !r.byPoint:
		return r.comma, nil
	case !r.ambiguous(), t.Sheet != "" && !strings.Contains(text, ","):
		return r.point, nil
	}
	// Programs put semicolons between fields where the decimal mark is a comma.
	marks, hasComma := t.decimalMarks(), strings.Contains(text, ",")
	switch unknown := marks == (decimalMarks{}); {
	case marks.point && !marks.comma, unknown && !hasComma && t.Separator != ';':
		return r.point, nil
	case marks.comma && !marks.point && hasComma, unknown && hasComma && t.Separator == ';':
		return r.comma, nil
	}
	small, large := r.point, r.comma
	if hasComma {
		small, large = large, small
	}
	return 0, textio.Errorf(t.Name, row.Line, "%s is %s, which could mean %v or %v; write it as %s0 or as %v",
		what, textio.Excerpt(text), small, large, text, large)
}
