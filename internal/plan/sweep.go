package plan

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour"
	"github.com/gridtour/gridtour/internal/space"
)

// Swept is a path that covers enough of a floor.
type Swept[Place comparable] struct {
	Path []Place
	// Bound is true for every such path.
	Cost, Bound cost.Cost
}

// SweepOptions steer the search for a path that covers a floor.
type SweepOptions[Place comparable] struct {
	Threads int
	Seed    uint64
	// Offer hears of better paths in an order that no timing changes, and says whether the search may end.
	Offer func(Swept[Place]) (enough bool)
}

// sweepSearch improves paths by turns: annealing changes their shape, and the tour solver the order of their parts.
// Each pattern begins a path. The better half go on to the next generation, until two lines descend from the best.
type sweepSearch[Place comparable] struct {
	space.Sweep[Place]
	options SweepOptions[Place]
	mutex   sync.Mutex
	best    Swept[Place]
	// rank orders the tasks, and is that of the one that found the best. It breaks ties, so that timing does not.
	rank int
	// offered is the cost of the path that Offer last heard of.
	offered cost.Cost
}

// Work for each turn of a path, or each stroke.
const (
	firstShapingWork, shapingGrowth = 2e4, 1.6
	linkingShare                    = 10
	// mostFutile is how many generations may bring nothing before the search ends by itself.
	mostFutile = 6
)

// SolveSweep offers ever better paths until the clock's time is up, or it finds no more. The error is a
// [cost.ContradictionError], [space.ErrTooLong] or, if there is no path at all, the context's.
func SolveSweep[Place comparable](clock *Clock, floor space.Sweep[Place], options SweepOptions[Place]) error {
	options.Threads = max(options.Threads, 1)
	s := &sweepSearch[Place]{Sweep: floor, options: options, best: Swept[Place]{Cost: cost.None}, offered: cost.None}
	first, err := s.begin(clock.Overtime(), 0)
	if err == nil {
		s.best.Bound = floor.Bound(clock.ctx)
		err = s.evolve(clock.ctx, first)
	}
	switch {
	case err != nil && !polled.Ended(err):
		return err
	case s.best.Cost == cost.None:
		return clock.reason(err)
	}
	s.settled()
	return cost.CheckBound(s.best.Bound, s.best.Cost)
}

// begin returns a pattern's path.
func (s *sweepSearch[Place]) begin(ctx context.Context, pattern int) (Swept[Place], error) {
	path, err := s.link(ctx, s.Lay(ctx, pattern), 0, 0, s.options.Seed)
	if err != nil {
		return Swept[Place]{}, err
	}
	path, err = s.relink(ctx, path, 0, s.options.Seed)
	if err != nil {
		return Swept[Place]{}, err
	}
	return s.keep(ctx, path, pattern)
}

func (s *sweepSearch[Place]) evolve(ctx context.Context, first Swept[Place]) error {
	const fewestLines = 2
	lines := append([]Swept[Place]{first}, make([]Swept[Place], s.Patterns()-1)...)
	mostShapingWork := threshold.Of(ctx).MostShapingWork
	work := min(firstShapingWork, mostShapingWork)
	for generation, futile := 0, 0; !s.settled() && futile < mostFutile; generation++ {
		before, faults := s.best.Cost, make([]error, len(lines))
		stopped := parallel.Each(ctx, s.options.Threads, len(lines), func(_, i int) {
			if lines[i].Path == nil {
				lines[i], faults[i] = s.begin(ctx, i)
			}
			if faults[i] == nil {
				lines[i], faults[i] = s.improve(ctx, lines[i].Path, int64(work), generation<<8+i)
			}
		})
		if err := cmp.Or(errors.Join(slices.DeleteFunc(faults, polled.Ended)...), stopped, ctx.Err()); err != nil {
			return err
		}
		slices.SortStableFunc(lines, func(a, b Swept[Place]) int { return cmp.Compare(a.Cost, b.Cost) })
		if lines[0].Cost == s.best.Cost {
			s.best.Path = lines[0].Path
		}
		if len(lines) > fewestLines {
			lines = lines[:max(len(lines)/2, fewestLines)]
		} else {
			lines = []Swept[Place]{lines[0], s.best}
		}
		futile++
		if s.best.Cost < before || work < mostShapingWork {
			futile = 0
		}
		work = min(work*shapingGrowth, mostShapingWork)
	}
	return nil
}

// settled offers the best path if that is new, and reports whether the search may end.
func (s *sweepSearch[Place]) settled() bool {
	if s.best.Cost == s.offered || s.best.Bound > s.best.Cost {
		return s.best.Bound >= s.best.Cost
	}
	s.offered = s.best.Cost
	return s.options.Offer(s.best) || s.best.Bound == s.best.Cost
}

func (s *sweepSearch[Place]) improve(ctx context.Context, path []Place, work int64, rank int) (Swept[Place], error) {
	const polishShare = 3
	seed := s.options.Seed + uint64(rank)*0x9E3779B97F4A7C15
	path, err := s.relink(ctx, s.Shape(ctx, path, work, false, seed), work/linkingShare, seed)
	if err != nil {
		return Swept[Place]{}, err
	}
	return s.keep(ctx, s.Shape(ctx, path, work/polishShare, true, seed), rank)
}

// relink returns a path that covers enough, from the parts of one that may not.
func (s *sweepSearch[Place]) relink(ctx context.Context, path []Place, work int64, seed uint64) ([]Place, error) {
	kept := s.Cut(ctx, path, seed)
	return s.link(ctx, s.Complete(ctx, kept), len(kept), work, seed)
}

// link joins strokes, of which some at the front are in order.
func (s *sweepSearch[Place]) link(
	ctx context.Context, strokes [][]Place, listed int, workEach int64, seed uint64,
) ([]Place, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	costs, err := s.Joints(ctx, strokes)
	if err != nil {
		return nil, err
	}
	entries, err := tour.Links{Costs: costs, Open: s.Open(), Listed: listed}.Order(ctx, workEach*int64(len(strokes)), seed)
	if err != nil {
		return nil, err
	}
	return s.Join(ctx, strokes, entries)
}

// keep audits a path, and keeps it if it is the best.
func (s *sweepSearch[Place]) keep(ctx context.Context, path []Place, rank int) (Swept[Place], error) {
	offered := Swept[Place]{Path: path, Cost: s.Cost(path)}
	if offered.Cost == cost.None {
		return offered, cmp.Or(ctx.Err(), cost.Contradiction("a sweep is not legal, or does not cover enough"))
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if offered.Cost < s.best.Cost || offered.Cost == s.best.Cost && rank < s.rank {
		s.best.Path, s.best.Cost, s.rank = path, offered.Cost, rank
	}
	return offered, nil
}
