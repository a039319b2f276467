package gridtour

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/cover"
)

// sweep is a problem with [Problem.Cover], in cells.
type sweep struct {
	*layout
	job      cover.Job
	footing  *footing[grid.Cell]
	warnings []string
}

// newSweep takes, of some tied starts, those in the area with the most to cover.
func (l *layout) newSweep(starts []grid.Cell) (*sweep, error) {
	const mostSteps, leastTold = 1 << 22, 2
	engine, tool := l.site.Engine(), l.Cover.tool()
	tariff := l.site.Tariff(engine.Unit(), l.charges())
	job := cover.Job{
		Engine: engine, Reach: tool.Reach(l.Grid), Share: l.Cover.share(), Factor: tariff.Factor, Turns: tariff.Turns,
	}
	var wanted, targets *bitmap.Bitmap
	for rest := starts; len(rest) > 0; {
		area := engine.Joined(rest[0])
		if wanted, targets = l.site.Targets(tool, rest[0]); job.Targets == nil || targets.Count() > job.Targets.Count() {
			job.Reached, job.Targets, job.Rivalled = area.Cells, targets, false
		} else if targets.Count() == job.Targets.Count() {
			job.Rivalled = true
		}
		rest = slices.DeleteFunc(slices.Clone(rest), area.Has)
	}
	f, err := l.onCells(tariff)
	if err != nil {
		return nil, err
	}
	f.ground = engine.Ground(false) // FewestTurns plays no part
	s := &sweep{layout: l, job: job, footing: f}
	if beyond := 100 - 100*job.Targets.Count()/max(wanted.Count(), 1); beyond > leastTold {
		s.warnings = []string{fmt.Sprintf(
			"about %d%% of the floor is out of the tool's reach from the start, and does not count towards covered", beyond)}
	}
	s.job.Starts = s.reachable(starts)
	dearest := float64(engine.DearestStep())*float64(tariff.Factor) + 2*float64(tariff.Whole(l.TurnCost))
	switch steps := job.Targets.Count() / (2*clearance.HalfWidth(job.Reach, 0) + 1); {
	case job.Targets.Count() == 0:
		return nil, &noRouteError{ends: []string{"no floor in cover_area can be covered from the start"}}
	case steps > mostSteps:
		return nil, inputError("cover", "the route would have over %d steps, and the limit is %d; "+
			"give a wider tool, or a cover_area", steps, mostSteps)
	case dearest*min(space.MostSteps, 64*float64(l.Grid.Width()*l.Grid.Height())) >= float64(cost.Limit):
		return nil, inputError("cover", "the route's cost could overflow the limit of 2^60 units; "+
			"make the prices and turn_cost smaller, with fewer digits")
	}
	return s, nil
}

// reachable keeps the cells of the sweep's area.
func (s *sweep) reachable(cells []grid.Cell) []grid.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c grid.Cell) bool {
		return !s.job.Reached.Has(s.job.Reached.Spot(c.X, c.Y))
	})
}

// solveCover is Solve for one traveller with no limits.
func (l *layout) solveCover(clock *plan.Clock, searches []*search, options Options) (Result, error) {
	var starts []grid.Cell
	for _, one := range searches {
		starts = append(starts, one.cells.Start.Cells...)
	}
	s, err := l.newSweep(starts)
	if err != nil {
		return Result{}, err
	}
	chosen := searches[slices.IndexFunc(searches, func(one *search) bool {
		return slices.Contains(one.cells.Start.Cells, s.job.Starts[0])
	})]
	s.layout, s.job.Ends = chosen.layout, chosen.cells.End.Cells
	if l.Return {
		s.job.Ends = s.job.Starts
	}
	if clearance.HalfWidth(s.job.Reach, 0) == 0 && s.job.Share == 1 && s.job.Turns == nil && !s.job.Rivalled &&
		s.job.Targets.Count() <= threshold.Of(clock.Overtime()).MostSweptAsStops {
		return s.asStops(clock, options)
	}
	floor, err := cover.New(clock.Overtime(), s.job)
	if err != nil {
		return Result{}, err
	}
	var best plan.Swept[grid.Cell]
	err = s.search(clock, floor, options, func(swept plan.Swept[grid.Cell]) bool {
		best = swept
		progress := s.footing.progress(swept.Cost, swept.Bound)
		if options.Progress != nil {
			progress.draw = func(context.Context) (Result, error) { return s.result(floor, swept) }
			options.Progress(progress)
		}
		return progress.Gap <= options.Gap
	})
	if err != nil {
		return Result{}, err
	}
	return s.result(floor, best)
}

func (s *sweep) search(
	clock *plan.Clock, floor *cover.Floor, options Options, offer func(plan.Swept[grid.Cell]) bool,
) error {
	return plan.SolveSweep(clock, floor,
		plan.SweepOptions[grid.Cell]{Threads: options.Threads, Seed: options.Seed, Offer: offer})
}

func (s *sweep) result(floor *cover.Floor, swept plan.Swept[grid.Cell]) (Result, error) {
	walk := space.Walk[grid.Cell]{Path: swept.Path, Arrivals: []int{0}, Cost: swept.Cost}
	r, err := s.footing.result(&search{layout: s.layout}, plan.Route[grid.Cell]{Walk: walk, Bound: swept.Bound})
	r.Covered, _ = floor.Covered(swept.Path)
	r.Warnings = s.warnings
	return r, err
}

// asStops makes each target a stop, as a tool of one cell allows. The tour solver can then prove the route.
func (s *sweep) asStops(clock *plan.Clock, options Options) (Result, error) {
	f := s.footing
	task := &plan.Task[grid.Cell]{Ground: f.ground, Starts: s.job.Starts, Ends: s.cells.End.Cells, Return: s.Return}
	for spot := range s.job.Targets.All(context.Background()) {
		task.Stops = append(task.Stops, []grid.Cell{cellAt(s.job.Targets, spot)})
	}
	return f.solveTasks(clock, []*plan.Task[grid.Cell]{task}, options, func(route plan.Route[grid.Cell]) (Result, error) {
		if len(route.Stops) != len(task.Stops) {
			return Result{}, cost.Contradiction("a route covers %d of %d cells", len(route.Stops), len(task.Stops))
		}
		route.Stops = nil
		r, err := f.result(&search{layout: s.layout}, route)
		r.Covered, r.Warnings = 1, s.warnings
		return r, err
	})
}

func cellAt(cells *bitmap.Bitmap, spot bitmap.Spot) grid.Cell {
	x, y := cells.Cell(spot)
	return grid.Cell{X: x, Y: y}
}
