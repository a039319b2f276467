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

// stretchIndex looks at the stretches of one word of a set all at once.
type stretchIndex struct {
	sides  [2]family
	others family
	// paired marks those that have pairs.
	paired uint64
}

func (x *stretchIndex) add(number int, c *stretch) {
	x.sides[forward].add(number, c.sides[forward])
	x.sides[backward].add(number, c.sides[backward])
	x.others.add(number, c.others)
	if c.pairs != nil {
		x.paired |= 1 << number
	}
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
		s.indexes[index/64].add(index%64, &c)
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
	rest, past := s.everything&^l.served, l.served&^(1<<l.last)
	for word, crossed := range l.crossed {
		again := s.mustCross(word, crossed, direction, l.last, rest)
		for halved := s.mustCross(word, again, 1-direction, l.last, past); again != 0; again &= again - 1 {
			i := bits.TrailingZeros64(again)
			owed += s.stretches[64*word+i].price >> (halved >> i & 1)
		}
	}
	return owed
}

// mustCross returns those of some stretches, in one word of a set, that the rules make every path from a vertex
// through the rest cross. Once a stretch is among them, it stays so along such a path until that has crossed.
func (s *Search) mustCross(word int, among uint64, direction int, last uint8, rest set) (must uint64) {
	if among == 0 {
		return 0
	}
	index := &s.indexes[word]
	near, far := &index.sides[direction], &index.sides[1-direction]
	among &= far.meeting(rest)
	// The first vertex off the near side is on the far one, or the last off the far side is on the near one.
	must = s.unavoidable(word, among&near.holding(last), direction, rest)
	among &= near.meeting(rest) &^ must
	must |= s.unavoidable(word, among&far.holding(uint8((1-direction)*s.end)), 1-direction, rest)
	for paired := among & index.paired &^ must; paired != 0; paired &= paired - 1 {
		i := bits.TrailingZeros64(paired)
		if slices.ContainsFunc(s.stretches[64*word+i].pairs, func(pair set) bool { return pair&^rest == 0 }) {
			must |= 1 << i
		}
	}
	return must
}

// unavoidable returns those of some stretches whose near side a path through the rest cannot first leave for one of
// the others, since each of these waits for a vertex off that side.
func (s *Search) unavoidable(word int, among uint64, direction int, rest set) (found uint64) {
	if among == 0 {
		return 0
	}
	waiting := &s.waiting[direction]
	among &^= s.indexes[word].others.meeting(rest &^ set(waiting.meeting(rest)))
	for ; among != 0; among &= among - 1 {
		c := &s.stretches[64*word+bits.TrailingZeros64(among)]
		if c.others&rest&^set(waiting.meeting(rest&^c.sides[direction])) == 0 {
			found |= among & -among
		}
	}
	return found
}
