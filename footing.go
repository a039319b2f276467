package gridtour

import (
	"context"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/site"
)

// footing is the kind of ground that a problem asks for, and how its places stand for cells.
type footing[Place comparable] struct {
	ground space.Ground[Place]
	scale  site.Scale
	// excess is the most by which rounding makes a route dearer on the ground than it is.
	excess cost.Cost
	// excessShare is the same as a share of a route's cost, for routes with any number of legs.
	excessShare float64
	// terminal is the place of a start or an end.
	terminal func(grid.Cell) Place
	// halts lists the places at which a route can be on some cells.
	halts func([]grid.Cell) []Place
	// trace prices a walk step by step, so the status never rests on a cost that the path does not have.
	// The route has a visit for each of the first arrivals after the start, which does not yet say what it is for.
	trace func(walk space.Walk[Place], visits int) (Route, error)
	// setMatrix, if not nil, is a quicker way to the least costs among sets of cells.
	setMatrix func(ctx context.Context, sets [][]grid.Cell, threads int) (*cost.Matrix, error)
}

// traveller is a footing, whatever its places are.
type traveller interface {
	solve(clock *plan.Clock, searches []*search, options Options) (Result, error)
	solveFleet(clock *plan.Clock, s *fleetSearch, task *plan.FleetTask[grid.Cell], options Options) (Result, error)
	matrix(ctx context.Context, sets [][]grid.Cell, threads int) (*Matrix, error)
}

// traveller picks the ground, and rules out overflow.
func (l *layout) traveller() (traveller, error) {
	if cause := l.site.Overflow(len(l.Stops)); cause != "" {
		return nil, inputError("costs", "%s", cause)
	}
	if l.AnyAngle {
		return l.onLines(), nil
	}
	return l.onCells(), nil
}

func (l *layout) onCells() *footing[grid.Cell] {
	engine := l.site.Engine()
	f := &footing[grid.Cell]{
		ground: engine.Ground(l.FewestTurns), scale: l.site.Scale(), setMatrix: engine.SetMatrix,
		terminal: func(c grid.Cell) grid.Cell { return c },
		halts:    func(cells []grid.Cell) []grid.Cell { return cells },
	}
	f.trace = func(walk space.Walk[grid.Cell], visits int) (Route, error) {
		return l.traceCells(f.scale, walk, visits)
	}
	return f
}

func (f *footing[Place]) terminals(cells []grid.Cell) (places []Place) {
	for _, cell := range cells {
		places = append(places, f.terminal(cell))
	}
	return places
}
