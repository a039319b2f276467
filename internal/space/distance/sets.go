package distance

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/space"
)

// SetMatrix is SetRows among some sets of cells.
func (e *Engine) SetMatrix(ctx context.Context, cells [][]grid.Cell, threads int) (*cost.Matrix, error) {
	if !slices.ContainsFunc(cells, func(set []grid.Cell) bool { return len(set) != 1 }) {
		return e.Matrix(ctx, slices.Concat(cells...), threads)
	}
	sets, err := e.Sets(ctx, cells, threads)
	if err != nil {
		return nil, err
	}
	return e.SetRows(ctx, sets, sets, false, threads)
}

func singletons(cells []grid.Cell) [][]grid.Cell {
	sets := make([][]grid.Cell, len(cells))
	for i := range cells {
		sets[i] = cells[i : i+1]
	}
	return sets
}

// Detours implements [space.Regional].
func (e *Engine) Detours(ctx context.Context, sets [][]grid.Cell, centres []grid.Cell, work int64) (cost.Cost, bool) {
	const perSpot = 50
	s := e.borrow()
	defer s.release()
	var total cost.Cost
	before := s.plain.settled
	for i, set := range sets {
		for _, backward := range [2]bool{false, true} {
			s.plain.begin(ctx, backward)
			s.plain.seed(e.spot(centres[i]), 0)
			s.plain.settleAll(set)
			var dearest cost.Cost
			for _, cell := range set {
				dearest = max(dearest, s.plain.costAt(e.spot(cell)))
			}
			total = cost.Plus(total, dearest)
			if ctx.Err() != nil || total > cost.Limit || int64(s.plain.settled-before)*perSpot > work {
				return 0, false
			}
		}
	}
	return total, true
}

// reached is a cell and the least cost of a walk that ends there.
type reached struct {
	cell grid.Cell
	cost cost.Cost
}

// Choose picks one cell from each set so that the walk through them in order is cheapest,
// and returns its cost. Each search starts from all cells of one set at their costs so
// far, so the work does not grow with the sets' sizes. It may fail with a [space.NoLegError].
func (e *Engine) Choose(ctx context.Context, sets [][]grid.Cell) ([]grid.Cell, cost.Cost, error) {
	s := e.borrow()
	defer s.release()
	layers := make([][]reached, len(sets))
	for _, cell := range sets[0] {
		layers[0] = append(layers[0], reached{cell, 0})
	}
	for i := 1; i < len(sets); i++ {
		layers[i] = s.nextLayer(ctx, layers[i-1], sets[i])
		if ctx.Err() != nil {
			return nil, cost.None, ctx.Err()
		} else if len(layers[i]) == 0 {
			return nil, cost.None, &space.NoLegError{Index: i}
		}
	}
	last := len(sets) - 1
	chosen := make([]grid.Cell, len(sets))
	chosen[last] = layers[last][0].cell
	for i := last; i > 0 && ctx.Err() == nil; i-- {
		chosen[i-1] = s.origin(ctx, layers[i-1], chosen[i])
	}
	return chosen, layers[last][0].cost, ctx.Err()
}

// nextLayer returns the cells of a set that a layer reaches, cheapest first.
func (s *searcher) nextLayer(ctx context.Context, from []reached, set []grid.Cell) (layer []reached) {
	byPairs := s.fewPairs(ctx, len(from)*len(set))
	if !byPairs {
		s.spreadLayer(ctx, from, set)
	}
	for _, cell := range set {
		var c cost.Cost
		if byPairs {
			c = s.cheapestPair(ctx, from, cell).cost
		} else {
			c = s.plain.costAt(s.spot(cell))
		}
		if c != cost.None {
			layer = append(layer, reached{cell, c})
		}
	}
	slices.SortStableFunc(layer, func(a, b reached) int { return cmp.Compare(a.cost, b.cost) })
	return layer
}

// fewPairs reports whether so many single searches are quicker than one in all directions.
func (s *searcher) fewPairs(ctx context.Context, pairs int) bool {
	const overCells = 6 // how many searches over corners one over cells is worth
	if !s.uniform() {
		pairs *= overCells
	}
	return pairs <= threshold.Of(ctx).FewPairs
}

func (s *searcher) spreadLayer(ctx context.Context, from []reached, set []grid.Cell) {
	s.plain.begin(ctx, false)
	for _, r := range from {
		s.plain.seed(s.spot(r.cell), r.cost)
	}
	s.plain.settleAll(set)
}

// cheapestPair returns the cell of a layer from which to go on to a cell, and the cost on arrival.
func (s *searcher) cheapestPair(ctx context.Context, from []reached, to grid.Cell) reached {
	best := reached{cost: cost.None}
	for _, r := range from {
		if r.cost+s.floorBetween(r.cell, to) < best.cost {
			if c := cost.Plus(r.cost, s.distance(ctx, r.cell, to)); c < best.cost {
				best = reached{r.cell, c}
			}
		}
	}
	return best
}

// origin returns the cell of a layer from which a cheapest walk to a cell comes.
func (s *searcher) origin(ctx context.Context, from []reached, to grid.Cell) grid.Cell {
	if len(from) == 1 {
		return from[0].cell
	}
	if s.fewPairs(ctx, len(from)) {
		return s.cheapestPair(ctx, from, to).cell
	}
	s.spreadLayer(ctx, from, []grid.Cell{to})
	return s.cell(s.plain.seedOf(s.spot(to)))
}
