package bound

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/solve/partition"
)

// stopSet has a bit for each stop. Routes are listed only where it has enough.
type stopSet [4]uint64

func (s *stopSet) has(stop int32) bool { return s[stop/64]>>(stop%64)&1 != 0 }

func (s *stopSet) add(stop int32) { s[stop/64] |= 1 << (stop % 64) }

func (s *stopSet) addAll(o *stopSet) {
	for i := range s {
		s[i] |= o[i]
	}
}

func (s *stopSet) meets(o *stopSet) bool { return s[0]&o[0]|s[1]&o[1]|s[2]&o[2]|s[3]&o[3] != 0 }

func (s *stopSet) covers(o *stopSet) bool { return o[0]&^s[0]|o[1]&^s[1]|o[2]&^s[2]|o[3]&^s[3] == 0 }

// position is what two paths must share for one to replace the other.
type position struct {
	served stopSet
	// station is a real depot's only in a whole route.
	station, class int32
}

// path is the beginning of a route or a trip, under all the rules.
type path struct {
	position
	travel, sinceDepot cost.Cost
	time               vrp.Time
	// relaxed is the state in the pricing graph. It is no worse than that of any path that this one has replaced.
	relaxed label
	vertex  int32
	// rival is the next path at the same position, or -1.
	parent, rival int32
	replaced      bool
}

// lister lists elementary routes by the number of their stops (Baldacci, Christofides and Mingozzi 2008). For each
// route whose reduced cost is within the slack, it ends with one for the same vehicle and stops that costs no more.
type lister struct {
	*tripSource
	labellers []*labeller
	duals     *partition.Duals
	host      partition.Host
	below     partition.Scaled
	// By stop: those that may not come before it, those that must, and those that must share its route.
	later, earlier, partners []stopSet
	paths                    []path
	// aboard holds, for each path and kind, the stops' loads and then all loads.
	aboard []int64
	load   []int64
	latest map[position]int32
	// level is the paths with as many stops as those being extended, and next those with one more.
	level, next []int32
	finished    map[position]int
	columns     []*partition.Column
	work        int64
}

// list reports whether it has listed all. It may spend a share of all the work so far on attempts that fail.
func (s *tripSource) list(
	labellers []*labeller, proof *partition.Certificate, host partition.Host,
) (_ []*partition.Column, complete bool) {
	const leastWork, share = 2e7, 5
	if int(s.hub) > 64*len(stopSet{}) {
		return nil, false
	}
	l := &lister{
		tripSource: s, labellers: labellers, duals: proof.Duals, host: host, below: proof.Slack(host.Cutoff()) + 1,
		load: make([]int64, 2*s.Kinds), latest: map[position]int32{}, finished: map[position]int{},
	}
	l.findTies()
	for _, g := range s.graphs {
		if origin := g.vertices[source].station; origin != s.anyDepot || !s.wholeRoutes {
			l.keep(&path{position: position{station: origin, class: g.class}, parent: -1,
				time: s.Vehicles[g.vehicle].Window.Opens}, &l.level)
		}
	}
	before, allowed := s.spent, max(leastWork, (s.spent/share-s.wasted)/2)
	for len(l.level) > 0 {
		for i := 0; i < len(l.level); i++ {
			l.extend(l.level[i])
			work := l.work
			l.work = 0
			if !host.Spend(work) || s.spent-before > allowed || len(l.paths) > s.limits.MostListed {
				s.wasted += s.spent - before
				return nil, false
			}
		}
		l.level, l.next = l.next, l.level[:0]
	}
	return l.columns, true
}

func (l *lister) findTies() {
	l.later, l.earlier, l.partners = make([]stopSet, l.hub), make([]stopSet, l.hub), make([]stopSet, l.hub)
	for _, s := range l.Shipments {
		l.earlier[s.To].add(s.From)
		l.partners[s.From].add(s.To)
	}
	for a := range l.hub {
		for b := range l.hub {
			if !l.ordered(a, b) {
				continue
			}
			l.later[a].add(b)
			if l.required(a) {
				l.earlier[b].add(a)
			}
			if l.required(b) {
				l.partners[a].add(b)
			}
		}
	}
}

func (l *lister) loadsOf(index int32) []int64 { return l.aboard[int(index)*len(l.load):][:len(l.load)] }

// extend takes a path along each arc from which it can still be completed within the slack.
func (l *lister) extend(index int32) {
	from := l.paths[index]
	if from.replaced {
		return
	}
	lab := l.labellers[from.class]
	s, node := &lab.sides[forward], l.node(from.station)
	arcs := s.from(from.vertex)
	for _, a := range arcs {
		next := label{cost: from.relaxed.cost + a.reduced, used: from.relaxed.used + a.use, odd: from.relaxed.odd}
		if !next.used.within(s.windows[a.to].most) {
			continue
		}
		next.used = next.used.atLeast(s.windows[a.to].least)
		if next.cost+lab.completion(a.to, next.used) >= l.below || !l.alive.has(node, a.node) {
			continue
		}
		to := lab.vertices[a.to].station
		if a.to >= terminalVertices {
			l.serve(index, &a, next)
		} else if to != l.anyDepot || !l.wholeRoutes {
			if p, ok := l.drive(index, to, to, next); ok {
				l.finish(&p)
			}
		} else {
			l.callAtDepots(index, next, to)
		}
	}
	if l.isDepot(from.station) && l.wholeRoutes {
		l.callAtDepots(index, from.relaxed, -1)
	}
	l.work += lab.work + int64(30+4*len(arcs))
	lab.work = 0
}

// drive takes a path to a station. The relaxed state has paid for the leg to a stand-in, or for none if that is -1,
// and the rest of the true cost is added to it.
func (l *lister) drive(index, to, standIn int32, relaxed label) (p path, legal bool) {
	p = l.paths[index]
	lab, leg := l.labellers[p.class], l.leg(p.station, to)
	if leg == cost.None {
		return p, false
	}
	var paid cost.Cost
	if standIn >= 0 {
		paid = l.leg(lab.vertices[p.vertex].station, standIn)
	}
	v := &l.Vehicles[lab.vehicle]
	p.station, p.parent, p.relaxed = to, index, relaxed
	p.relaxed.cost += l.duals.Scale(l.weight * (leg - paid))
	p.travel += leg
	p.sinceDepot += leg
	p.time += times(vrp.Time(leg), v.Pace)
	l.work += 40
	return p, p.travel <= v.MaxCost && p.sinceDepot <= v.Range && p.time <= v.Window.Closes
}

func (l *lister) serve(index int32, a *pricedArc, next label) {
	served, lab, stop := &l.paths[index].served, l.labellers[l.paths[index].class], &l.Stops[a.node]
	if served.has(a.node) || served.meets(&l.later[a.node]) || !served.covers(&l.earlier[a.node]) {
		return
	}
	for i, member := range lab.near.members[a.node] {
		if served.has(member) {
			next.memory |= 1 << i
		}
	}
	to := lab.vertices[a.to].station
	p, legal := l.drive(index, to, to, next)
	if !legal || p.time > stop.Window.Closes {
		return
	} else if rest, _ := lab.meet(a.to, &p.relaxed, l.below); rest == nil {
		return
	}
	copy(l.load, l.loadsOf(index))
	for kind, room := range l.Vehicles[lab.vehicle].Capacity {
		l.load[2*kind] += stop.Load[kind]
		l.load[2*kind+1] += stop.Load[kind] + l.Shipped[a.node][kind]
		if l.load[2*kind+1] > room {
			return
		}
	}
	p.served.add(a.node)
	p.vertex, p.time = a.to, max(p.time, stop.Window.Opens)+stop.Service
	p.relaxed.cost, p.relaxed.odd = lab.visit(p.relaxed.cost, p.relaxed.odd, a.node)
	l.keep(&p, &l.next)
}

// callAtDepots ends a trip at each depot, and begins the next one there.
func (l *lister) callAtDepots(index int32, next label, standIn int32) {
	for d, depot := range l.Depots {
		p, legal := l.drive(index, l.depot(d), standIn, label{cost: next.cost})
		if !legal || p.relaxed.cost >= l.below {
			continue
		}
		copy(l.load, l.loadsOf(index))
		for kind := range l.Kinds {
			l.load[2*kind], l.load[2*kind+1] = 0, l.load[2*kind+1]-l.load[2*kind]
		}
		p.class, p.vertex = class(l.labellers[p.class].vehicle, true), source
		p.sinceDepot, p.time = 0, p.time+depot.Service
		l.keep(&p, &l.level)
	}
}

// replaces reports whether a path can go on in every way that another at its position can, at no more cost.
func (l *lister) replaces(a, b *path, loadA, loadB []int64) bool {
	v := &l.Vehicles[l.labellers[a.class].vehicle]
	for i := range loadA {
		if loadA[i] > loadB[i] {
			return false
		}
	}
	// A path at a depot may have been extended already, so that its relaxed state can no longer be lowered.
	return (a.travel <= b.travel || l.weight == 0 && v.MaxCost >= vrp.Unlimited) && (a.time <= b.time || !l.timed) &&
		(a.sinceDepot <= b.sinceDepot || v.Range >= vrp.Unlimited) && (a.vertex != source || a.relaxed.cost <= b.relaxed.cost)
}

func (a *label) lowerTo(b *label) {
	a.cost, a.used, a.odd = min(a.cost, b.cost), a.used.atMost(b.used), a.odd.and(b.odd)
}

// keep adds a path with the loads in l.load, unless another replaces it.
func (l *lister) keep(p *path, level *[]int32) {
	l.work += 150
	first, known := l.latest[p.position]
	if !known {
		first = -1
	}
	for i := first; i >= 0; i = l.paths[i].rival {
		l.work += 20
		if other := &l.paths[i]; other.replaced {
			continue
		} else if l.replaces(other, p, l.loadsOf(i), l.load) {
			other.relaxed.lowerTo(&p.relaxed)
			return
		} else if l.replaces(p, other, l.load, l.loadsOf(i)) {
			p.relaxed.lowerTo(&other.relaxed)
			other.replaced = true
		}
	}
	p.rival, l.latest[p.position] = first, int32(len(l.paths))
	*level = append(*level, int32(len(l.paths)))
	l.paths, l.aboard = append(l.paths, *p), append(l.aboard, l.load...)
	l.work += 200
}

// finish keeps the cheapest column for each set of stops, beginning and end.
func (l *lister) finish(p *path) {
	vehicle := l.labellers[p.class].vehicle
	if p.relaxed.cost >= l.below || l.wholeRoutes && p.served == (stopSet{}) && !l.Vehicles[vehicle].Always {
		return
	}
	stations, partners := []int32{p.station}, stopSet{}
	for i := p.parent; i >= 0; i = l.paths[i].parent {
		s := l.paths[i].station
		stations = append(stations, s)
		if s < l.anyDepot {
			partners.addAll(&l.partners[l.node(s)])
		}
	}
	l.work += int64(300 + 40*len(stations))
	if !p.served.covers(&partners) {
		return
	}
	slices.Reverse(stations)
	c := l.column(vehicle, stations)
	key := position{p.served, p.station, c.Class}
	if i, known := l.finished[key]; !known {
		l.finished[key], l.columns = len(l.columns), append(l.columns, c)
	} else if c.Cost < l.columns[i].Cost {
		l.columns[i] = c
	}
}
