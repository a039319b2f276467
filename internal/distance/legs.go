package distance

import (
	"context"
	"fmt"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/parallel"
)

// Walk is a path through given cells in order.
type Walk struct {
	Path []grid.Cell
	// Arrivals is the index in Path of each given cell.
	Arrivals []int
}

// NoLegError reports that there is no path to the cell at Index from the one before it.
type NoLegError struct{ Index int }

func (e *NoLegError) Error() string { return fmt.Sprintf("no path for leg %d", e.Index) }

// Walk joins cells by shortest paths. The result does not depend on the thread count.
func (e *Engine) Walk(ctx context.Context, cells []grid.Cell, threads int) (Walk, error) {
	type share struct {
		Walk
		err error
	}
	const legsPerShare = 16
	shares := make([]share, max(1, (len(cells)-1+legsPerShare-1)/legsPerShare))
	if !e.uniform() {
		threads = workers(threads, e.plainBytes())
	}
	err := parallel.Each(ctx, threads, len(shares), func(_, i int) {
		s := e.borrow()
		defer s.release()
		first := i * legsPerShare
		shares[i].Walk, shares[i].err = s.walk(ctx, cells[first:min(len(cells), first+legsPerShare+1)], first)
	})
	if err != nil {
		return Walk{}, err
	}
	whole := shares[0].Walk
	for i, part := range shares {
		if part.err != nil {
			return Walk{}, part.err
		}
		if i > 0 {
			for _, arrival := range part.Arrivals[1:] {
				whole.Arrivals = append(whole.Arrivals, len(whole.Path)-1+arrival)
			}
			whole.Path = append(whole.Path, part.Path[1:]...)
		}
	}
	return whole, nil
}

// walk joins cells, the first of which has the given index in the whole walk.
func (s *searcher) walk(ctx context.Context, cells []grid.Cell, first int) (Walk, error) {
	length := 1
	for i := 1; i < len(cells); i++ {
		length += abs(cells[i].X-cells[i-1].X) + abs(cells[i].Y-cells[i-1].Y)
	}
	w := Walk{Path: append(make([]grid.Cell, 0, length+length/8), cells[0]), Arrivals: make([]int, 1, len(cells))}
	for i := 1; i < len(cells); i++ {
		from, to, drawn := cells[i-1], cells[i], false
		if s.diagonals && s.uniform() {
			w.Path, drawn = s.corners().drawElbow(w.Path, to)
		}
		switch {
		case drawn:
		case s.distance(ctx, from, to) == cost.None:
			return Walk{}, &NoLegError{first + i}
		case !s.uniform():
			w.Path = s.plain.trace(w.Path, s.spot(to))
		case s.diagonals:
			w.Path = s.astar.trace(w.Path)
		default:
			w.Path = s.flood.trace(w.Path, from, to)
		}
		s.straighten(w.Path[w.Arrivals[i-1]:])
		w.Arrivals = append(w.Arrivals, len(w.Path)-1)
	}
	return w, nil
}
