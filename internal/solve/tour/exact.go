package tour

import (
	"context"
	"sync"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/subset"
)

var smallSolvers sync.Pool

// solveSmall takes a problem with no rules. It returns false unless there is a route whose cost fits the vector lanes.
func solveSmall(p *Problem) (Route, bool) {
	m, stored := p.Costs.(*cost.Matrix)
	if !stored {
		return Route{}, false
	}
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

// solveBySubsets returns false if there is no route, ctx ends, or it would take more than the allowed work, in
// about nanoseconds.
func solveBySubsets(ctx context.Context, p *Problem, allowed int64) (Route, bool) {
	const mostEntries = 40 << 20
	m, stored := p.Costs.(*cost.Matrix)
	if !stored || len(p.Stops) > subset.MostStops {
		return Route{}, false
	}
	places := int64(p.places())
	most := min(allowed/(places*places/4+8*places), mostEntries/places)
	if len(p.Before) == 0 && most>>len(p.Stops) == 0 {
		return Route{}, false
	}
	needs := make([]uint64, len(p.Stops))
	for _, rule := range p.Before {
		needs[rule[1]] |= 1 << rule[0]
	}
	plan := subset.NewPlan(needs, int(most))
	if plan == nil {
		return Route{}, false
	}
	visits, total := plan.Solve(ctx, m, p.Start, p.End, p.Stops)
	return Route{Visits: visits, Cost: total, Bound: total}, total != cost.None
}
