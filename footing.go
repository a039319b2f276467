package gridtour

import (
	"context"
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/angle"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/anyangle"
	"github.com/gridtour/gridtour/internal/space/passage"
	"github.com/gridtour/gridtour/internal/space/site"
)

// footing is the kind of ground that a problem asks for, and how its places stand for cells.
type footing[Place comparable] struct {
	ground space.Ground[Place]
	tariff *site.Tariff
	// locked is the same ground, if the problem has doors.
	locked space.Locked[Place]
	// excessShare is the most by which rounding makes a route dearer on the ground than it is, as a share of its cost.
	excessShare float64
	// terminal is the place of a start or an end.
	terminal func(grid.Cell) Place
	// halts lists the places at which a route can be on some cells.
	halts func([]grid.Cell) []Place
	// trace prices a walk step by step, so the status never rests on a cost that the path does not have.
	// The route has a visit for each of the first arrivals after the start, which does not yet say what it is for.
	trace func(walk space.Walk[Place], visits int) (Route, error)
	// fit, if not nil, makes a task keep the promises of [plan.Task] where cells that keep them are not enough.
	// Each search then has one start and one end.
	fit func(*plan.Task[Place], *search, Options)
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
	unit, dearestStep := l.site.Engine().Unit(), float64(l.site.Engine().DearestStep())
	if l.AnyAngle {
		unit, dearestStep = anyangle.Unit, anyangle.Unit
	}
	charges := l.charges()
	tariff := l.site.Tariff(unit, charges)
	switch {
	case tariff.Overflows(len(l.Stops)+2, dearestStep, charges.Others):
		return nil, inputError("stops", "with so many stops and cells a route's cost could overflow the limit of "+
			"2^60 units; make turn_cost, the links' costs and the penalties smaller, with fewer digits")
	case l.AnyAngle:
		return l.onLines(tariff)
	case l.TurnCost > 0:
		return l.onPoses(tariff)
	}
	return l.onCells(tariff)
}

func (l *layout) charges() site.Charges {
	charges := site.Charges{Turn: l.TurnCost}
	if l.Heading != nil {
		frame, _ := l.Grid.Frame()
		charges.Heading = new(math.Remainder(angle.Radians(*l.Heading)-frame.Yaw, 2*math.Pi))
	}
	for i := 0; l.locks != nil && i < len(l.Stops); i++ {
		if penalty := l.Stops[i].Penalty; penalty != nil {
			charges.Others = append(charges.Others, *penalty)
		}
	}
	return charges
}

func (l *layout) onCells(tariff *site.Tariff) (*footing[grid.Cell], error) {
	_, engine := l.site.Shut(l.locks, 0)
	f := &footing[grid.Cell]{
		ground: engine.Ground(l.FewestTurns), tariff: tariff, setMatrix: engine.SetMatrix,
		terminal: func(c grid.Cell) grid.Cell { return c },
		halts:    func(cells []grid.Cell) []grid.Cell { return cells },
		trace:    func(walk space.Walk[grid.Cell], visits int) (Route, error) { return l.traceCells(tariff, walk, visits) },
	}
	return f, f.addPassages(l, tariff.Factor, tariff.Passages(l.locks), func(c grid.Cell) grid.Cell { return c })
}

// addPassages lays any links and doors over the ground, whose costs then count factor times.
func (f *footing[Place]) addPassages(
	l *layout, factor cost.Cost, passages []passage.Passage[Place], cellOf func(Place) grid.Cell,
) error {
	const mostPassages = 1 << 20
	if len(passages) == 0 && l.locks == nil {
		return nil
	}
	g := &passage.Ground[Place]{
		Base: f.ground, Factor: factor, Passages: passages, OnBase: func(p Place) bool { return l.locks.Of(cellOf(p)) == 0 },
		Symmetric: f.ground.Traits().Symmetric && !l.site.OneWay(),
	}
	field := "links"
	if f.ground, f.setMatrix = g, nil; l.locks != nil {
		f.locked, field = g, "doors"
	}
	if ends := g.Ends(); ends > passage.MostEnds || len(passages) > mostPassages {
		return inputError(field, "links and doors have %d steps, which begin or end at %d places outside doors: "+
			"the limits are %d and %d", len(passages), ends, mostPassages, passage.MostEnds)
	}
	return nil
}

func (f *footing[Place]) terminals(cells []grid.Cell) (places []Place) {
	for _, cell := range cells {
		places = append(places, f.terminal(cell))
	}
	return places
}
