package mapfile

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// paintRows opens the plain floor of rows that fill a raster, and calls other for each
// character that is neither that nor plain wall. It opens those cells too.
func (s source) paintRows(
	r *raster.Raster, rows []row, plain *kernel.Alphabet, other func(symbol rune, x, y int) error,
) error {
	var scratch [1]kernel.Block
	open := r.Open()
	for y, row := range rows {
		for x, text := 0, row.text; x < open.Width; {
			count := min(kernel.ScanWidth, open.Width-x)
			block := plain.Scan(scratch[:], text[:count])[0]
			size := count
			for rest := block.Other; rest != 0 && size == count; rest &= rest - 1 {
				i := bits.TrailingZeros32(rest)
				symbol, length := utf8.DecodeRune(text[i:])
				if err := other(symbol, x+i, y); err != nil {
					return &Error{File: s.name, Line: row.line, Column: x + i + 1, Cause: err.Error()}
				}
				// After a character of several bytes, bits and cells no longer line up.
				if length > 1 {
					count, size = i+1, i+length
				}
			}
			open.Merge(open.Spot(x, y), uint64(block.Floor|block.Other)&(1<<count-1))
			x, text = x+count, text[size:]
		}
	}
	return nil
}

// What to do about a mark that repeats.
const (
	markChoices   = "If it stands for walls or floor, list it in walls or in free"
	matrixChoices = "For a matrix of 0 and 1, say which is which: --walls 1 --free 0, or --walls 0 --free 1 " +
		`(in a problem, "walls": "1", "free": "0", or the reverse)`
)

// drawing is a text map being read.
type drawing struct {
	*Map
	raster *raster.Raster
	rows   []row
	digits [10]bool
	stars  int
}

// draw reads rows in the usual notation that each have at least width characters.
func (s source) draw(format Format, rows []row, width int) (*Map, error) {
	r, err := s.newRaster(width, len(rows))
	if err != nil {
		return nil, err
	}
	m := &Map{Grid: (*grid.Grid)(r), Format: format, Moves: 4, name: s.name}
	m.unpriceable = " #xXSo0E*123456789" + s.Walls + strings.ReplaceAll(s.Free, ".", "")
	d := &drawing{Map: m, raster: r, rows: rows}
	walls, mark := "#xX", d.mark
	if s.Keys {
		walls, mark, m.unpriceable = "#", d.markPuzzle, m.unpriceable+puzzleMarks
	}
	err = s.paintRows(r, rows, kernel.NewAlphabet(". ", walls), mark)
	m.likePuzzle = !s.Keys && (err != nil || m.strangers != nil) && likePuzzle(rows)
	if fault, ok := errors.AsType[*Error](err); ok && m.likePuzzle {
		fault.Cause += puzzleHint
	}
	if err != nil {
		return nil, err
	}
	previous := ""
	for digit, drawn := range d.digits {
		if name := strconv.Itoa(digit); drawn {
			if previous != "" {
				m.Before = append(m.Before, [2]string{previous, name})
			}
			previous = name
		}
	}
	return m, nil
}

func (d *drawing) mark(symbol rune, x, y int) error {
	at := grid.Point{X: float64(x), Y: float64(y)}
	switch {
	case symbol == 'S' || symbol == 'o' || symbol == '0':
		return markOnce(&d.Start, at, "start", symbol)
	case symbol == 'E':
		return markOnce(&d.End, at, "end", symbol)
	case symbol == '*':
		d.stars++
		if len(d.Stops) >= gridtour.MaxStops {
			return fmt.Errorf("the map draws too many stops: the limit is %d", gridtour.MaxStops)
		}
		d.Stops = append(d.Stops, gridtour.Stop{Name: "*" + strconv.Itoa(d.stars), At: at})
	case symbol >= '1' && symbol <= '9':
		if d.digits[symbol-'0'] && symbol == '1' {
			return fmt.Errorf("stop 1 is drawn twice. %s", matrixChoices)
		} else if d.digits[symbol-'0'] {
			return fmt.Errorf("stop %c is drawn twice. %s", symbol, markChoices)
		}
		d.digits[symbol-'0'], d.Stops = true, append(d.Stops, gridtour.Stop{Name: string(symbol), At: at})
	case symbol == noBreakSpace:
	case unicode.IsControl(symbol):
		return fmt.Errorf("%q is not a map character; write one character for each cell, with nothing between them", symbol)
	default:
		known := len(d.raster.Symbols())
		err := d.raster.Paint(d.raster.Open().Spot(x, y), symbol)
		if dx, dy := grid.Terrain(symbol).Arrow(); len(d.raster.Symbols()) > known && dx == 0 && dy == 0 {
			d.strangers = append(d.strangers, stranger{symbol, d.rows[y].line, x + 1})
		}
		return err
	}
	return nil
}

func markOnce(mark **grid.Point, at grid.Point, what string, symbol rune) error {
	if *mark != nil && symbol == '0' {
		return fmt.Errorf("'0' is a second start; the first is at %v. %s", **mark, matrixChoices)
	} else if *mark != nil {
		return fmt.Errorf("%q is a second %s; the first is at %v. %s", symbol, what, **mark, markChoices)
	}
	*mark = &at
	return nil
}
