package meeting

import (
	"math/bits"

	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// toll is a cut's multiplier, which an arc pays for crossing a set, unless it is the first way in or the last way out.
// That is so if the vertices before the arc include all of served and none of waiting.
type toll struct {
	served, waiting set
	price           int64
	// cycle is the bit of a cut that also requires one return to any of its sets, or 0.
	cycle uint64
}

// cycles holds up to 64 such cuts.
type cycles struct {
	prices []int64
	// runs[i] has each cut's set number i.
	runs []*runs
}

// runs is one set of each cycle. needs has, by direction, the other stops that a path must serve before one of its own.
type runs struct {
	stops family
	needs [2]family
}

// chargeRuns takes a cut on the crossings of disjoint sets of whole stops.
func (s *Search) chargeRuns(arcs []arc, cut *cuts.Cut, price int64) {
	var sets []set
	taken := 1 | set(1)<<s.end
	for _, nodes := range cut.Sets {
		stops := setOf(nodes)
		if stops == 0 || stops&taken != 0 || len(nodes) != 2*bits.OnesCount64(uint64(stops)) {
			return
		}
		sets, taken = append(sets, stops), taken|stops
	}
	if cut.Least != 2*len(sets)+2 && cut.Least != 2*len(sets) {
		return
	}
	due := toll{price: price}
	if returns := cut.Least > 2*len(sets); returns && len(s.cycles.prices) == 64 {
		due.price = 0
	} else if returns {
		due.cycle = s.addCycle(sets, price)
	}
	s.base += price * int64(cut.Least)
	for _, stops := range sets {
		entering, leaving := due, due
		entering.waiting, leaving.served = stops, stops
		charge(arcs, ^stops, stops, price, entering)
		charge(arcs, stops, ^stops, price, leaving)
	}
}

// addCycle returns the new cycle's bit.
func (s *Search) addCycle(sets []set, price int64) uint64 {
	c, ends := &s.cycles, 1|set(1)<<s.end
	number := len(c.prices)
	c.prices = append(c.prices, price)
	for i, stops := range sets {
		if i == len(c.runs) {
			c.runs = append(c.runs, new(runs))
		}
		c.runs[i].stops.add(number, stops)
		for direction := range c.runs[i].needs {
			var needed set
			for stop := range stops.all() {
				needed |= s.ahead[1-direction][stop]
			}
			c.runs[i].needs[direction].add(number, needed&^stops&^ends)
		}
	}
	return 1 << number
}

func charge(arcs []arc, from, to set, price int64, due toll) {
	for i := range arcs {
		if a := &arcs[i]; from.has(a.from) && to.has(a.to) {
			a.reduced -= price
			a.tolls = append(a.tolls, due)
		}
	}
}

// pay adds an arc's tolls, given the vertices that a route has before it.
func (l *label) pay(a *arc, before set) {
	for i := range a.tolls {
		t := &a.tolls[i]
		if (t.served&^before)|(t.waiting&before) == 0 {
			continue
		}
		if t.cycle&^l.twice == 0 {
			l.paid += t.price
		}
		l.twice |= l.once & t.cycle
		l.once |= t.cycle
	}
}

// unspared is what a path owes of the two tolls of each cycle that it has been spared, where the rest of any route is
// sure to have more. Of the tolls that both sides can foresee, it leaves half to the other side.
func (s *Search) unspared(l *label, direction int) int64 {
	rest := s.everything &^ l.served
	// The rest must return to the run that the path is in, the path must have returned to it, or they share another.
	var coming, past, shared uint64
	for _, r := range s.cycles.runs {
		here := r.stops.holding(l.last)
		shared |= r.stops.meeting(rest) & r.stops.meeting(l.served) &^ here
		if here&l.once != 0 {
			coming |= here & r.needs[direction].meeting(rest)
			past |= here & r.needs[1-direction].meeting(l.served)
		}
	}
	return s.cycles.sum(l.once&coming&^past) + s.cycles.sum(l.twice&(coming|shared&^past))
}

func (c *cycles) sum(chosen uint64) (total int64) {
	for ; chosen != 0; chosen &= chosen - 1 {
		total += c.prices[bits.TrailingZeros64(chosen)]
	}
	return total
}
