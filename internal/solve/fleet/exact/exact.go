// Package exact solves small vehicle routing problems under every rule, by dynamic programming: first each
// vehicle's best route through each set of stops, and then the best way to share the stops out.
package exact

import (
	"context"
	"errors"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

const (
	// MostStops is the most that are ever tried.
	MostStops = 16
	// mostCells bounds the entries of each table, and so the memory.
	mostCells = 1 << 22
)

// ErrGaveUp says that the problem takes more work or memory than was allowed.
var ErrGaveUp = errors.New("too large for dynamic programming")

// set has a bit for each stop.
type set = uint32

// Solve returns an optimal plan and its worth, which is cost.None if there is no plan. The error is
// [ErrGaveUp] or ctx's. Work is in about nanoseconds, counted and never timed.
func Solve(ctx context.Context, p *vrp.Problem, mostWork int64) (vrp.Plan, cost.Cost, error) {
	n := len(p.Stops)
	if n > MostStops || max(p.Kinds, len(p.Vehicles))<<n > mostCells {
		return nil, cost.None, ErrGaveUp
	}
	work := &meter{ctx: ctx, left: mostWork}
	if !work.spend(int64(4+p.Kinds) << n) {
		return nil, cost.None, work.err
	}
	sets := newSets(p)
	routes := make([]*routes, len(p.Vehicles))
	for vehicle := range routes {
		routes[vehicle] = bestRoutes(sets, int32(vehicle), work)
		if work.err != nil {
			return nil, cost.None, work.err
		}
	}
	plan, worth := share(sets, routes, work)
	return plan, worth, work.err
}

// meter counts work and memory, and polls the context. Once err is set, all results are void.
type meter struct {
	ctx            context.Context
	left, unpolled int64
	cells          int
	err            error
}

func (m *meter) spend(work int64) bool {
	const pollEvery = 1 << 19
	m.left -= work
	m.unpolled += work
	if m.err == nil && m.unpolled > pollEvery {
		m.unpolled, m.err = 0, m.ctx.Err()
	}
	if m.err == nil && (m.left < 0 || m.cells > mostCells) {
		m.err = ErrGaveUp
	}
	return m.err == nil
}
