package picking

import (
	"context"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/layered"
)

// limits bound the memory and the size of one search.
type limits struct {
	// keptCosts is the most entries in all the matrices that last the whole run.
	keptCosts int
	// A part of a wave has at most this many cells and orders, unless it is too few carts to halve.
	partCells, partOrders int
	// cartCells is the most cells for one cart in file order.
	cartCells int
	// firstProofWork is what each cart gets in the first pass of proofs, in about nanoseconds.
	firstProofWork int64
	// smallCells is the most cells of a cart whose route is proven from its wave's matrix.
	smallCells int
	// mostWaveWork is the most that the proof of a grouping may be expected to take.
	mostWaveWork int64
	// quickRoundWork is that of a round of grouping that is cheap enough to try in any case.
	quickRoundWork int64
}

func usualLimits() limits {
	return limits{
		keptCosts: 1 << 25, partCells: 2048, partOrders: 512, cartCells: 8192, firstProofWork: 2e7,
		smallCells: 200, mostWaveWork: 2e10, quickRoundWork: 7e8,
	}
}

// places numbers distinct cells. Place 0 is no cell's number: trips leave it as the start, and come to it as the end.
type places struct {
	cells  []grid.Cell
	number map[grid.Cell]int32
}

func (r *run) placesOf(orders []int32) places {
	p := places{[]grid.Cell{r.start}, map[grid.Cell]int32{}}
	for _, o := range orders {
		for _, spot := range r.orders[o].spots {
			for _, cell := range r.spots[spot] {
				if _, numbered := p.number[cell]; !numbered {
					p.number[cell] = int32(len(p.cells))
					p.cells = append(p.cells, cell)
				}
			}
		}
	}
	return p
}

func (f *floor) placesOfSpot(p places, spot int32) []int32 {
	choices := make([]int32, len(f.spots[spot]))
	for i, cell := range f.spots[spot] {
		choices[i] = p.number[cell]
	}
	return choices
}

// matrix holds the costs among some cells, all of which reach each other.
type matrix struct {
	places
	costs *cost.Matrix
}

func (f *floor) measure(ctx context.Context, p places, threads int) (*matrix, error) {
	costs, err := f.site.Engine().Matrix(ctx, p.cells, threads)
	if err != nil {
		return nil, err
	}
	if f.end != f.start {
		toEnd, err := f.site.Engine().Rows(ctx, p.cells, []grid.Cell{f.end}, threads)
		if err != nil {
			return nil, err
		}
		for from := 1; from < len(p.cells); from++ {
			costs.Set(from, 0, toEnd.Between(from, 0))
		}
	}
	return &matrix{p, costs}, nil
}

// keepMatrices finds one matrix for all waves if that fits, and else one for each while they fit.
func (r *run) keepMatrices(ctx context.Context) (err error) {
	var everyOrder []int32
	for _, w := range r.waves {
		everyOrder = append(everyOrder, w.orders...)
	}
	room := r.limits.keptCosts
	keep := func(orders []int32) (*matrix, error) {
		p := r.placesOf(orders)
		if size := float64(len(p.cells)); size*size > float64(room) {
			return nil, nil
		}
		room -= len(p.cells) * len(p.cells)
		return r.measure(ctx, p, r.Options.Threads)
	}
	shared, err := keep(everyOrder)
	for _, w := range r.waves {
		w.matrix = shared
		if shared == nil && err == nil {
			w.matrix, err = keep(w.orders)
		}
	}
	return err
}

// matrixFor returns one that covers a part's cells.
func (r *run) matrixFor(ctx context.Context, p *part) (*matrix, error) {
	if p.wave.matrix != nil {
		return p.wave.matrix, nil
	}
	return r.measure(ctx, r.placesOf(ordersOf(p.carts)), 1)
}

// among copies the costs of some of the places.
func (m *matrix) among(local places) *cost.Matrix {
	own := m.numbers(local)
	costs := cost.NewMatrix(len(own), len(own))
	for from, place := range own {
		row, copied := m.costs.Row(int(place)), costs.Row(from)
		for to, other := range own {
			copied[to] = row[other]
		}
	}
	return costs
}

// numbers gives the matrix's number for each of some places.
func (m *matrix) numbers(local places) []int32 {
	own := make([]int32, len(local.cells))
	for place := 1; place < len(own); place++ {
		own[place] = m.number[local.cells[place]]
	}
	return own
}

func (m *matrix) between(from, to int32) cost.Cost { return m.costs.Between(int(from), int(to)) }

// price sets a cart's cost from its stops, and gives it a first bound: the trip to its farthest spot.
func (f *floor) price(m *matrix, c *cart) {
	f.serveEarly(c)
	at := int32(0)
	c.cost, c.bound = 0, 0
	for _, s := range c.stops {
		next := m.number[s.cell]
		c.cost += m.between(at, next)
		at = next
		nearest := cost.None
		for _, cell := range f.spots[s.spot] {
			place := m.number[cell]
			nearest = min(nearest, m.between(0, place)+m.between(place, 0))
		}
		c.bound = max(c.bound, nearest)
	}
	c.cost += m.between(at, 0)
}

// inTurn is the cheapest trip that picks some items in the sequence given.
func (f *floor) inTurn(m *matrix, items []item) ([]stop, cost.Cost) {
	layers := make([][]int32, len(items))
	for i, it := range items {
		layers[i] = f.placesOfSpot(m.places, it.spot)
	}
	chosen, length := new(layered.Chooser).Choose(m.costs, 0, 0, layers)
	stops := make([]stop, len(items))
	for i, place := range chosen {
		stops[i] = stop{items[i].spot, m.cells[place]}
	}
	return stops, length
}
