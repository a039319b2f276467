package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// room is a Cleaning Robot case as it is read. It is reused.
type room struct {
	width, height int
	rows          [distance.BoardSide]uint32
	large         *raster.Raster // in place of rows, where they are too small
	cells         []grid.Cell    // the robot, then the dirt
	hasRobot      bool
}

func (r *room) open(y int, row []kernel.Block) {
	if r.large != nil {
		openRow(r.large, y, row)
	} else {
		r.rows[y] = row[0].Floor | row[0].Other
	}
}

func (r *room) mark(symbol byte, at grid.Cell) string {
	switch {
	case symbol == '*' && len(r.cells) > gridtour.MaxStops:
		return fmt.Sprintf("is past the limit of %d dirty cells", gridtour.MaxStops)
	case symbol == '*':
		r.cells = append(r.cells, at)
	case symbol != 'o':
		return "is not one of . x o *"
	case r.hasRobot:
		return "is a second robot"
	default:
		r.cells[0], r.hasRobot = at, true
	}
	return ""
}

// read returns io.EOF after the last case.
func (r *room) read(in *input) error {
	var header [2]int
	in.number++
	if err := in.header("W H", header[:]); errors.Is(err, io.EOF) && in.number == 1 {
		return in.fault(0, "the input is empty")
	} else if err != nil || header == [2]int{} {
		return cmp.Or(err, io.EOF)
	}
	headerLine := in.Number
	r.width = header[0]
	r.height = header[1]
	r.large = nil
	r.cells = append(r.cells[:0], grid.Cell{})
	r.hasRobot = false
	if err := raster.CheckSize(r.width, r.height); err != nil {
		return in.fault(headerLine, "%v", err)
	}
	if max(r.width, r.height) > distance.BoardSide {
		r.large = raster.New(r.width, r.height)
	}
	if err := in.readRows(r.width, r.height, r); err != nil {
		return err
	}
	if !r.hasRobot {
		return in.fault(headerLine, "the map has no robot o")
	}
	return nil
}

// solve answers a case of any size.
func (r *room) solve(ctx context.Context, threads int) (int, error) {
	if r.large == nil {
		r.large = raster.New(r.width, r.height)
		for y, cells := range r.rows[:r.height] {
			r.open(y, []kernel.Block{{Floor: cells}})
		}
	}
	g := (*grid.Grid)(r.large)
	problem := gridtour.Problem{Grid: g, Start: g.Centre(r.cells[0])}
	for _, dirt := range r.cells[1:] {
		problem.Stops = append(problem.Stops, gridtour.Stop{At: g.Centre(dirt)})
	}
	result, err := gridtour.Solve(ctx, problem, gridtour.Options{TimeLimit: gridtour.NoTimeLimit, Threads: threads})
	switch {
	case err != nil || result.Status == gridtour.Infeasible:
		return -1, err
	case result.Status != gridtour.Optimal:
		return 0, errors.New("the search ended without a proof")
	}
	return result.Steps, nil
}

// answers holds small cases back until no more input is at hand, then solves them on all cores.
type answers struct {
	ctx     context.Context
	w       io.Writer
	kernels []kernels
	waiting []smallRoom
	text    []byte
	err     error
}

func (a *answers) flush() {
	const share = kernel.StackedLanes
	err := parallel.Each(a.ctx, len(a.kernels), (len(a.waiting)+share-1)/share, func(worker, index int) {
		a.kernels[worker].solve(a.waiting[index*share : min(len(a.waiting), (index+1)*share)])
	})
	for i := range a.waiting {
		a.text = append(strconv.AppendInt(a.text, int64(a.waiting[i].answer), 10), '\n')
	}
	a.err = cmp.Or(a.err, err)
	if a.err == nil && len(a.text) > 0 {
		_, a.err = a.w.Write(a.text)
	}
	a.waiting, a.text = a.waiting[:0], a.text[:0]
}

// Robot answers each case, in order: the fewest moves from o that visit every *, or -1.
// It writes what it has before it waits for input, and before it returns an error.
func Robot(ctx context.Context, name string, r io.Reader, w io.Writer, threads int) error {
	const mostWaiting = 1024
	in, out := newInput(name, r), &answers{ctx: ctx, w: w, kernels: make([]kernels, threads)}
	in.BeforeRead = out.flush
	for next := new(room); out.err == nil; {
		if err := next.read(in); err != nil {
			out.flush()
			if errors.Is(err, io.EOF) {
				break
			}
			return err
		}
		if next.large == nil && len(next.cells) <= 1+subset.SmallStops {
			out.waiting = append(out.waiting, smallRoom{rows: next.rows, height: next.height, count: len(next.cells)})
			copy(out.waiting[len(out.waiting)-1].cells[:], next.cells)
			if len(out.waiting) == mostWaiting {
				out.flush()
			}
			continue
		}
		out.flush()
		moves, err := next.solve(ctx, threads)
		if err != nil {
			return fmt.Errorf("case %d: %w", in.number, err)
		}
		out.text = fmt.Appendln(out.text, moves)
	}
	return out.err
}
