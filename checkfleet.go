package gridtour

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/verify/logbook"
)

// fleetChecker checks a result with loads, time or vehicles. One with no objective claims no times.
type fleetChecker struct {
	*checker
	laid  *fleetLayout
	stops []logbook.Stop
	// served says, by stop, on which route it is and where.
	served []serving
	// sums are what the routes and the penalties add up to.
	sums struct {
		cost, fixedCosts, penalties, finish float64
		steps, turns                        int
	}
}

// serving counts from 1, so the zero value is on no route.
type serving struct{ route, rank, stop int }

func (c *checker) fleet() error {
	laid, err := c.layFleet(context.Background(), c.reach)
	if err != nil {
		return err
	}
	f := &fleetChecker{checker: c, laid: laid, served: make([]serving, len(c.Stops))}
	for i := range c.Stops {
		s := &c.Stops[i]
		window := orElse(s.Window, always())
		f.stops = append(f.stops, logbook.Stop{Opens: window.Opens, Closes: window.Closes, Service: s.Service, Load: s.Load})
	}
	for i, pair := range c.roster.shipped {
		from, to := &f.stops[pair[0]], &f.stops[pair[1]]
		from.Sent = append(from.Sent, c.Shipments[i].Load)
		to.Received = append(to.Received, c.Shipments[i].Load)
	}
	return inTurn(c.shape, f.routes, f.leftOut, f.shipments, f.ties, f.objective, c.coverage)
}

func (f *fleetChecker) routes() error {
	r := f.result
	if f.roster.lone {
		return f.route(1, &Route{
			Cost: r.Cost, Steps: r.Steps, Turns: r.Turns, Finish: r.Finish,
			Visits: r.Visits, Path: r.Path, Waypoints: r.Waypoints,
		})
	}
	used := make([]bool, len(f.roster.members))
	for i := range r.Routes {
		route := &r.Routes[i]
		if route.Vehicle < 0 || route.Vehicle >= len(used) {
			return faultError("routes[%d] is for vehicle index %d, but the problem has %d vehicles", i, route.Vehicle, len(used))
		}
		switch name := f.roster.members[route.Vehicle].name; {
		case route.Name != name:
			return faultError("routes[%d] names its vehicle %q, but vehicle index %d is %q", i, route.Name, route.Vehicle, name)
		case used[route.Vehicle]:
			return faultError("vehicle %q has two routes", name)
		case f.Cover == nil && !slices.ContainsFunc(route.Visits, func(v Visit) bool { return v.Depot == nil }):
			return faultError("vehicle %q has a route, but serves no stop", name)
		}
		used[route.Vehicle] = true
		if err := f.route(i+1, route); err != nil {
			return faultError("vehicle %q: %v", route.Name, err)
		}
	}
	return nil
}

// route checks the path as that of a result of its own, and then keeps the vehicle's log.
func (f *fleetChecker) route(number int, route *Route) error {
	one := &checker{layout: f.layout, referee: f.referee, result: &Result{
		Cost: route.Cost, Steps: route.Steps, Turns: route.Turns,
		Visits: route.Visits, Path: route.Path, Waypoints: route.Waypoints,
	}}
	b := f.laid.bases[f.laid.baseOf[route.Vehicle]]
	if err := one.beginsAt(route.Path, f.wanted(site.Location{Cells: b.starts.cells}, b.start)); err != nil {
		return err
	}
	var ends []grid.Cell
	if b.returns {
		ends = route.Path[:1]
	} else if b.hasEnd {
		ends = f.wanted(site.Location{Cells: b.ends.cells}, b.end)
	}
	return inTurn(one.walk, func() error { return f.calls(one, number, route.Vehicle) },
		func() error { return one.endsAt(ends) }, one.totals, one.waypoints, func() error { return f.log(one, route) })
}

func (f *fleetChecker) calls(one *checker, number, member int) error {
	for i := range one.result.Visits {
		v, what := &one.result.Visits[i], "stop"
		if v.Depot != nil && *v.Depot >= 0 && *v.Depot < len(f.Depots) {
			what = "depot"
		} else if err := f.knownStop(i, v); err != nil {
			return err
		} else if f.served[v.Stop].route != 0 {
			return faultError("stop %q is served twice", v.Name)
		} else if !f.roster.allows(v.Stop, member) {
			return faultError("stop %q is only for other vehicles", v.Name)
		} else {
			f.served[v.Stop] = serving{number, i + 1, v.Stop}
		}
		if err := one.visit(i, what, f.laid.targets[f.laid.targetOf(v)].cells); err != nil {
			return err
		}
	}
	return nil
}

func (f *fleetChecker) log(one *checker, route *Route) error {
	m, timed := &f.roster.members[route.Vehicle], f.result.Objective != nil
	log := logbook.New(logbook.Vehicle{
		Capacity: m.capacity, Range: m.reach, MaxCost: m.maxCost,
		Leaves: m.window.Opens, FinishesBy: m.window.Closes, Speed: m.speed,
	})
	for _, v := range route.Visits {
		var what, name, objection string
		if v.Depot != nil {
			what, name = "depot", f.depotName(*v.Depot)
			objection = log.Call(one.running[v.Step], f.Depots[*v.Depot].Service)
		} else {
			what, name = "stop", v.Name
			objection = log.Serve(one.running[v.Step], f.stops[v.Stop])
		}
		switch {
		case objection != "":
			return faultError("at %s %q, %s", what, name, objection)
		case timed && !logbook.Agrees(v.Time, log.Began):
			return faultError("the time at %s %q is given as %v, but the service begins at %.9g", what, name, v.Time, log.Began)
		case v.Load != nil && f.roster.kinds > 0 && !slices.EqualFunc(*v.Load, log.Aboard(), logbook.Agrees):
			return faultError("the load after %s %q is given as %v, but it is %.9g", what, name, *v.Load, log.Aboard())
		}
	}
	total := one.running[len(one.running)-1]
	if objection := log.Finish(total); objection != "" {
		return faultError("at the finish, %s", objection)
	} else if timed && !logbook.Agrees(route.Finish, log.Now) {
		return faultError("the finish is given as %v, but it is at %.9g", route.Finish, log.Now)
	}
	f.sums.cost += total
	f.sums.fixedCosts += m.fixedCost
	f.sums.steps += route.Steps
	f.sums.turns += route.Turns
	f.sums.finish = max(f.sums.finish, log.Now)
	return nil
}

func (f *fleetChecker) leftOut() error {
	listed, beyond := make([]bool, len(f.Stops)), f.laid.outOfReach()
	for i, skip := range f.result.Skipped {
		if skip.Stop < 0 || skip.Stop >= len(f.Stops) {
			return faultError("skipped[%d] is for stop index %d, but the problem has %d stops", i, skip.Stop, len(f.Stops))
		}
		listed[skip.Stop] = true
	}
	for stop, s := range f.served {
		switch name, penalty := f.stopName(stop), f.Stops[stop].Penalty; {
		case s.route != 0 && listed[stop]:
			return faultError("stop %q is both served and skipped", name)
		case s.route != 0:
		case !listed[stop]:
			return faultError("stop %q is not served", name)
		case penalty != nil:
			f.sums.penalties += *penalty
		case !f.SkipUnreachable:
			return faultError("stop %q is skipped, but it has no penalty and the problem does not set skip_unreachable", name)
		case beyond[stop] == "":
			return faultError("stop %q is skipped, but it can be reached", name)
		}
	}
	return nil
}

func (f *fleetChecker) shipments() error {
	for i, pair := range f.roster.shipped {
		if f.served[pair[0]].route != f.served[pair[1]].route {
			return faultError("stops %q and %q are a shipment, so one vehicle must serve both, or neither is served",
				f.Shipments[i].From, f.Shipments[i].To)
		}
	}
	return nil
}

// ties carries, through the stops that are left out, the latest served predecessor and one on another route.
func (f *fleetChecker) ties() error {
	rules := precedence.New(len(f.Stops), f.before)
	sorted, _ := rules.Sorted()
	latest, stranger := make([]serving, len(f.Stops)), make([]serving, len(f.Stops))
	for _, stop := range sorted {
		if own := f.served[stop]; own.route != 0 {
			for _, earlier := range [2]serving{latest[stop], stranger[stop]} {
				if earlier.route != 0 && (earlier.route != own.route || earlier.rank > own.rank) {
					return faultError("stop %q must be served before stop %q, by the same vehicle",
						f.stopName(earlier.stop), f.stopName(own.stop))
				}
			}
			latest[stop] = own
		}
		for _, later := range rules.Later[stop] {
			for _, earlier := range [2]serving{latest[stop], stranger[stop]} {
				switch known := latest[later]; {
				case earlier.route == 0:
				case known.route != 0 && known.route != earlier.route:
					stranger[later] = earlier
				case earlier.rank > known.rank:
					latest[later] = earlier
				}
			}
		}
	}
	return nil
}

func (f *fleetChecker) objective() error {
	r, sums := f.result, f.sums
	walked := sums.cost + sums.fixedCosts + sums.penalties
	if f.Objective == Longest {
		walked = sums.finish + sums.penalties
	}
	switch given := orElse(r.Objective, r.Cost); {
	case !agree(r.Cost, sums.cost):
		return faultError("the cost is given as %v, but the routes cost %.9g", r.Cost, sums.cost)
	case r.Steps != sums.steps || r.Turns != sums.turns:
		return faultError("steps and turns are given as %d and %d, but the routes have %d and %d",
			r.Steps, r.Turns, sums.steps, sums.turns)
	case r.Finish != 0 && !logbook.Agrees(r.Finish, sums.finish):
		return faultError("the finish is given as %v, but the last route finishes at %.9g", r.Finish, sums.finish)
	case !logbook.Agrees(given, walked):
		return faultError("the objective is given as %v, but it is %.9g", given, walked)
	case walked < 1:
		// Small objectives are right to a millionth, and no more.
		return f.bound("objective", given, given)
	default:
		return f.bound("objective", given, walked)
	}
}
