package tour

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/insertion"
	"github.com/gridtour/gridtour/internal/solve/tour/rebuild"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// rebuilder is the local search of a team whose problem has rules.
type rebuilder struct {
	*team
	search    *rebuild.Search
	incumbent *tsp.Incumbent
	inserter  *insertion.Search // may be nil
	meeter    meeter
	credit    int64
	// nextSubsets, if not 0, is the total work at which the dynamic program gets as much again.
	spent, nextSubsets int64
}

func (r *rebuilder) Improve(work int64) int64 {
	if _, length := r.search.Best(); length == cost.None || r.incumbent.Length() < length {
		cycle, _, _ := r.incumbent.Best()
		r.search.Load(r.ctx, r.routeOf(cycle))
	}
	done := r.search.Run(r.ctx, work)
	if route, length := r.search.Best(); length < r.incumbent.Length() {
		r.offer(r.incumbent, route)
	}
	return done
}

func (r *rebuilder) Stalled() bool { return r.search.Stalled() }

func (r *rebuilder) Rest(work int64) {
	const leastSlice, long = 200e3, 1.5e9
	share := 1.0
	if r.Stalled() && r.spent > long {
		share = 0.05
	} else if r.Stalled() {
		share = 0.25
	}
	r.credit += int64(share * float64(work+r.meeter.share(work)/2))
	if r.credit > leastSlice {
		r.credit -= r.Improve(r.credit)
	}
	if r.inserter != nil {
		r.inserter.Share(r.ctx, work)
	}
	r.spent += work
	if r.nextSubsets > 0 && r.spent > r.nextSubsets {
		r.nextSubsets *= 4
		if route, solved := solveBySubsets(r.ctx, r.Problem, 4*r.spent); solved {
			r.offer(r.incumbent, route.Visits)
			r.raise(r.bySets(route, &r.options))
		}
	}
}

func (*rebuilder) Hint(func() []tsp.Edge) {}
