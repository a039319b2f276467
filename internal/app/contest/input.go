// Package contest reads and answers two contest problems: Cleaning Robot (ICPC Japan
// Domestic 2005 F) and Cheese (JOI 2010/11 qualifier 5).
package contest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"unicode/utf8"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// input is a stream of cases.
type input struct {
	*textio.Stream
	plain  *kernel.Alphabet
	blocks [raster.MaxSide / kernel.ScanWidth]kernel.Block
	// number is the current case's, or 0 in a format with one case.
	number int
}

func newInput(name string, r io.Reader) *input {
	return &input{Stream: textio.NewStream(name, r, 2*raster.MaxSide), plain: kernel.NewAlphabet(".", "xX#")}
}

func (in *input) fault(line int, format string, args ...any) *textio.Error {
	err := textio.Errorf(in.Name, line, format, args...)
	if in.number > 0 {
		err.Cause = fmt.Sprintf("case %d: %s", in.number, err.Cause)
	}
	return err
}

// line returns the next line that is not blank, without blanks around it, or io.EOF.
func (in *input) line() ([]byte, error) {
	for {
		line, err := in.Line()
		if err != nil && errors.Is(err, textio.ErrLongLine) {
			return nil, in.fault(in.Number, "the line is too long: a row may have %d cells", raster.MaxSide)
		}
		line = bytes.TrimSpace(line)
		if err != nil || len(line) > 0 && line[0] != '\x1A' {
			return line, err
		}
	}
}

// header reads a line of whole numbers, whose names are for a message. It may return io.EOF.
func (in *input) header(names string, values []int) error {
	const tooLarge = 1 << 27
	line, err := in.line()
	if err != nil {
		return err
	}
	rest := line
	for i := range values {
		digits := 0
		for values[i] = 0; digits < len(rest) && rest[digits]-'0' < 10 && values[i] < tooLarge; digits++ {
			values[i] = 10*values[i] + int(rest[digits]-'0')
		}
		if values[i] >= tooLarge {
			return in.fault(in.Number, "a number in the header %s is too large", textio.Excerpt(line))
		}
		rest = bytes.TrimSpace(rest[digits:])
		if digits == 0 || i == len(values)-1 && len(rest) > 0 {
			return in.fault(in.Number, "expected the header %q, not %s", names, textio.Excerpt(line))
		}
	}
	return nil
}

// board receives a case's cells.
type board interface {
	// open is given a row, whose floor and other cells are open.
	open(y int, row []kernel.Block)
	// mark is given each other character than floor and wall, and says what is wrong with it, if anything.
	mark(symbol byte, at grid.Cell) string
}

func (in *input) readRows(width, height int, b board) error {
	for y := range height {
		line, err := in.line()
		if err != nil && errors.Is(err, io.EOF) {
			return in.fault(in.Number, "the input ends after %d of %d rows", y, height)
		} else if err != nil {
			return err
		}
		if len(line) != width && utf8.RuneCount(line) != width {
			return in.fault(in.Number, "the row has %d cells, but the header says %d", utf8.RuneCount(line), width)
		}
		row := in.plain.Scan(in.blocks[:], line[:width])
		b.open(y, row)
		for i, block := range row {
			for others := block.Other; others != 0; others &= others - 1 {
				column := i*kernel.ScanWidth + bits.TrailingZeros32(others)
				if objection := b.mark(line[column], grid.Cell{X: column, Y: y}); objection != "" {
					symbol, _ := utf8.DecodeRune(line[column:])
					err := in.fault(in.Number, "%q %s", symbol, objection)
					err.Column = column + 1
					return err
				}
			}
		}
	}
	return nil
}

func openRow(r *raster.Raster, y int, row []kernel.Block) {
	// A padded row starts one bit into its first word.
	open := r.Open()
	words, carried := open.Words[(y+1)*open.Stride:][:open.Stride], uint64(0)
	for i := range words {
		var cells uint64
		if 2*i+1 < len(row) {
			cells = uint64(row[2*i+1].Floor|row[2*i+1].Other) << kernel.ScanWidth
		}
		if 2*i < len(row) {
			cells |= uint64(row[2*i].Floor | row[2*i].Other)
		}
		words[i], carried = cells<<1|carried, cells>>63
	}
}
