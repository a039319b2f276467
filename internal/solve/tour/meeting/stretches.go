package meeting

import (
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// stretchSet has a bit for each stretch.
type stretchSet [2]uint64

// stretch is a cut that says that every route takes an arc from one set to another. Each further one pays its price.
type stretch struct {
	price int64
	// sides is by direction the set that is left, and others holds the vertices in neither.
	sides  [2]set
	others set
	// pairs are ordered stops, one on each side, between which no route comes to one of the others.
	pairs []set
}

func (s *Search) chargeStretch(arcs []arc, cut *cuts.Cut, price int64) {
	exits, entries := cut.Pairs[0][0], cut.Pairs[0][1]
	if len(exits) > 0 && exits[0]%2 == 1 {
		exits, entries = entries, exits
	}
	from, to, index := setOf(exits), setOf(entries), len(s.stretches)
	if from&to != 0 || cut.Least != 1 {
		return
	}
	c := stretch{price: price, sides: [2]set{from, to}, others: s.everything &^ from &^ to}
	for first := range (from &^ 1).all() {
		for second := range (to & s.ahead[forward][first] &^ (1 << s.end)).all() {
			if c.others&^s.ahead[backward][first]&^s.ahead[forward][second] == 0 {
				c.pairs = append(c.pairs, 1<<first|1<<second)
			}
		}
	}
	s.base += price
	followed := index < 64*len(stretchSet{})
	if followed {
		s.stretches = append(s.stretches, c)
	}
	for i := range arcs {
		if a := &arcs[i]; from.has(a.from) && to.has(a.to) {
			a.reduced -= price
			if followed {
				a.crosses[index/64] |= 1 << (index % 64)
			}
		}
	}
}

// cross pays for the stretches that an arc crosses again.
func (s *Search) cross(l *label, a *arc) {
	for word, crosses := range a.crosses {
		for again := crosses & l.crossed[word]; again != 0; again &= again - 1 {
			l.paid += s.stretches[64*word+bits.TrailingZeros64(again)].price
		}
		l.crossed[word] |= crosses
	}
}

// owed is a path's share of the stretches that it has crossed and that the rest of any route must cross again.
// That is half where the rest could tell that the path had to cross, since the rest then counts the other half.
func (s *Search) owed(l *label, direction int) (owed int64) {
	last := int(l.last)
	rest, past := s.everything&^l.served, l.served&^(1<<last)
	for word, crossed := range l.crossed {
		for ; crossed != 0; crossed &= crossed - 1 {
			c := &s.stretches[64*word+bits.TrailingZeros64(crossed)]
			if !s.mustCross(c, direction, last, rest) {
				continue
			} else if s.mustCross(c, 1-direction, last, past) {
				owed += c.price / 2
			} else {
				owed += c.price
			}
		}
	}
	return owed
}

// mustCross reports whether the rules make every path from a vertex through the rest cross a stretch.
// Once true, it stays so along such a path until that has crossed.
func (s *Search) mustCross(c *stretch, direction, last int, rest set) bool {
	near, far := c.sides[direction], c.sides[1-direction]
	if far&rest == 0 {
		return false
	}
	// The first vertex off the near side is on the far one, or the last off the far side is on the near one.
	return near.has(last) && eachMeets(c.others&rest, s.ahead[1-direction], rest&^near) ||
		far.has((1-direction)*s.end) && near&rest != 0 && eachMeets(c.others&rest, s.ahead[direction], rest&^far) ||
		slices.ContainsFunc(c.pairs, func(pair set) bool { return pair&^rest == 0 })
}

// eachMeets reports whether each of some vertices is related to one in a set.
func eachMeets(vertices set, related []set, among set) bool {
	for ; vertices != 0; vertices &= vertices - 1 {
		if related[bits.TrailingZeros64(uint64(vertices))]&among == 0 {
			return false
		}
	}
	return true
}
