package contest

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// town is a Cheese case. Place 0 is the start.
type town struct {
	raster *raster.Raster
	places []grid.Cell
	drawn  []bool
}

func (t *town) open(y int, row []kernel.Block) { openRow(t.raster, y, row) }

func (t *town) mark(symbol byte, at grid.Cell) string {
	place := int(symbol - '0')
	switch {
	case symbol == 'S':
		place = 0
	case place < 1 || place > 9:
		return "is not one of . X S or a digit from 1"
	case place >= len(t.places):
		return fmt.Sprintf("is past the header's %d cheeses", len(t.places)-1)
	}
	if t.drawn[place] {
		return "is drawn twice"
	}
	t.places[place], t.drawn[place] = at, true
	return ""
}

// Cheese answers one case: the fewest moves from S through 1 to N in order, or -1.
func Cheese(ctx context.Context, name string, r io.Reader, w io.Writer, threads int) error {
	t, err := readTown(newInput(name, r))
	if err != nil {
		return err
	}
	moves, err := distance.ChainOnce(ctx, (*grid.Grid)(t.raster), t.places, threads)
	if err != nil {
		return err
	}
	if moves == cost.None {
		moves = -1
	}
	_, err = fmt.Fprintln(w, moves)
	return err
}

func readTown(in *input) (*town, error) {
	var header [3]int
	if err := in.header("H W N", header[:]); errors.Is(err, io.EOF) {
		return nil, in.fault(0, "the input is empty")
	} else if err != nil {
		return nil, err
	}
	height, width, cheeses, headerLine := header[0], header[1], header[2], in.Number
	if err := raster.CheckSize(width, height); err != nil {
		return nil, in.fault(headerLine, "%v", err)
	}
	if cheeses > 9 {
		return nil, in.fault(headerLine, "%d cheeses cannot be drawn: each is one digit", cheeses)
	}
	t := &town{raster: raster.New(width, height), places: make([]grid.Cell, cheeses+1), drawn: make([]bool, cheeses+1)}
	if err := in.readRows(width, height, t); err != nil {
		return nil, err
	}
	if _, err := in.line(); err == nil {
		return nil, in.fault(in.Number, "the header says %d rows, but there are more", height)
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	for place, drawn := range t.drawn {
		if !drawn && place == 0 {
			return nil, in.fault(headerLine, "the map has no start S")
		} else if !drawn {
			return nil, in.fault(headerLine, "cheese %d is missing from the map", place)
		}
	}
	return t, nil
}
