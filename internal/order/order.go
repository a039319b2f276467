// Package order chooses the sequence of stops from costs alone, and bounds the best possible. It knows no grid.
//
// A few stops go to dynamic programming (subset). More are reduced to one cheapest-cycle
// problem (tour), on which local search (kopt) improves the route while 1-trees (onetree)
// and branch and cut (branchcut) raise the bound, until the two meet or time runs out.
package order

import (
	"context"
	"sync"

	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/order/subset"
)

// Open, as [Problem.End], lets the route stop at its last stop.
const Open = subset.Open

// Problem asks for the cheapest way to serve every stop.
type Problem struct {
	Costs cost.Table
	// Symmetric promises that Costs are the same in both directions.
	Symmetric bool
	// Start and End are places, and may be the same.
	Start, End int
	// Stops lists the places from which each stop can be served. Stops may share places only
	// where no detour through a place is cheaper than the direct way, as on a map.
	Stops [][]int32
	// Before holds pairs of stops, the first to be served before the second. They form no cycle.
	Before [][2]int32
	// Stride, if above 1, divides the difference between any two routes' costs.
	Stride cost.Cost
	// Pockets, if not nil, returns sets of places that some cheapest route, rules aside,
	// serves in one run each. No set holds the start or the end.
	Pockets func() [][]int32
}

// Options steer the search. The zero value works.
type Options struct {
	// Gap ends the search once the bound is within this share of the cost.
	Gap     float64
	Threads int
	Seed    uint64
	// Progress hears of each better cost or bound, one call at a time. Any goroutine may call visits, at any time.
	Progress func(length, bound cost.Cost, visits func() []Visit)
	// method, if set, overrides the choice by size. Tests use it to try every method on small inputs.
	method method
}

type method int

const (
	bySize method = iota
	bySmallSubsets
	bySubsets
	byCuts
	byAscentThenCuts
	// byCutsAlone has no local search, so it starts from a poor route and must find the best itself.
	byCutsAlone
)

// Visit is a stop and the place from which it is served.
type Visit = subset.Visit

// Route is the best found. Its Cost is cost.None if there is none.
type Route struct {
	Visits      []Visit
	Cost, Bound cost.Cost
	// Conflict, if not nil, lists stops that no route can serve together.
	Conflict []int32
}

// Solve works until the route is proven within the gap or ctx ends.
func Solve(ctx context.Context, p Problem, options Options) Route {
	options.Threads = max(options.Threads, 1)
	merged, expand := mergeShared(p)
	listener := options.Progress
	options.Progress = func(length, bound cost.Cost, visits func() []Visit) {
		if listener != nil {
			listener(length, bound, func() []Visit { return expand(visits()) })
		}
	}
	route := solveDistinct(ctx, &merged, options)
	if route.Cost != cost.None {
		route.Visits = expand(route.Visits)
	}
	return route
}

// Past these counts of stops, branch and cut is quicker than each dynamic program.
const (
	mostForSmallSubsets = 13
	mostForSubsets      = 10
)

func solveDistinct(ctx context.Context, p *Problem, options Options) Route {
	stops := len(p.Stops)
	if stops < 2 {
		return solveInOrder(p)
	}
	m, stored := p.Costs.(*cost.Matrix)
	if stored && (options.method == bySmallSubsets || options.method == bySize && stops <= mostForSmallSubsets) {
		if route, fits := solveSmall(m, p); fits {
			return route
		}
	}
	if stored && (options.method == bySubsets || options.method == bySize && stops <= mostForSubsets) {
		visits, total := subset.NewPlan(make([]uint64, stops), 1<<stops).Solve(context.WithoutCancel(ctx), m, p.Start, p.End, p.Stops)
		return Route{Visits: visits, Cost: total, Bound: total}
	}
	return solveAsCycle(ctx, p, options)
}

// solveInOrder serves the stops as listed, each from its first place.
func solveInOrder(p *Problem) Route {
	visits := make([]Visit, len(p.Stops))
	for stop, places := range p.Stops {
		visits[stop] = Visit{Stop: int32(stop), Place: places[0]}
	}
	total := p.price(visits)
	return Route{Visits: visits, Cost: total, Bound: total}
}

// price is a route's cost, or cost.None.
func (p *Problem) price(visits []Visit) (total cost.Cost) {
	at := p.Start
	for _, v := range visits {
		total, at = cost.Plus(total, p.Costs.Between(at, int(v.Place))), int(v.Place)
	}
	if p.End != Open {
		total = cost.Plus(total, p.Costs.Between(at, p.End))
	}
	return total
}

var smallSolvers sync.Pool

func solveSmall(m *cost.Matrix, p *Problem) (Route, bool) {
	solver, _ := smallSolvers.Get().(*subset.Small)
	if solver == nil {
		solver = new(subset.Small)
	}
	defer smallSolvers.Put(solver)
	var places [subset.SmallStops]int32
	for stop, choices := range p.Stops {
		places[stop] = choices[0]
	}
	total, fits := solver.Cost(m, p.Start, p.End, places[:len(p.Stops)])
	if !fits {
		return Route{}, false
	}
	route := Route{Visits: make([]Visit, len(p.Stops)), Cost: total, Bound: total}
	for i, stop := range solver.Order() {
		route.Visits[i] = Visit{Stop: int32(stop), Place: places[stop]}
	}
	return route, true
}
