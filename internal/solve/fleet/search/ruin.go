package search

import (
	"slices"

	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

const (
	// A ruin takes meanRemoved stops on average, in strings of up to longestString.
	meanRemoved   = 10.0
	longestString = 10.0
	// splitShare is how often a string spares some calls in its middle, and spareMore how often one more.
	splitShare = 0.5
	spareMore  = 0.9
	// clearShare is how often a ruin takes a whole route, of up to mostCleared calls.
	clearShare = 0.005
	// groupShare is how often a stop takes along all that rules tie to it, if they are at most mostCleared.
	groupShare     = 0.2
	reconnectShare = 0.1
)

const (
	mostCleared = 50
	// mostInvited is the most stops, of those left out, that a step offers a place.
	mostInvited = 12
	// fewBundled is the most stops of a bundle that always leave together.
	fewBundled = 4
)

// cut is where a string was taken: a position in a route, and once the route is closed up, a gap.
type cut struct {
	route int32
	at    int
}

// ruin loosens strings of stops near a random one. It returns false if that leaves a route illegal.
func (s *Search) ruin() bool {
	seed := int32(s.random.Below(len(s.Stops)))
	if len(s.missing) > 0 {
		for range min(len(s.missing), mostInvited) {
			s.loosen(s.missing[s.random.Below(len(s.missing))])
		}
		if s.random.Chance(0.5) {
			seed = s.loosened[0]
		}
	}
	if index := s.routeOf[seed]; index >= 0 && s.random.Chance(clearShare) && len(s.routes[index].calls) <= mostCleared {
		s.loosenCalls(s.routes[index].calls)
	}
	s.cutAround(seed)
	if s.optional && s.random.Chance(0.2) {
		// A budget spent here can be won only elsewhere.
		s.cutAround(int32(s.random.Below(len(s.Stops))))
	}
	if len(s.Before) > 0 {
		s.loosenTied()
	}
	reconnecting := s.random.Chance(reconnectShare)
	if reconnecting {
		s.cutsToGaps()
	}
	for _, old := range s.replaced {
		if !s.closeUp(s.routes[old.index]) {
			return false
		}
	}
	if reconnecting && !s.reconnect() {
		return false
	}
	if len(s.Depots) > 0 {
		eager := s.random.Chance(0.5)
		for _, old := range s.replaced {
			if !s.dropDepots(s.routes[old.index], eager) {
				return false
			}
		}
	}
	s.retally()
	return true
}

// cutAround takes a string at each of the seed's nearest stops that is well away from the cuts so far.
func (s *Search) cutAround(seed int32) {
	longest := min(longestString, float64(len(s.Stops))/float64(max(len(s.routes)-len(s.vehicles), 1)))
	strings := 1 + int(s.random.Float()*(4*meanRemoved/(1+longest)-1))
	invited := 0
	if s.optional {
		invited = 1 + s.random.Below(mostInvited)
	}
	for _, near := range s.near(seed) {
		index := s.routeOf[near.To]
		s.work += 4
		if index == leftOut && invited > 0 {
			s.loosen(near.To)
			invited--
		}
		if index < 0 || strings == 0 {
			continue
		}
		r := s.routes[index]
		if s.touched[index] && r.stops <= int(longestString) {
			continue
		}
		at := r.find(near.To)
		s.work += int64(10 + at/2)
		if s.touched[index] && s.nearCut(r, at) {
			continue
		}
		s.cutString(r, at, 1+int(s.random.Float()*min(longest, float64(r.stops))))
		strings--
		if strings == 0 && invited == 0 {
			return
		}
	}
}

func (s *Search) nearCut(r *route, at int) bool {
	return slices.ContainsFunc(s.cuts, func(c cut) bool {
		return c.route == r.index && max(c.at-at, at-c.at) <= int(longestString)
	})
}

// cutString loosens the stops among some calls in a row, or among two rows, around a position.
func (s *Search) cutString(r *route, at, length int) {
	inner, spared := len(r.calls)-2, 0
	if length > 1 && length < inner && s.random.Chance(splitShare) {
		spared = 1
		for length+spared < inner && s.random.Chance(spareMore) {
			spared++
		}
	}
	width := length + spared
	lowest, highest := max(1, at-width+1), min(at, inner-width+1)
	first, head := lowest+s.random.Below(highest-lowest+1), length
	if spared > 0 {
		head = 1 + s.random.Below(length-1)
	}
	s.touch(r.index)
	s.loosenCalls(r.calls[first : first+head])
	s.loosenCalls(r.calls[first+head+spared : first+width])
	s.cuts = append(s.cuts, cut{r.index, at})
}

func (s *Search) loosenCalls(calls []call) {
	for _, c := range calls {
		if s.isStop(c.node) {
			s.loosen(c.node)
		}
	}
}

// loosen leaves the stop's call in its route, until that is closed up.
func (s *Search) loosen(stop int32) {
	switch index := s.routeOf[stop]; {
	case index == loose:
		return
	case index >= 0:
		s.touch(index)
	case s.nodes[stop].Penalty != vrp.Required:
		s.penalties -= s.nodes[stop].Penalty
	}
	s.assign(stop, loose)
	s.loosened = append(s.loosened, stop)
	s.work += 30
}

// loosenTied adds stops that are tied to loose ones, since only all together can change their vehicle.
func (s *Search) loosenTied() {
	whole := s.random.Chance(groupShare)
	for i := 0; i < len(s.loosened); i++ {
		n := &s.nodes[s.loosened[i]]
		tied := n.bundle
		if whole && len(n.group) <= mostCleared {
			tied = n.group
		} else if len(tied) > fewBundled && !slices.ContainsFunc(tied, s.isLeftOut) {
			continue
		}
		for _, stop := range tied {
			s.loosen(stop)
		}
		s.work += int64(2 * len(tied))
	}
}

func (s *Search) isLeftOut(stop int32) bool { return s.routeOf[stop] == leftOut }

// closeUp takes out the calls of stops that are no longer the route's, and reports whether it is legal.
func (s *Search) closeUp(r *route) bool {
	kept, broken := 1, false
	for _, c := range r.calls[1:] {
		if s.isStop(c.node) && s.routeOf[c.node] != r.index {
			broken = true
			continue
		}
		if broken {
			r.calls[kept-1].leg, broken = s.between(r.calls[kept-1].place, c.place), false
		}
		r.calls[kept] = c
		kept++
	}
	r.calls = r.calls[:kept]
	s.work += int64(2 * kept)
	return s.recount(r)
}
