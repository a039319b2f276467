package oracle

import (
	"math"
	"slices"
)

// Errand is a route problem over places of any kind.
type Errand[Place comparable] struct {
	Start Place
	// End is nil if the route may end anywhere.
	End    *Place
	Stops  [][]Place
	Before [][2]int32
	// Leg is the cost between two places, or +Inf.
	Leg func(from, to Place) float64
}

// Cheapest tries every next stop and place, remembering what it has tried. It returns +Inf if there is no route.
func (e Errand[Place]) Cheapest() float64 {
	type state struct {
		at     Place
		served uint64
	}
	known := map[state]float64{}
	var rest func(state) float64
	rest = func(s state) float64 {
		if s.served == 1<<len(e.Stops)-1 {
			return e.finish(s.at)
		}
		best, seen := known[s]
		if seen {
			return best
		}
		best = math.Inf(1)
		for stop, places := range e.Stops {
			if e.ready(stop, func(other int) bool { return s.served>>other&1 != 0 }) {
				for _, place := range places {
					best = min(best, e.Leg(s.at, place)+rest(state{place, s.served | 1<<stop}))
				}
			}
		}
		known[s] = best
		return best
	}
	return rest(state{at: e.Start})
}

// Price walks a route, and returns NaN unless it serves each stop once, from one of its places and within the rules.
func (e Errand[Place]) Price(stops []int, places []Place) (total float64) {
	served, at := make([]bool, len(e.Stops)), e.Start
	for i, stop := range stops {
		if !e.ready(stop, func(other int) bool { return served[other] }) || !slices.Contains(e.Stops[stop], places[i]) {
			return math.NaN()
		}
		served[stop], total, at = true, total+e.Leg(at, places[i]), places[i]
	}
	if slices.Contains(served, false) {
		return math.NaN()
	}
	return total + e.finish(at)
}

func (e Errand[Place]) ready(stop int, served func(int) bool) bool {
	return !served(stop) && !slices.ContainsFunc(e.Before, func(rule [2]int32) bool {
		return int(rule[1]) == stop && !served(int(rule[0]))
	})
}

func (e Errand[Place]) finish(at Place) float64 {
	if e.End == nil {
		return 0
	}
	return e.Leg(at, *e.End)
}
