package picking

import (
	"context"
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// limits bound the memory and the size of one search.
type limits struct {
	// keptCosts is the most entries in all the matrices that last the whole run.
	keptCosts int
	// A part of a wave has at most this many cells and orders, unless it is too few carts to halve.
	partCells, partOrders int
	// cartCells is the most cells for one cart in file order.
	cartCells int
}

func usualLimits() limits {
	return limits{keptCosts: 1 << 25, partCells: 2048, partOrders: 512, cartCells: 8192}
}

// places numbers distinct cells. The start is place 0.
type places struct {
	cells  []grid.Cell
	number map[grid.Cell]int32
}

func (r *run) placesOf(orders []int32) places {
	p := places{[]grid.Cell{r.start}, map[grid.Cell]int32{r.start: 0}}
	for _, o := range orders {
		for _, site := range r.orders[o].sites {
			for _, cell := range r.sites[site] {
				if _, numbered := p.number[cell]; !numbered {
					p.number[cell] = int32(len(p.cells))
					p.cells = append(p.cells, cell)
				}
			}
		}
	}
	return p
}

// matrix holds the costs among some cells, all of which reach each other.
type matrix struct {
	places
	costs *gridtour.Matrix
}

func (f *floor) measure(ctx context.Context, p places, threads int) (*matrix, error) {
	problem := f.roundTrip
	for _, cell := range p.cells[1:] {
		problem.Stops = append(problem.Stops, gridtour.Stop{At: f.usable.Centre(cell)})
	}
	costs, err := f.planner.Matrix(ctx, problem, gridtour.Options{TimeLimit: gridtour.NoTimeLimit, Threads: threads})
	if err != nil {
		return nil, err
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

func (m *matrix) between(from, to int32) float64 {
	cost, _ := m.costs.Cost(int(from), int(to))
	return cost
}

// price is the cost of a round trip through some stops.
func (m *matrix) price(stops []stop) (cost float64) {
	at := int32(0)
	for _, s := range stops {
		next := m.number[s.cell]
		cost = cost + m.between(at, next)
		at = next
	}
	return tidy(cost + m.between(at, 0))
}

// walkInTurn chooses the cells that make a round trip through some sites, in the sequence given, cheapest.
func (f *floor) walkInTurn(m *matrix, sites []int32) []stop {
	type arrival struct {
		place int32
		cost  float64
		from  *arrival
	}
	layer := []arrival{{}}
	arrive := func(place int32) arrival {
		best := arrival{place: place, cost: math.Inf(1)}
		for i := range layer {
			if cost := layer[i].cost + m.between(layer[i].place, place); cost < best.cost {
				best.cost, best.from = cost, &layer[i]
			}
		}
		return best
	}
	for _, site := range sites {
		next := make([]arrival, len(f.sites[site]))
		for i, cell := range f.sites[site] {
			next[i] = arrive(m.number[cell])
		}
		layer = next
	}
	stops := make([]stop, len(sites))
	for i, a := len(sites)-1, arrive(0).from; i >= 0; i, a = i-1, a.from {
		stops[i] = stop{sites[i], m.cells[a.place]}
	}
	return stops
}
