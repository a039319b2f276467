package exact

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// turn records what one more vehicle serves in the best way to serve each set.
type turn struct {
	routes *routes
	taken  []set
	// forced says that the vehicle has a route even if it takes nothing.
	forced bool
}

// share adds the vehicles one at a time, keeping the least worth at which those so far serve each set of stops.
func share(s *sets, byVehicle []*routes, work *meter) (plan vrp.Plan, worth cost.Cost) {
	worths := slices.Repeat([]cost.Cost{cost.None}, int(s.all)+1)
	worths[0] = 0
	var turns []turn
	for _, r := range byVehicle {
		for used := range min(r.v.Count, len(s.Stops)+1) {
			t := turn{r, make([]set, len(worths)), r.v.Always && used == 0}
			next := t.take(worths, work)
			if work.err != nil {
				return nil, cost.None
			}
			if !t.forced && slices.Equal(next, worths) {
				break
			}
			worths, turns = next, append(turns, t)
		}
	}
	worth = cost.None
	var best set
	for served, w := range worths {
		for stop := 0; stop < len(s.Stops) && w != cost.None; stop++ {
			if served>>stop&1 == 0 {
				w = cost.Plus(w, s.Stops[stop].Penalty)
			}
		}
		if w < worth {
			best, worth = set(served), w
		}
	}
	if worth == cost.None {
		return nil, worth
	}
	for _, t := range slices.Backward(turns) {
		if taken := t.taken[best]; taken != 0 || t.forced {
			plan, best = append(plan, t.routes.route(taken)), best&^taken
		}
	}
	slices.Reverse(plan)
	return plan, worth
}

// take returns the worths with one more vehicle.
func (t *turn) take(worths []cost.Cost, work *meter) []cost.Cost {
	r, next := t.routes, slices.Clone(worths)
	if t.forced {
		next = slices.Repeat([]cost.Cost{cost.None}, len(worths))
	}
	work.cells += len(worths) / 8
	for served, worth := range worths {
		if worth == cost.None {
			continue
		}
		free, tried := r.all&^set(served)&^r.ordered[served], int64(0)
		for taken := free; ; taken = (taken - 1) & free {
			tried++
			if own := r.worth[taken]; own != cost.None && (taken != 0 || t.forced) {
				sum := worth + own
				if r.Objective == vrp.Longest {
					sum = max(worth, own)
				}
				if both := set(served) | taken; sum < next[both] {
					next[both], t.taken[both] = sum, taken
				}
			}
			if taken == 0 {
				break
			}
		}
		if !work.spend(2 * tried) {
			break
		}
	}
	return next
}
