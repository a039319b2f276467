package gridtour

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// mostMatrixStops keeps a matrix within about 2 GB.
const mostMatrixStops = 16_000

// Matrix holds the cheapest cost from each of some places to each other. Place 0 is the start, and place i is stop i-1.
type Matrix struct {
	// Names has one entry for each place. The first is "start", in brackets if a stop has that name.
	Names []string
	// Snapped lists the positions that [Problem.Snap] moved.
	Snapped []Snap
	costs   *cost.Matrix
	scale   site.Scale
}

// Cost is in the map's units. It returns false if there is no path, as from or to a blocked place.
func (m *Matrix) Cost(from, to int) (float64, bool) {
	c := m.costs.Row(from)[to]
	if c == cost.None {
		return 0, false
	}
	return m.scale.Length(c), true
}

// Matrix finds the costs among a problem's start and up to 16,000 stops, for other solvers.
// For a stop with several cells it takes the cheapest for each pair. The rules on order, loads, time and vehicles
// play no part, nor do headings, and the end none but in snapping. If the time limit comes or ctx ends, the
// error is the context's.
func (p *Planner) Matrix(ctx context.Context, problem Problem, options Options) (*Matrix, error) {
	ctx, cancel, err := options.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer cancel()
	if len(problem.Stops) > mostMatrixStops {
		return nil, inputError("stops", "%d stops are too many for a matrix: the limit is %d",
			len(problem.Stops), mostMatrixStops)
	}
	l, err := p.accept(&problem)
	if err != nil {
		return nil, err
	}
	l.Heading = nil
	if l.locks != nil {
		return nil, inputError("doors", "a matrix cannot hold costs that depend on what has been served")
	} else if l.Cover != nil {
		return nil, inputError("cover", "a matrix is among stops; use solve")
	} else if l.AnyStart {
		return nil, inputError("any_start", "a matrix begins with the start, so give one")
	} else if math.IsNaN(l.Start.X) {
		return nil, noStartError()
	} else if fault := valid.Position("start", l.Grid, l.Start); fault != nil {
		return nil, asError(fault)
	}
	traveller, err := l.traveller()
	if err != nil {
		return nil, err
	}
	layouts, err := l.lay(ctx, nil)
	if err != nil {
		return nil, err
	}
	l = layouts[0]
	if err := l.cells.BreakTies(ctx, options.Threads); err != nil {
		return nil, err
	}
	names, sets := []string{"start"}, [][]grid.Cell{l.cells.Start.Cells}
	for stop := range l.Stops {
		sets = append(sets, l.cells.Stops[stop].Cells)
		names = append(names, l.stopName(stop))
	}
	for slices.Contains(names[1:], names[0]) {
		names[0] = "(" + names[0] + ")"
	}
	m, err := traveller.matrix(ctx, sets, options.Threads)
	if err != nil {
		return nil, err
	}
	m.Names, m.Snapped = names, l.snaps(new(Result))
	return m, nil
}

func (f *footing[Place]) matrix(ctx context.Context, sets [][]grid.Cell, threads int) (*Matrix, error) {
	if f.setMatrix != nil {
		costs, err := f.setMatrix(ctx, sets, threads)
		return &Matrix{costs: costs, scale: f.tariff.Scale}, err
	}
	places := f.terminals(slices.Concat(sets...))
	if len(places) > mostMatrixStops+1 {
		return nil, inputError("stops", "the stops have %d cells in all: for a matrix on this ground the limit is %d",
			len(places)-1, mostMatrixStops)
	}
	among, err := f.ground.Matrix(ctx, places, threads)
	if err != nil || !slices.ContainsFunc(sets, func(set []grid.Cell) bool { return len(set) != 1 }) {
		return &Matrix{costs: among, scale: f.tariff.Scale}, err
	}
	var owners []int
	for owner, set := range sets {
		owners = append(owners, slices.Repeat([]int{owner}, len(set))...)
	}
	least := &cost.Matrix{
		Rows: len(sets), Columns: len(sets), Values: slices.Repeat([]cost.Cost{cost.None}, len(sets)*len(sets)),
	}
	for a, from := range owners {
		for b, to := range owners {
			least.Set(from, to, min(least.Between(from, to), among.Between(a, b)))
		}
	}
	return &Matrix{costs: least, scale: f.tariff.Scale}, nil
}
