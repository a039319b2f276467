package search

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

const (
	// usualBlinkRate is how often a gap is overlooked. A search that misses stops overlooks up to wildBlinkRate.
	usualBlinkRate = 0.01
	wildBlinkRate  = 0.5
	// boldShare is how often the first few stops are served whatever their penalties, which opens a way to the rest.
	boldShare = 0.3
	// openShare is how often the first stop gets an idle vehicle, which by price alone it rarely would.
	openShare = 0.01
)

// farthestFirst is the order of the first plan, as an index of Search.orders.
const farthestFirst = 0

// layOrders lists the orders in which loose stops may choose.
func (s *Search) layOrders() {
	keys := func(key func(n *node) float64) []float64 {
		all := make([]float64, len(s.Stops))
		for stop := range all {
			all[stop] = key(&s.nodes[stop])
		}
		return all
	}
	add := func(weight int, key func(n *node) float64) {
		s.orders = append(s.orders, anneal.Order{Weight: weight, Keys: keys(key)})
	}
	add(2, s.remoteness)
	add(1, func(n *node) float64 { return -s.remoteness(n) })
	s.orders = append(s.orders, anneal.Order{Weight: 4})
	if s.Kinds > 0 {
		add(4, s.bulk())
	}
	if s.windowed {
		add(2, func(n *node) float64 { return float64(n.Window.Opens - n.Window.Closes) })
		add(1, func(n *node) float64 { return -float64(n.Window.Opens) })
		add(1, func(n *node) float64 { return float64(n.Window.Closes) })
	}
	if s.optional {
		add(4, func(n *node) float64 { return float64(n.Penalty) })
	}
}

// remoteness is the cost from the nearest start, of those of the first few vehicles.
func (s *Search) remoteness(n *node) float64 {
	const few = 8
	least := far
	for i := 0; i < min(len(s.vehicles), few) && len(n.Places) > 0; i++ {
		least = min(least, s.between(s.vehicles[i].Start, n.Places[0]))
	}
	return float64(least)
}

// bulk returns a measure of a stop's loads, each kind as a share of the largest vehicle.
func (s *Search) bulk() func(n *node) float64 {
	largest := make([]float64, s.Kinds)
	for _, v := range s.Vehicles {
		for kind, capacity := range v.Capacity {
			largest[kind] = max(largest[kind], float64(capacity), 1)
		}
	}
	return func(n *node) (bulk float64) {
		for kind, amount := range n.Load {
			for _, l := range n.links {
				amount += l.load[kind]
			}
			bulk += float64(amount) / largest[kind]
		}
		return bulk
	}
}

// lineUpFirst orders the stops for the first plan: the required ones first, and among equals the farthest.
func (s *Search) lineUpFirst() {
	anneal.SortDown(s.unbuilt, s.orders[farthestFirst].Keys)
	var optional []int32
	required := s.unbuilt[:0]
	for _, stop := range s.unbuilt {
		if s.nodes[stop].Penalty == vrp.Required {
			required = append(required, stop)
		} else {
			optional = append(optional, stop)
		}
	}
	s.unbuilt = slices.Concat(required, optional)
	s.tieBreak = -0.5
}

// recreate settles the loose stops one by one. It returns false once the step cannot be accepted.
func (s *Search) recreate() bool {
	anneal.LineUp(s.loosened, s.orders, &s.random)
	s.work += int64(12 * len(s.loosened))
	s.blinkRate, s.tieBreak = usualBlinkRate, float64(s.random.Below(2))-0.5
	if len(s.missing) > 0 && s.random.Chance(0.5) {
		anneal.SortDown(s.loosened, s.absences)
		s.blinkRate = s.random.Between(usualBlinkRate, wildBlinkRate)
	}
	bold := 0
	if s.optional && s.random.Chance(boldShare) {
		bold = 1 + s.random.Below(3)
	}
	if len(s.loosened) > 0 && s.random.Chance(openShare) && !s.openRoute(s.loosened[0]) {
		return false
	}
	for i, stop := range s.loosened {
		if s.routeOf[stop] == loose && !s.settle(stop, i < bold) {
			return false
		}
	}
	return true
}

// openRoute gives a stop that is tied to none a random idle vehicle, if there is one that can serve it.
func (s *Search) openRoute(stop int32) bool {
	var chosen *route
	idle := 0
	for _, r := range s.routes {
		if r.stops == 0 {
			idle++
			if s.random.Below(idle) == 0 {
				chosen = r
			}
		}
	}
	if chosen == nil || s.nodes[stop].group != nil {
		return true
	}
	in := s.cheapest(stop, span{route: chosen.index}, s.ceiling-s.energy())
	return in.route == nil || s.insert(&in)
}

// settle serves a loose stop, with the loose rest of its bundle, or leaves it out. A bold call takes no notice of
// the penalty. It returns false if the step must be undone.
func (s *Search) settle(stop int32, bold bool) bool {
	n := &s.nodes[stop]
	if n.bundle != nil {
		return s.settleBundle(n.bundle, bold)
	}
	within, ok := span{route: anyRoute}, true
	if n.group != nil {
		within, ok = s.spanFor(stop, anyRoute)
	}
	if ok {
		if in := s.cheapest(stop, within, s.allowance(bold, stop)); in.route != nil {
			return s.insert(&in)
		}
	}
	return s.leaveOut(stop)
}

// allowance is the most energy that serving some stops may take.
func (s *Search) allowance(bold bool, stops ...int32) float64 {
	most := s.ceiling - s.energy()
	if bold || s.nodes[stops[0]].Penalty == vrp.Required {
		return most
	}
	var penalties float64
	for _, stop := range stops {
		penalties += float64(s.nodes[stop].Penalty)
	}
	return min(most, penalties*s.penaltyWeight)
}

// leaveOut decides against a loose stop, and reports whether the step can still be accepted.
func (s *Search) leaveOut(stop int32) bool {
	s.assign(stop, leftOut)
	if penalty := s.nodes[stop].Penalty; penalty != vrp.Required {
		s.penalties += penalty
		return s.energy() <= s.ceiling
	}
	s.dropped = append(s.dropped, stop)
	return math.IsInf(s.ceiling, 1)
}

// settleBundle is settle for stops that are served together or not at all.
func (s *Search) settleBundle(bundle []int32, bold bool) bool {
	index := int32(anyRoute)
	s.members = s.members[:0]
	for _, stop := range bundle {
		if s.routeOf[stop] == loose {
			s.members = append(s.members, stop)
		} else {
			index = s.routeOf[stop]
		}
	}
	s.work += int64(len(bundle))
	if index != anyRoute {
		served, legal := s.insertEach(index, s.ceiling)
		return served && legal
	}
	allowance, paired := s.allowance(bold, bundle...), s.isPair(bundle)
	if paired {
		if in := s.cheapestPair(bundle, allowance); in.route != nil {
			return s.insertPair(&in)
		}
	}
	// Only single insertions bring calls at depots with them.
	if !paired || len(s.Depots) > 0 {
		served, legal := s.insertEach(anyRoute, s.energy()+allowance)
		if served || !legal {
			return legal
		}
	}
	return s.abandon(bundle)
}

// insertEach puts the members on one route, one by one, while the energy stays within a limit.
func (s *Search) insertEach(index int32, most float64) (served, legal bool) {
	s.random.Shuffle(s.members)
	if s.random.Chance(0.5) {
		anneal.SortDown(s.members, s.urgency)
	}
	for _, stop := range s.members {
		within, ok := s.spanFor(stop, index)
		if !ok {
			return false, true
		}
		in := s.cheapest(stop, within, most-s.energy())
		if in.route == nil {
			return false, true
		}
		if !s.insert(&in) {
			return false, false
		}
		index = in.route.index
	}
	return true, true
}

// abandon leaves out a whole bundle, of which the step may have served a part.
func (s *Search) abandon(bundle []int32) bool {
	var begun *route
	for _, stop := range bundle {
		if index := s.routeOf[stop]; index >= 0 {
			begun = s.routes[index]
			s.assign(stop, loose)
		}
	}
	if begun != nil {
		if !s.closeUp(begun) || !s.dropDepots(begun, true) {
			return false
		}
		s.retally()
	}
	for _, stop := range bundle {
		if !s.leaveOut(stop) {
			return false
		}
	}
	return true
}
