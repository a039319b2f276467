package picking

import (
	"context"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/distance"
)

// floor is the map, and the sites of the bins that have been located on it.
type floor struct {
	planner *gridtour.Planner
	// roundTrip has no stops, and a start that is free.
	roundTrip          gridtour.Problem
	start              grid.Cell
	layers             *clearance.Layers
	usable             *grid.Grid
	fromStart, toStart distance.Area
	// A site is the cells from which some bins can be picked. Each lies on a round trip.
	sites   [][]grid.Cell
	siteOf  map[siteKey]int32
	snapped []gridtour.Snap
}

const cellAndSides = 5

// siteKey lets bins that face each other across an aisle be one site.
type siteKey struct {
	count int
	cells [cellAndSides]grid.Cell
}

func newFloor(ctx context.Context, p gridtour.Problem) (*floor, error) {
	p.Stops, p.Before, p.End, p.Return, p.Ordered, p.SkipUnreachable = nil, nil, nil, true, false, false
	f := &floor{planner: gridtour.NewPlanner(p.Grid), roundTrip: p, siteOf: map[siteKey]int32{}}
	standing, err := f.route(ctx, nil, false)
	if err != nil {
		return nil, err
	}
	f.start, f.snapped = standing.Path[0], standing.Snapped
	f.roundTrip.Start = p.Grid.Centre(f.start)
	f.layers = clearance.Apply(p.Grid,
		clearance.Settings{Radius: p.Radius, KeepOut: p.KeepOut, UnknownFree: p.UnknownFree})
	f.usable = f.layers.Usable
	engine := distance.New(f.usable, p.Rules)
	f.fromStart, err = engine.Reach(ctx, f.start, false)
	if err == nil {
		f.toStart, err = engine.Reach(ctx, f.start, true)
	}
	return f, err
}

// route plans a round trip that takes no search for an order. With no route, the error is a [NoRouteError] or ctx's.
func (f *floor) route(ctx context.Context, stops []gridtour.Stop, ordered bool) (gridtour.Result, error) {
	problem := f.roundTrip
	problem.Stops, problem.Ordered = stops, ordered
	result, err := f.planner.Solve(ctx, problem, gridtour.Options{TimeLimit: gridtour.NoTimeLimit, Threads: 1})
	switch {
	case err != nil || result.HasRoute():
		return result, err
	case result.Status == gridtour.Infeasible:
		return result, &NoRouteError{result.Reason}
	}
	return result, ctx.Err()
}

// stopFor is a bin as the planner takes it: picked from its cell or one beside it.
func (f *floor) stopFor(b *bin) gridtour.Stop {
	return gridtour.Stop{Name: b.name, At: b.at, Within: f.usable.CellSize()}
}

// locate returns a bin's site, or a [NoRouteError].
func (f *floor) locate(ctx context.Context, b *bin) (int32, error) {
	cell, _ := f.usable.Locate(b.at)
	cells, _ := f.layers.Within(cell, f.usable.CellSize(), cellAndSides)
	cells = slices.DeleteFunc(cells, func(c grid.Cell) bool { return !f.fromStart.Has(c) || !f.toStart.Has(c) })
	if len(cells) > 0 {
		return f.site(cells), nil
	}
	// The planner either snaps the bin to a cell or says why it has no route.
	result, err := f.route(ctx, []gridtour.Stop{f.stopFor(b)}, false)
	if err != nil && result.Status == gridtour.Infeasible {
		return 0, &NoRouteError{strings.Replace(result.Reason, "stop ", "bin ", 1)}
	} else if err != nil {
		return 0, err
	}
	f.snapped = append(f.snapped, result.Snapped...)
	return f.site([]grid.Cell{result.Visits[0].Cell}), nil
}

func (f *floor) site(cells []grid.Cell) int32 {
	var key siteKey
	key.count = copy(key.cells[:], cells)
	if _, known := f.siteOf[key]; !known {
		f.siteOf[key] = int32(len(f.sites))
		f.sites = append(f.sites, cells)
	}
	return f.siteOf[key]
}
