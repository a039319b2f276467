package bound

import (
	"context"
	"errors"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/polled"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/solve/tour"
)

// boundByTour drops all limits and the optional stops. If there is one vehicle, or all return to one start, the
// routes then join into one that costs no more.
func (m *model) boundByTour(ctx context.Context) error {
	const leastWork, workPerStop = 2e8, 3e5
	if m.Shortcuts || m.leastTrips == 0 {
		return nil
	}
	first := m.Vehicles[0]
	elsewhere := func(v vrp.Vehicle) bool { return v.Start != first.Start || v.End != first.Start }
	if !m.alone() && slices.ContainsFunc(m.Vehicles, elsewhere) {
		return nil
	}
	relaxed := tour.Problem{Costs: m.Costs, Symmetric: m.Symmetric, Start: int(first.Start), End: int(first.End)}
	if first.End == vrp.Open {
		relaxed.End = tour.Open
	}
	var kept []int
	for stop := range m.hub {
		var places []int32
		for s := m.firstStation[stop]; s < m.firstStation[stop+1]; s++ {
			if cost.Plus(m.leg(m.start(0), s), m.leg(s, m.end(0))) != cost.None {
				places = append(places, m.stations[s].place)
			}
		}
		if m.required(stop) {
			kept, relaxed.Stops = append(kept, int(stop)), append(relaxed.Stops, places)
		}
	}
	relaxed.Before = m.Rules.Among(kept)
	ctx, cancel := polled.WithCancel(ctx)
	defer cancel()
	fixed, charged := m.leastFixedCost(), int64(0)
	route, err := tour.Solve(ctx, relaxed, tour.Options{
		MostWork: leastWork + workPerStop*int64(len(kept)),
		Progress: func(_, bound cost.Cost, _ func() []tour.Visit) { m.Raise(fixed + bound) },
		Interlude: func(spent int64) {
			if !m.Spend(spent - charged) {
				cancel()
			}
			charged = spent
		},
	})
	if _, conflict := errors.AsType[*tour.ConflictError](err); conflict {
		m.Raise(m.goal.Cutoff())
		return nil
	} else if polled.Ended(err) {
		return nil
	} else if err != nil {
		return err
	}
	plan := vrp.Plan{{}}
	for _, visit := range route.Visits {
		plan[0].Calls = append(plan[0].Calls, vrp.Call{Node: int32(kept[visit.Stop]), Place: visit.Place})
	}
	m.offerIfLegal(plan)
	m.Raise(fixed + route.Bound)
	return nil
}
