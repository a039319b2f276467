package distance

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/space"
)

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
	var steps atomic.Int64
	err := parallel.Each(ctx, threads, len(shares), func(_, i int) {
		s := e.borrow()
		defer s.release()
		first := i * legsPerShare
		shares[i].Walk, shares[i].err = s.walk(ctx, cells[first:min(len(cells), first+legsPerShare+1)], first, &steps)
	})
	if err != nil {
		return Walk{}, err
	}
	for _, part := range shares {
		if part.err != nil {
			return Walk{}, part.err
		}
	}
	whole := shares[0].Walk
	whole.Path = slices.Grow(whole.Path, int(steps.Load())+1-len(whole.Path))
	for _, part := range shares[1:] {
		for _, arrival := range part.Arrivals[1:] {
			whole.Arrivals = append(whole.Arrivals, len(whole.Path)-1+arrival)
		}
		whole.Path = append(whole.Path, part.Path[1:]...)
		whole.Cost += part.Cost
	}
	return whole, nil
}

// walk joins cells, the first of which has the given index in the whole walk, and adds to its count of steps.
func (s *searcher) walk(ctx context.Context, cells []grid.Cell, first int, steps *atomic.Int64) (Walk, error) {
	if steps.Load() > space.MostSteps {
		return Walk{}, space.ErrTooLong
	}
	length := 1
	for i := 1; i < len(cells); i++ {
		length += abs(cells[i].X-cells[i-1].X) + abs(cells[i].Y-cells[i-1].Y)
	}
	w := Walk{
		Path:     append(make([]grid.Cell, 0, min(length+length/8, space.MostSteps/8)), cells[0]),
		Arrivals: make([]int, 1, len(cells)),
	}
	for i := 1; i < len(cells); i++ {
		from, to, drawn := cells[i-1], cells[i], false
		if s.diagonals && s.uniform() {
			w.Path, drawn = s.corners().drawElbow(w.Path, to)
		}
		leg := s.spanBetween(from, to)
		if !drawn {
			leg = s.distance(ctx, from, to)
		}
		switch {
		case drawn:
		case leg == cost.None:
			return Walk{}, &space.NoLegError{Index: first + i}
		case !s.uniform():
			w.Path = s.plain.trace(w.Path, s.spot(to))
		case s.byCorners():
			w.Path = s.astar.trace(w.Path)
		default:
			w.Path = s.flood.trace(w.Path, from, to)
		}
		if steps.Add(int64(len(w.Path)-1-w.Arrivals[i-1])) > space.MostSteps {
			return Walk{}, space.ErrTooLong
		}
		if err := space.Meter(ctx, len(w.Path)-1-w.Arrivals[i-1]); err != nil {
			return Walk{}, err
		}
		w.Cost += leg
		s.straighten(w.Path[w.Arrivals[i-1]:])
		w.Arrivals = append(w.Arrivals, len(w.Path)-1)
	}
	return w, nil
}
