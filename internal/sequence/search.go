package sequence

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/order"
)

// Counts of cells up to which a matrix is stored: by choice, where stops have several cells, and where one-way cells part them.
const (
	mostStored        = 2000
	mostStoredChoices = 4096
	mostStoredParted  = 8192
)

// search orders two or more stops, and leaves time to draw the route.
func (t *Task) search(ctx context.Context, options Options, parted bool) (draft, error) {
	ctx, cancel := t.sparingForWalk(ctx, &options)
	defer cancel()
	narrowed := t.narrowed(ctx)
	cells := narrowed.cellCount()
	most := cmp.Or(options.mostCells, min(max(240, 6*len(t.Stops)), mostStoredChoices))
	switch {
	case parted && cells > mostStoredParted:
		return draft{}, &TooLargeError{fmt.Sprintf(
			"one-way cells leave some stops with no way to others, and then the stops may have %d cells in all, not %d", mostStoredParted, cells)}
	case parted || cells == len(t.Stops) || cells <= most:
		return narrowed.amongCells(ctx, options, parted || cells > len(t.Stops))
	}
	return t.amongRegions(ctx, narrowed.Stops, options)
}

// parted reports whether some stop's cell has no way to another's.
func (t *Task) parted(ctx context.Context) (bool, error) {
	if !t.Engine.OneWay() || t.End != nil && *t.End == t.Start {
		return false, nil
	}
	for _, backward := range [2]bool{false, true} {
		area, err := t.Engine.Reach(ctx, t.Stops[0][0], backward)
		outside := func(cell grid.Cell) bool { return !area.Has(cell) }
		if err != nil || slices.ContainsFunc(t.Stops, func(cells []grid.Cell) bool { return slices.ContainsFunc(cells, outside) }) {
			return true, err
		}
	}
	return false, nil
}

// narrowed keeps only the cells that some cheapest route needs: a stop that waits for no
// other may as well be served as soon as the route comes to one of its cells.
func (t *Task) narrowed(ctx context.Context) *Task {
	if t.cellCount() == len(t.Stops) {
		return t
	}
	waits := make([]bool, len(t.Stops))
	for _, rule := range t.Before {
		waits[rule[1]] = true
	}
	narrowed := *t
	narrowed.Stops = slices.Clone(t.Stops)
	for stop, cells := range t.Stops {
		switch {
		case waits[stop] || len(cells) == 1 || ctx.Err() != nil:
		case slices.Contains(cells, t.Start):
			narrowed.Stops[stop] = []grid.Cell{t.Start}
		default:
			narrowed.Stops[stop] = t.Engine.Entrances(cells)
		}
	}
	return &narrowed
}

// amongCells makes each distinct cell a place of the ordering problem.
func (t *Task) amongCells(ctx context.Context, options Options, mustStore bool) (draft, error) {
	p, cells := t.numberCells()
	var err error
	const fewestOnDemand = 60
	slow := len(cells) >= fewestOnDemand && t.Engine.MatrixWork(len(cells)) > shareForMatrix*secondsLeft(ctx)
	if !mustStore && (slow || len(cells) > mostStored) {
		p.Costs, err = t.Engine.Lazy(ctx, cells, options.Threads)
	} else {
		p.Costs, err = t.Engine.Matrix(ctx, cells, options.Threads)
	}
	if err != nil {
		return draft{}, err
	}
	if t.End != nil {
		p.Stride = t.Engine.Stride()
	}
	if p.Symmetric && t.Engine.PocketsWork() < float64(len(cells))*pocketWorkPerCell {
		p.Pockets = func() order.Pockets { return t.pockets(ctx, cells, p.End, options.Threads) }
	}
	asDraft := func(visits []order.Visit, length, bound cost.Cost) draft {
		d := draft{stops: make([]int32, len(visits)), cells: make([]grid.Cell, len(visits)), cost: length, bound: bound}
		for i, v := range visits {
			d.stops[i], d.cells[i] = v.Stop, cells[v.Place]
		}
		return d
	}
	steering := order.Options{Gap: options.Gap, Threads: options.Threads, Seed: options.Seed}
	if options.Progress != nil {
		steering.Progress = func(length, bound cost.Cost, visits func() []order.Visit) {
			t.report(options, length, bound, func() draft { return asDraft(visits(), length, bound) })
		}
	}
	route := order.Solve(ctx, p, steering)
	switch {
	case route.Conflict != nil:
		return draft{}, &ConflictError{route.Conflict}
	case route.Cost == cost.None:
		return draft{}, ctx.Err()
	}
	return asDraft(route.Visits, route.Cost, route.Bound), nil
}

func (t *Task) pockets(ctx context.Context, cells []grid.Cell, end, threads int) (pockets order.Pockets) {
	pockets.Places, pockets.Groups = t.Engine.Pockets(ctx, cells, end)
	pockets.Among = func(places []int32) *cost.Matrix {
		some := make([]grid.Cell, len(places))
		for i, place := range places {
			some[i] = cells[place]
		}
		if t.Engine.MatrixWork(len(some)) > shareForMatrix*secondsLeft(ctx) {
			return nil
		}
		m, err := t.Engine.Matrix(ctx, some, threads)
		if err != nil {
			return nil
		}
		return m
	}
	return pockets
}

// shareForMatrix is how much of the time a matrix may take, where costs on demand would do.
const shareForMatrix = 0.3

// pocketWorkPerCell is the seconds that each place is likely to save where pockets are known.
const pocketWorkPerCell = 40e-6

// numberCells returns the ordering problem, less its costs, and the cell of each place. The start is place 0.
func (t *Task) numberCells() (order.Problem, []grid.Cell) {
	const mostScanned = 32
	count := t.cellCount()
	cells := make([]grid.Cell, 0, count+2)
	var numbers map[grid.Cell]int32
	if count > mostScanned {
		numbers = make(map[grid.Cell]int32, count)
	}
	number := func(cell grid.Cell) int32 {
		place, known := numbers[cell]
		if numbers == nil {
			place = int32(slices.Index(cells, cell))
			known = place >= 0
		}
		if !known {
			if place, cells = int32(len(cells)), append(cells, cell); numbers != nil {
				numbers[cell] = place
			}
		}
		return place
	}
	p := order.Problem{Symmetric: t.Engine.Symmetric(), Start: int(number(t.Start)), End: order.Open, Before: t.Before}
	if t.End != nil {
		p.End = int(number(*t.End))
	}
	places := make([]int32, 0, count)
	p.Stops = make([][]int32, len(t.Stops))
	for stop, choices := range t.Stops {
		for _, cell := range choices {
			places = append(places, number(cell))
		}
		p.Stops[stop] = slices.Clip(places[len(places)-len(choices):])
	}
	return p, cells
}
