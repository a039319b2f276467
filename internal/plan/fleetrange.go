package plan

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// effort is the least cost and the least time of some ways, which need not be those of one way.
type effort struct {
	cost cost.Cost
	time vrp.Time
}

var noWay = effort{cost.None, vrp.Unlimited}

func (e effort) least(other effort) effort {
	return effort{min(e.cost, other.cost), min(e.time, other.time)}
}

func (e effort) plus(leg cost.Cost, pace, service vrp.Time) effort {
	return effort{e.cost + leg, e.time + vrp.Time(leg)*pace + service}
}

// charger is a place at which the range is full, with the effort between it and a vehicle's start or end.
type charger struct {
	place int32
	effort
}

// chargers are those that a vehicle can come to, and those from which it can go on to its end.
type chargers struct{ sources, sinks []charger }

// hops returns a place and the depots that hops within the range join to it. Their efforts include their service.
func (r *refuter) hops(v *vrp.Vehicle, first int32, backward bool) []charger {
	all, queued := []charger{{place: first}}, make([]bool, 1+len(r.Depots))
	for _, depot := range r.Depots {
		all = append(all, charger{depot.Place, noWay})
	}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		from := all[queue[0]]
		queued[queue[0]] = false
		for d, depot := range r.Depots {
			leg, to := r.Between(int(from.place), int(depot.Place)), &all[1+d]
			if backward {
				leg = r.Between(int(depot.Place), int(from.place))
			}
			if leg > v.Range {
				continue
			}
			better := to.least(from.plus(leg, v.Pace, depot.Service))
			if better != to.effort && !queued[1+d] {
				queue, queued[1+d] = append(queue, 1+d), true
			}
			to.effort = better
		}
	}
	return slices.DeleteFunc(all, func(c charger) bool { return c.effort == noWay })
}

// through returns the efforts before and after a place, over the hops from a source to a sink that may pass it.
func (r *refuter) through(v *vrp.Vehicle, c *chargers, place int32) (before, after effort) {
	nearestSource, nearestSink := cost.None, cost.None
	for _, source := range c.sources {
		nearestSource = min(nearestSource, r.Between(int(source.place), int(place)))
	}
	before, after = noWay, noWay
	if v.End == vrp.Open {
		nearestSink, after = 0, effort{}
	}
	for _, sink := range c.sinks {
		if leg := r.Between(int(place), int(sink.place)); cost.Plus(nearestSource, leg) <= v.Range {
			nearestSink, after = min(nearestSink, leg), after.least(sink.plus(leg, v.Pace, 0))
		}
	}
	for _, source := range c.sources {
		if leg := r.Between(int(source.place), int(place)); cost.Plus(leg, nearestSink) <= v.Range {
			before = before.least(source.plus(leg, v.Pace, 0))
		}
	}
	return before, after
}

// outOfRange tests each stop alone against the range, and against the limits that the calls at depots then break.
func (r *refuter) outOfRange(vehicle int, stops []int32) Breach {
	v := &r.Vehicles[vehicle]
	if r.chargers[vehicle] == nil {
		r.chargers[vehicle] = &chargers{sources: r.hops(v, v.Start, false)}
		if v.End != vrp.Open {
			r.chargers[vehicle].sinks = r.hops(v, v.End, true)
		}
	}
	if len(stops) == 0 {
		atStart := vrp.Stop{Places: []int32{v.Start}, Window: vrp.Window{Closes: vrp.Unlimited}}
		return Breach{Limits: r.brokenByCharging(vehicle, &atStart)}
	}
	for _, stop := range stops {
		if broken := r.brokenByCharging(vehicle, &r.Stops[stop]); broken != 0 {
			return Breach{Limits: broken}
		}
	}
	return Breach{}
}

// brokenByCharging returns the range and whatever else some place of a stop breaks, or 0 if one breaks nothing.
func (r *refuter) brokenByCharging(vehicle int, stop *vrp.Stop) Limit {
	v, broken := &r.Vehicles[vehicle], Range
	for _, place := range stop.Places {
		before, after := r.through(v, r.chargers[vehicle], place)
		switch arrival := v.Window.Opens + before.time; {
		case before == noWay:
		case arrival > stop.Window.Closes:
			broken |= StopWindow
		case before.cost+after.cost > v.MaxCost:
			broken |= MaxCost
		case max(arrival, stop.Window.Opens)+stop.Service+after.time > v.Window.Closes:
			broken |= VehicleWindow
		default:
			return 0
		}
	}
	return broken
}
