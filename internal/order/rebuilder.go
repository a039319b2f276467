package order

import (
	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/order/rebuild"
	"github.com/gridtour/gridtour/internal/order/tour"
)

// rebuilder is the local search of a team whose problem has rules.
type rebuilder struct {
	*team
	search *rebuild.Search
	record *tour.Record
	credit int64
	// nextSubsets, if not 0, is the total work at which the dynamic program gets as much again.
	spent, nextSubsets int64
}

func (r *rebuilder) Improve(work int64) int64 {
	if _, length := r.search.Best(); length == cost.None || r.record.Length() < length {
		cycle, _, _ := r.record.Best()
		r.search.Load(r.ctx, r.routeOf(cycle))
	}
	done := r.search.Run(r.ctx, work)
	if route, length := r.search.Best(); length < r.record.Length() {
		r.offer(r.record, route)
	}
	return done
}

func (r *rebuilder) Stalled() bool { return r.search.Stalled() }

func (r *rebuilder) Rest(work int64) {
	const leastSlice = 200e3
	share := 1.0
	if r.Stalled() {
		share = 0.25
	}
	if r.credit += int64(share * float64(work)); r.credit > leastSlice {
		r.credit -= r.Improve(r.credit)
	}
	if r.spent += work; r.nextSubsets > 0 && r.spent > r.nextSubsets {
		r.nextSubsets *= 4
		if route, solved := solveBySubsets(r.ctx, r.Problem, 4*r.spent); solved {
			r.offer(r.record, route.Visits)
			r.record.Raise(route.Cost)
		}
	}
}

func (*rebuilder) Hint(func() []tour.Edge) {}
