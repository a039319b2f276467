package workbook

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// A spreadsheet's own limits.
const (
	MaxRows    = 1 << 20
	MaxColumns = 1 << 14
)

// place is where a value belongs, from 0.
type place struct{ row, column, style int32 }

// survey is what the library does not tell of a sheet.
type survey struct {
	*book
	sheet *Sheet
	// cells has a place for each value, in the file's order.
	cells []place
	// joined has, by index, the whole of each inline text that changes font. The library gives only its first run.
	joined map[int]string
	size   image.Point
	at     image.Point
}

// survey also refuses what the library would crash on, or take for the sheet's end.
func (b *book) survey(sheet *Sheet, part *zip.File) (*survey, error) {
	content, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	s := &survey{book: b, sheet: sheet, joined: map[int]string{}, at: image.Pt(-1, -1)}
	rowDepth, inRow := 0, 0
	for decoder := newMarkup(content); err == nil; {
		var token xml.Token
		if token, err = decoder.token(); errors.Is(err, io.EOF) {
			return s, nil
		}
		if decoder.depth < rowDepth {
			rowDepth = 0
		}
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "row":
			if rowDepth > 0 {
				return nil, errors.New("a row lies in another")
			}
			s.at, rowDepth, inRow = image.Pt(-1, s.at.Y+1), decoder.depth, 0
			if number, given := attribute(element, "r"); given {
				s.at.Y, err = strconv.Atoi(number)
				s.at.Y--
			}
		case "c":
			inRow++
			if inRow > MaxColumns {
				return nil, errors.New("a row has too many cells")
			}
			err = s.cell(decoder, element)
		case "mergeCell":
			err = s.merge(element)
		}
	}
	return nil, err
}

func attribute(element xml.StartElement, name string) (value string, given bool) {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			value, given = a.Value, true
		}
	}
	return value, given
}

// cellContent is the children of a cell.
type cellContent struct {
	formula, stored bool
	value           string
	runs            []string
}

func readContent(decoder *markup) (c cellContent, err error) {
	const mostRuns = 1 << 16
	var open []string
	for {
		token, err := decoder.token()
		if err != nil {
			return c, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			name := t.Name.Local
			if name == "rPh" {
				if err := decoder.skip(); err != nil {
					return c, err
				}
				continue
			} else if name == "c" || name == "row" || name == "v" && c.stored || len(c.runs) > mostRuns {
				return c, fmt.Errorf("a cell holds an unexpected <%s>", name)
			}
			open, c.formula, c.stored = append(open, name), c.formula || name == "f", c.stored || name == "v"
			if name == "t" {
				c.runs = append(c.runs, "")
			}
		case xml.EndElement:
			if len(open) == 0 {
				return c, nil
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 && open[len(open)-1] == "v" && c.value == "" {
				c.value = string(t)
			} else if len(open) > 0 && open[len(open)-1] == "t" {
				c.runs = append(c.runs, string(t))
			}
		}
	}
}

func (s *survey) cell(decoder *markup, element xml.StartElement) error {
	s.at.X++
	if reference, given := attribute(element, "r"); given {
		s.at = parseReference(reference)
	}
	content, err := readContent(decoder)
	if err != nil {
		return err
	}
	kind, _ := attribute(element, "t")
	styleText, _ := attribute(element, "s")
	style, _ := strconv.ParseInt(styleText, 10, 32) // the default style is 0
	switch {
	case kind == "s" && strings.HasPrefix(content.value, "-"):
		return fmt.Errorf("cell %s names no text", Reference(s.at))
	case content.formula && content.value == "" && (kind != "str" || !content.stored) && content.runs == nil:
		return textio.Errorf(s.sheet.Name, s.at.Y+1, "the formula in %s has no stored value; "+
			"open the workbook in a spreadsheet, and save it", Reference(s.at))
	case !content.stored && content.runs == nil:
		if s.style(int32(style)).coloured {
			s.sheet.Coloured++
		}
		return nil
	case len(content.runs) > 2:
		s.joined[len(s.cells)] = strings.Join(content.runs, "")
	}
	s.cells = append(s.cells, place{int32(s.at.Y), int32(s.at.X), int32(style)})
	return s.include(s.at)
}

func (s *survey) merge(element xml.StartElement) error {
	reference, _ := attribute(element, "ref")
	from, to, _ := strings.Cut(reference, ":")
	r := image.Rectangle{parseReference(from), parseReference(to).Add(image.Pt(1, 1))}
	if r.Empty() || !r.Min.In(image.Rectangle{Max: s.size}) {
		return nil
	}
	s.sheet.Merged = append(s.sheet.Merged, r)
	return s.include(r.Max.Sub(image.Pt(1, 1)))
}

func (s *survey) include(at image.Point) error {
	if !at.In(image.Rect(0, 0, MaxColumns, MaxRows)) {
		return errors.New("a cell lies outside the sheet")
	}
	s.size = image.Pt(max(s.size.X, at.X+1), max(s.size.Y, at.Y+1))
	if int64(s.size.X)*int64(s.size.Y) > MaxCells || len(s.cells) > MaxCells {
		return textio.Errorf(s.sheet.Name, at.Y+1, "the sheet is too large: it reaches to %s, and the limit is %d cells",
			Reference(s.size.Sub(image.Pt(1, 1))), MaxCells)
	}
	return nil
}

// parseReference reads B3 as (1, 2). A malformed one lies outside any sheet.
func parseReference(reference string) image.Point {
	letters := strings.ToUpper(strings.TrimRight(reference, "0123456789"))
	row, err := strconv.ParseInt(reference[min(len(letters), len(reference)):], 10, 30)
	if err != nil || len(letters) > 3 || strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
		return image.Pt(-1, -1)
	}
	column := 0
	for _, letter := range letters {
		column = 26*column + int(letter-'A') + 1
	}
	return image.Pt(column-1, int(row)-1)
}

// Reference writes (1, 2) as B3.
func Reference(at image.Point) string {
	letters := ""
	for column := at.X + 1; column > 0; column = (column - 1) / 26 {
		letters = string(rune('A'+(column-1)%26)) + letters
	}
	return letters + strconv.Itoa(at.Y+1)
}
