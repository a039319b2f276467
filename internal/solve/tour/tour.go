// Package tour chooses the sequence of stops from costs alone, and bounds the best possible. It knows no grid.
//
// A few stops go to dynamic programming (subset). More are reduced to one cheapest-cycle
// problem (tsp), on which local search (kopt) improves the route while 1-trees (onetree)
// and branch and cut (branchcut) raise the bound, until the two meet or time runs out.
// Before-rules and choices of place bring their own local search (rebuild) and cuts (rulecuts).
package tour

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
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
	// Direct promises that no detour through a place is cheaper than the direct way.
	Direct bool
	// Start and End are places, and may be the same.
	Start, End int
	// Stops lists the places from which each stop can be served. Stops may share places only
	// where no detour through a place is cheaper than the direct way, as on a map.
	Stops [][]int32
	// Before forms no cycle, and may have junctions.
	Before []precedence.Rule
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
	Gap float64
	// MostWork, if not 0, ends the search once it has done that much, in nanoseconds that are counted and never timed.
	MostWork int64
	Threads  int
	Seed     uint64
	// Certify keeps to the bounds for which there is evidence, and returns that. It takes [evidence.MostStops].
	Certify bool
	// Progress hears of each better cost or bound, one call at a time. Any goroutine may call visits, at any time.
	Progress func(length, bound cost.Cost, visits func() []Visit)
	// Interlude, if not nil, may borrow the leading goroutine. It is told of all the work done so far.
	Interlude func(spent int64)
	// settled is the cost of the parts of the route that are solved already. It counts towards the gap.
	settled cost.Cost
	// known, if not nil, is a route and a bound to start from. Only solveAsCycle reads it.
	known *Route
}

// Visit is a stop and the place from which it is served.
type Visit = subset.Visit

// Route is the best found, and a bound that no route is below.
type Route struct {
	Visits      []Visit
	Cost, Bound cost.Cost
	// Evidence is nil unless it was asked for and there is a bound.
	Evidence *Proof
}

// ConflictError proves that there is no route.
type ConflictError struct {
	// Stops cannot all be served, in any order that the rules allow.
	Stops []int32
}

func (e *ConflictError) Error() string { return fmt.Sprint("no route serves stops ", e.Stops) }

// Solve works until the route is proven within the gap or ctx ends. With no route, the error
// is a [ConflictError] or ctx's. A bound that the route refutes is a [cost.ContradictionError].
func Solve(ctx context.Context, p Problem, options Options) (Route, error) {
	options.Threads = max(options.Threads, 1)
	merged, unmerge := mergeShared(p)
	listener := options.Progress
	options.Progress = func(length, bound cost.Cost, visits func() []Visit) {
		if listener != nil && bound <= length {
			listener(length, bound, func() []Visit { return unmerge.visits(visits()) })
		}
	}
	route, err := solveMerged(ctx, &merged, options)
	if conflict, ok := errors.AsType[*ConflictError](err); ok {
		return Route{}, &ConflictError{unmerge.stopsOf(conflict.Stops)}
	}
	if err == nil {
		err = cost.CheckBound(route.Bound, route.Cost)
	}
	if err != nil {
		return Route{}, err
	}
	route.Visits = unmerge.visits(route.Visits)
	route.Evidence = evidence.Lift(route.Evidence, unmerge.stopOf, evidence.Alone)
	return route, nil
}

// closes reports whether a bound is within the gap of a cost.
func (o *Options) closes(length, bound cost.Cost) bool {
	return float64(length-bound) <= o.Gap*float64(length+o.settled)
}

// unfinished is the error of a search that has neither a route nor a conflict, which only ctx's end excuses.
func unfinished(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return cost.Contradiction("the search ended with no route and no reason")
}

func solveMerged(ctx context.Context, p *Problem, options Options) (Route, error) {
	limits := threshold.Of(ctx)
	if len(p.Stops) == 0 {
		return p.bySets(Route{Cost: p.price(nil), Bound: p.price(nil)}, &options), nil
	}
	if len(p.Stops) == 1 && len(p.Stops[0]) == 1 {
		only := []Visit{{Place: p.Stops[0][0]}}
		if length := p.price(only); length != cost.None {
			return p.bySets(Route{Visits: only, Cost: length, Bound: length}, &options), nil
		}
	}
	if !p.ruled() && len(p.Stops) <= min(limits.MostForSmallSubsets, subset.SmallStops) {
		if route, solved := solveSmall(p); solved {
			return p.bySets(route, &options), nil
		}
	}
	// The exact methods know no junctions.
	if len(p.Before) > 0 && len(p.Stops) <= max(limits.MostInRings, subset.MostStops) {
		p.Before = precedence.New(len(p.Stops), p.Before).Flattened()
	}
	allowed := limits.MostSubsetWork
	if len(p.Stops) == 1 {
		allowed = math.MaxInt64
	}
	if route, solved := solveBySubsets(context.WithoutCancel(ctx), p, allowed); solved {
		return p.bySets(route, &options), nil
	}
	switch {
	case p.ruled():
		return solveWithRules(ctx, p, options)
	case !p.Symmetric:
		return solveDirected(ctx, p, options)
	case p.Pockets != nil && !options.Certify:
		return solveByPockets(ctx, p, options)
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
		total = cost.Plus(total, p.Costs.Between(at, int(v.Place)))
		at = int(v.Place)
	}
	if p.End != Open {
		total = cost.Plus(total, p.Costs.Between(at, p.End))
	}
	return total
}
