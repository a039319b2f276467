package cover

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// Plan is routes that together cover enough.
type Plan struct {
	Routes    []Route
	Objective float64
}

// Route is one vehicle's.
type Route struct {
	Vehicle int
	Path    []grid.Cell
	Calls   []Call
	Cost    cost.Cost
	Finish  float64
}

// Call is one at a depot, which begins at a time.
type Call struct {
	Depot, Step int
	Time        float64
}

// timeNoise is the share of a time that binary fractions may add to it.
const timeNoise = 1e-15

// splitting cuts one path into trips: route first, cluster second (Beasley 1983).
type splitting struct {
	*Crew
	path    []grid.Cell
	running []cost.Cost
	// needed lists the steps of the path that cover enough without the others.
	needed []int
}

// trip goes from a hub along the path between two of the needed steps, and on to a hub or NoEnd.
type trip struct{ launch, first, last, landing int }

// stint is all of a vehicle's trips.
type stint struct {
	vehicle int
	trips   []trip
	used    usage
}

// Share gives the vehicles one stretch of a path after another. A vehicle leaves its stretch to charge, and resumes
// it. The plan is nil if the limits were not met, or ctx ends. An error is a [cost.ContradictionError].
func (c *Crew) Share(ctx context.Context, path []grid.Cell) (*Plan, error) {
	const closeEnough = 1e-4
	s := &splitting{Crew: c, path: path, running: c.floor.Running(path)}
	for step, idle := range c.floor.idle(ctx, path) {
		if !idle && c.floor.touches(c.floor.spot(path[step])) {
			s.needed = append(s.needed, step)
		}
	}
	stints, finish := s.assign(ctx, math.Inf(1))
	if stints == nil {
		return nil, nil
	}
	leaves := c.Vehicles[stints[0].vehicle].Leaves
	early, near := 0.0, max(closeEnough*(finish-leaves)/float64(len(c.Vehicles)), 1e-12*finish)
	for c.Longest && len(c.Vehicles) > 1 && finish-early > near && ctx.Err() == nil {
		deadline := (early + finish) / 2
		if sooner, at := s.assign(ctx, deadline); sooner != nil {
			stints, finish = sooner, at
		} else {
			early = deadline
		}
	}
	return s.draw(stints)
}

// assign returns nil, or stints that finish by a deadline and when they do. Each goes to the vehicle that wastes least.
func (s *splitting) assign(ctx context.Context, deadline float64) (stints []stint, finish float64) {
	busy := make([]bool, len(s.Vehicles))
	for first := 0; first < len(s.needed); {
		best, least, tried := stint{}, math.Inf(1), map[Vehicle]bool{}
		for i, v := range s.Vehicles {
			if busy[i] || tried[v] || ctx.Err() != nil {
				continue
			}
			tried[v] = true
			one := s.drive(v, first, min(deadline, v.Closes*(1+timeNoise)))
			if one.trips == nil {
				continue
			}
			spent := float64(one.used.cost)
			if !s.Longest {
				spent += v.FixedCost / s.UnitLength
			}
			if waste := spent / float64(s.along(first, one.last())+s.floor.unit); waste < least {
				best, least, best.vehicle = one, waste, i
			}
		}
		if best.trips == nil {
			return nil, 0
		}
		stints, busy[best.vehicle], first = append(stints, best), true, best.last()+1
		finish = max(finish, s.Vehicles[best.vehicle].finish(best.used))
	}
	return stints, finish
}

func (s stint) last() int { return s.trips[len(s.trips)-1].last }

func (v Vehicle) finish(u usage) float64 { return v.Leaves + float64(u.cost)*v.Pace + u.pause }

func (s *splitting) along(first, last int) cost.Cost {
	return s.running[s.needed[last]] - s.running[s.needed[first]]
}

func (s *splitting) lead(hub, to int) cost.Cost {
	return s.outward[hub].cost(s.path[s.needed[to]]) + 2*s.swerve
}

func (s *splitting) back(from, hub int) cost.Cost {
	if hub == NoEnd {
		return 0
	}
	return s.homeward[hub].cost(s.path[s.needed[from]]) + s.swerve
}

// driver is a vehicle that stands at a hub, fully charged.
type driver struct {
	*splitting
	Vehicle
	deadline float64
	ways     [][]relay
	at       int
	used     usage
}

// landing is a way to end a trip, and what is used up by then.
type landing struct {
	trip
	used usage
}

// drive takes a vehicle as far along the needed steps as it can go. It has no trips if that is nowhere.
func (s *splitting) drive(v Vehicle, first int, deadline float64) (best stint) {
	d := &driver{splitting: s, Vehicle: v, deadline: deadline, ways: s.relay(v.Range), at: v.Start}
	var trips []trip
	farthest, before := landing{trip: trip{last: -1}}, 0
	for first < len(s.needed) {
		ending, calls := d.landings(first)
		if ending.last > farthest.last {
			farthest, before = ending, len(trips)
		}
		if calls == nil || farthest.last == len(s.needed)-1 {
			break
		}
		call := d.choose(calls)
		trips, d.at, d.used, first = append(trips, call.trip), call.landing, call.used, call.last+1
	}
	if farthest.last >= 0 {
		trips = append(trips[:before], farthest.trip)
		best.trips, best.used = trips, farthest.used
	}
	return best
}

func (d *driver) fits(u usage) bool { return u.cost <= d.MaxCost && d.finish(u) <= d.deadline }

// home adds the way from a depot to the vehicle's end.
func (d *driver) home(u usage, depot int) usage {
	if d.End == NoEnd {
		return u
	}
	return u.plus(d.ways[depot][d.End].cost, d.ways[depot][d.End].pause)
}

// launch returns the hub from which it is cheapest to begin a trip, and what is used up by then.
func (d *driver) launch(first int) (hub int, used usage) {
	back := d.back(first, d.End)
	for depot := range d.Services {
		if d.home(usage{}, depot).cost != cost.None {
			back = min(back, d.back(first, depot))
		}
	}
	hub, used = d.at, d.used
	least := cost.None
	if lead := d.lead(hub, first); lead+back <= d.Range {
		least = lead
	}
	for depot, service := range d.Services {
		way, lead := d.ways[d.at][depot], d.lead(depot, first)
		if total := cost.Plus(way.cost, lead); total < least && lead+back <= d.Range {
			hub, used, least = depot, d.used.plus(way.cost, way.pause+service), total
		}
	}
	return hub, used
}

// landings returns the farthest end of a trip with which the vehicle can finish, whose last is -1 if there is none.
// It also lists the ends at depots from which it could.
func (d *driver) landings(first int) (ending landing, calls []landing) {
	launch, before := d.launch(first)
	ending.last = -1
	for last, lead := first, d.lead(launch, first); last < len(d.needed); last++ {
		driven := lead + d.along(first, last)
		if driven > d.Range || !d.fits(before.plus(driven, 0)) {
			break
		}
		call := landing{used: usage{cost: cost.None}}
		for depot := 0; depot < len(d.Services) && d.Range < cost.Limit; depot++ {
			whole := driven + d.back(last, depot)
			used := before.plus(whole, d.Services[depot])
			if whole <= d.Range && used.cost < call.used.cost && d.fits(d.home(used, depot)) {
				call = landing{trip{launch, first, last, depot}, used}
			}
		}
		if call.used.cost != cost.None {
			calls, ending = append(calls, call), landing{call.trip, d.home(call.used, call.landing)}
		}
		if whole := driven + d.back(last, d.End); whole <= d.Range && d.fits(before.plus(whole, 0)) {
			ending = landing{trip{launch, first, last, d.End}, before.plus(whole, 0)}
		}
	}
	return ending, calls
}

// choose gives up some of a trip's length where that makes the way to the depot and back much shorter.
func (d *driver) choose(calls []landing) (best landing) {
	least := math.Inf(1)
	for _, call := range calls[len(calls)*3/4:] {
		detour := float64(d.lead(call.launch, call.first) + 2*d.back(call.last, call.landing))
		if d.Longest {
			detour += d.Services[call.landing] / d.Pace
		}
		if waste := detour / float64(d.along(call.first, call.last)+1); waste <= least {
			best, least = call, waste
		}
	}
	return best
}

// draw walks the stints, and audits the plan.
func (s *splitting) draw(stints []stint) (*Plan, error) {
	plan, paths := new(Plan), [][]grid.Cell{}
	for _, one := range stints {
		v, route := s.Vehicles[one.vehicle], s.walk(one)
		if !s.price(&route) {
			return nil, cost.Contradiction("a route that covers a floor breaks its vehicle's limits")
		}
		if s.Longest {
			plan.Objective = max(plan.Objective, route.Finish)
		} else {
			plan.Objective += float64(route.Cost)*s.UnitLength + v.FixedCost
		}
		plan.Routes, paths = append(plan.Routes, route), append(paths, route.Path)
	}
	if _, enough := s.floor.Covered(paths...); !enough {
		return nil, cost.Contradiction("routes that share a floor do not cover enough of it")
	}
	return plan, nil
}

func (s *splitting) walk(one stint) Route {
	v := s.Vehicles[one.vehicle]
	route, at := Route{Vehicle: one.vehicle, Path: []grid.Cell{s.Hubs[v.Start][0]}}, v.Start
	leave := func(to grid.Cell) {
		way := s.outward[at].way(to)
		slices.Reverse(way)
		route.Path = append(route.Path, way[1:]...)
	}
	arrive := func(hub int) {
		if at = hub; hub < len(s.Services) {
			route.Calls = append(route.Calls, Call{Depot: hub, Step: len(route.Path) - 1})
		}
	}
	relayTo := func(hub int) {
		for at != hub {
			next := s.relay(v.Range)[at][hub].next
			leave(s.Hubs[next][0])
			arrive(next)
		}
	}
	for _, t := range one.trips {
		relayTo(t.launch)
		first, last := s.needed[t.first], s.needed[t.last]
		leave(s.path[first])
		route.Path = append(route.Path, s.path[first+1:last+1]...)
		if t.landing != NoEnd {
			route.Path = append(route.Path, s.homeward[t.landing].way(s.path[last])[1:]...)
			arrive(t.landing)
		}
	}
	if v.End != NoEnd {
		relayTo(v.End)
	}
	return route
}

// price sets a route's cost and times, and reports whether it keeps its vehicle's limits.
func (c *Crew) price(route *Route) (legal bool) {
	v, running := c.Vehicles[route.Vehicle], c.floor.Running(route.Path)
	route.Cost, legal = running[len(running)-1], true
	var used usage
	for i := range route.Calls {
		call := &route.Calls[i]
		legal = legal && running[call.Step]-used.cost <= v.Range
		used.cost = running[call.Step]
		call.Time = v.finish(used)
		used.pause += c.Services[call.Depot]
	}
	route.Finish = v.finish(usage{route.Cost, used.pause})
	return legal && route.Cost-used.cost <= v.Range && route.Cost <= v.MaxCost &&
		route.Finish <= v.Closes*(1+1000*timeNoise)
}
