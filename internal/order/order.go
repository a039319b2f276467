// Package order chooses the sequence of stops from costs alone, and bounds the best possible. It knows no grid.
//
// A few stops go to dynamic programming (subset). More are reduced to one cheapest-cycle
// problem (tour), on which local search (kopt) improves the route while 1-trees (onetree)
// and branch and cut (branchcut) raise the bound, until the two meet or time runs out.
// Before-rules and choices of place bring their own local search (rebuild) and cuts (rulecuts).
package order

import (
	"context"
	"math"

	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/order/subset"
)

// Open, as [Problem.End], lets the route stop at its last stop.
const Open = subset.Open

// Problem asks for the cheapest way to serve every stop.
type Problem struct {
	// Costs must be a matrix if stops have several places, or some have no way to others. The
	// start has a way to every place, every place to the end, and a way to a way is a way.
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
	// Pockets, if not nil, is called if they could help. The costs must be symmetric.
	Pockets func() Pockets
	// toEnd, if not nil, is by stop what it adds to end an open route there. Only solveAsCycle reads it.
	toEnd []cost.Cost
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
	// settled is the cost of the parts of the route that are solved already. It counts towards the gap.
	settled cost.Cost
}

type method int

const (
	bySize method = iota
	bySmallSubsets
	bySubsets
	byCuts
	byAscentThenCuts
	// byCutsAlone has no local search, so it starts from a poor route and must find the best itself. It soon goes depth first.
	byCutsAlone
	// byRelaxing treats a problem with rules as too large for branch and cut.
	byRelaxing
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
	merged, unmerge := mergeShared(p)
	listener := options.Progress
	options.Progress = func(length, bound cost.Cost, visits func() []Visit) {
		if listener != nil {
			listener(length, bound, func() []Visit { return unmerge.visits(visits()) })
		}
	}
	return unmerge.route(solveMerged(ctx, &merged, options))
}

// closes reports whether a bound is within the gap of a cost.
func (o *Options) closes(length, bound cost.Cost) bool {
	return float64(length-bound) <= o.Gap*float64(length+o.settled)
}

// Past these, branch and cut is quicker than each dynamic program.
const (
	mostForSmallSubsets = 13
	mostSubsetWork      = 1e6
)

func solveMerged(ctx context.Context, p *Problem, options Options) Route {
	if len(p.Stops) == 0 {
		return Route{Cost: p.price(nil), Bound: p.price(nil)}
	}
	if !p.ruled() && (options.method == bySmallSubsets || options.method == bySize && len(p.Stops) <= mostForSmallSubsets) {
		if route, solved := solveSmall(p); solved {
			return route
		}
	}
	allowed := int64(mostSubsetWork)
	if options.method == bySubsets || len(p.Stops) == 1 {
		allowed = math.MaxInt64
	} else if options.method != bySize {
		allowed = 0
	}
	if route, solved := solveBySubsets(context.WithoutCancel(ctx), p, allowed); solved {
		return route
	}
	if p.ruled() {
		return solveWithRules(ctx, p, options)
	}
	if p.Pockets != nil {
		if route, solved := solveByPockets(ctx, p, options); solved {
			return route
		}
	}
	return solveAsCycle(ctx, p, options)
}

// places counts the places of all stops.
func (p *Problem) places() (count int) {
	for _, places := range p.Stops {
		count += len(places)
	}
	return count
}

// ruled reports whether there are before-rules or choices of place.
func (p *Problem) ruled() bool { return len(p.Before) > 0 || p.places() > len(p.Stops) }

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
