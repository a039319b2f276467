package search

import "github.com/gridtour/gridtour/internal/base/cost"

// side is one way to reach a stop, or to leave it, and the cost that it adds to the stop's own trip.
type side struct {
	chain
	drain cost.Cost
}

// tryDetours offers a stop in a gap with calls at depots before it, after it, or both.
func (s *Search) tryDetours(best *insertion, r *route, gap int, place int32, most cost.Cost) {
	a, b, v := r.calls[gap], r.calls[gap+1], r.vehicle
	in, out := s.between(a.place, place), s.between(place, b.place)
	least := s.depotsFrom(a.place)[0].Cost + s.depotsTo(place)[0].Cost + out
	if onward := in + s.depotsFrom(place)[0].Cost; b.node == s.terminal {
		least = min(least, onward)
	} else {
		least = min(least, onward+s.depotsTo(b.place)[0].Cost)
	}
	s.work += 10
	if least-a.leg > most {
		return
	}
	var since, until cost.Cost
	if s.ranged {
		since, until = r.drains[gap].since, r.drains[gap+1].until
	}
	var room [2][1 + nearDepots]side
	befores := append(room[0][:0], side{chain{cost: in, first: noDepot}, since + in})
	afters := append(room[1][:0], side{chain{cost: out, first: noDepot}, out + until})
	for _, arc := range s.depotsTo(place) {
		c := s.approach(v, a.place, v.Range-since, arc.To)
		c.cost += arc.Cost
		befores = append(befores, side{c, arc.Cost})
	}
	for _, arc := range s.depotsFrom(place) {
		c := s.departure(v, arc.To, b.place, v.Range-until)
		c.cost += arc.Cost
		afters = append(afters, side{c, arc.Cost})
	}
	n := &s.nodes[best.stop]
	for i, before := range befores {
		for j, after := range afters {
			if before.cost+after.cost-a.leg <= most && before.drain+after.drain <= v.Range &&
				(!s.profiled || s.fits(r, gap, n, i > 0, j > 0)) {
				s.offer(best, r, gap, place, before.chain, after.chain)
			}
		}
	}
	s.work += int64(20 + 15*len(befores) + 3*len(befores)*len(afters))
}

// approach returns the best way from a place to a depot, with some range left. Its cost may be far.
func (s *Search) approach(v *vehicle, from int32, left cost.Cost, depot int32) chain {
	if leg := s.between(from, s.Depots[depot].Place); leg <= left {
		return chain{leg, s.Depots[depot].Service, depot, depot}
	}
	best := chain{cost: far}
	for _, arc := range s.depotsFrom(from) {
		if arc.Cost <= left {
			h := s.hopBetween(v, arc.To, depot)
			best = s.lesser(v, best, chain{arc.Cost + h.cost, h.service, arc.To, depot})
		}
	}
	return best
}

// departure returns the best way from a depot to a place, whose last leg takes at most some range. Its cost may be far.
func (s *Search) departure(v *vehicle, depot, to int32, left cost.Cost) chain {
	if leg := s.between(s.Depots[depot].Place, to); leg <= left {
		return chain{leg, s.Depots[depot].Service, depot, depot}
	}
	best := chain{cost: far}
	for _, arc := range s.depotsTo(to) {
		if arc.Cost <= left {
			h := s.hopBetween(v, depot, arc.To)
			best = s.lesser(v, best, chain{h.cost + arc.Cost, h.service, depot, arc.To})
		}
	}
	return best
}

func (s *Search) lesser(v *vehicle, a, b chain) chain {
	s.work += 10
	if s.effort(v, b.cost, b.service) < s.effort(v, a.cost, a.service) {
		return b
	}
	return a
}
