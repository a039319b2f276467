package workbook

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/thedatashed/xlsxreader"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Sheet is the values of a worksheet.
type Sheet struct {
	Title string
	// Name is for messages: the file's and, if the workbook has several sheets, this one's.
	Name string
	// Rows begin at A1, end at the last cell with a value, and are equally long.
	// Dates are written 2024-12-31, and times 14:30:00.
	Rows [][]string
	// Merged lists the ranges that show as one cell. Only the top left cell of each has the value.
	Merged []image.Rectangle
	// Coloured counts the cells that have a colour but no value.
	Coloured int
}

// Spread copies each merged range's value to those of its cells that keep says so for.
func (s *Sheet) Spread(keep func(value string, offset image.Point) bool) {
	for _, r := range s.Merged {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if value := s.Rows[r.Min.Y][r.Min.X]; keep(value, image.Pt(x, y).Sub(r.Min)) {
					s.Rows[y][x] = value
				}
			}
		}
	}
}

func (b *book) read(title string) (*Sheet, error) {
	s := &Sheet{Title: title, Name: b.name}
	if len(b.index.Sheets) > 1 {
		s.Name += ", sheet " + textio.Excerpt(title)
	}
	part := b.values.GetSheetFileForSheetName(title)
	if part == nil {
		return nil, b.damaged(fmt.Errorf("it lacks the sheet %s", textio.Excerpt(title)))
	}
	if err := b.reserve(part, MaxBytes); err != nil {
		return nil, err
	}
	found, err := b.survey(s, part)
	if _, placed := errors.AsType[*textio.Error](err); placed {
		return nil, err
	} else if err != nil {
		return nil, b.damaged(err)
	}
	cells := make([]string, found.size.X*found.size.Y)
	for y := range found.size.Y {
		s.Rows = append(s.Rows, cells[y*found.size.X:][:found.size.X:found.size.X])
	}
	next := 0
	// The library's goroutine ends only once all rows are taken.
	for row := range b.values.ReadRows(title) {
		if row.Error != nil && err == nil {
			err = row.Error
		}
		for _, cell := range row.Cells {
			if next < len(found.cells) {
				at := found.cells[next]
				if whole, joined := found.joined[next]; joined {
					cell.Value = whole
				}
				s.Rows[at.row][at.column] = b.text(cell, b.style(at.style))
			}
			next++
		}
	}
	if err == nil && next != len(found.cells) {
		err = errors.New("a cell lies outside the rows")
	}
	if err != nil {
		return nil, b.damaged(err)
	}
	return s, s.trim()
}

// trim drops the rows and columns at the end that have only empty values, and fits the merged ranges to what is left.
func (s *Sheet) trim() error {
	var size image.Point
	bytes := 0
	for y, row := range s.Rows {
		for x, value := range row {
			if value != "" {
				size, bytes = image.Pt(max(size.X, x+1), y+1), bytes+len(value)
			}
		}
	}
	var merged []image.Rectangle
	area := 0
	for _, r := range s.Merged {
		if value := s.Rows[r.Min.Y][r.Min.X]; value != "" {
			merged, size = append(merged, r), image.Pt(max(size.X, r.Max.X), max(size.Y, r.Max.Y))
			area, bytes = area+r.Dx()*r.Dy(), bytes+len(value)*(r.Dx()*r.Dy()-1)
		}
		// A shared string counts each time that it is used.
		if area > MaxCells || bytes > textio.ListBytes {
			break
		}
	}
	if area > MaxCells || bytes > textio.ListBytes {
		return textio.Errorf(s.Name, 0, "the sheet holds too much: the limit is %d MiB of text", textio.ListBytes>>20)
	}
	s.Rows, s.Merged = s.Rows[:size.Y], merged
	for y := range s.Rows {
		s.Rows[y] = s.Rows[y][:size.X]
	}
	return nil
}

func (b *book) text(cell xlsxreader.Cell, s style) string {
	switch {
	case cell.Type == xlsxreader.TypeNumerical:
		return s.show(cell.Value, b.index.Properties.From1904)
	case cell.Type == xlsxreader.TypeBoolean:
		return strings.ToUpper(strconv.FormatBool(cell.Value == "1"))
	case cell.Type == xlsxreader.TypeDateTime:
		return strings.TrimSuffix(strings.Replace(strings.TrimSuffix(cell.Value, "Z"), "T", " ", 1), " 00:00:00")
	case strings.Contains(cell.Value, "_x"):
		return escapes().ReplaceAllStringFunc(cell.Value, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16) // the pattern has only hexadecimal digits there
			return string(rune(code))
		})
	}
	return cell.Value
}

// escapes finds a workbook's way to write a character that XML cannot hold.
var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[[:xdigit:]]{4}_`) })
