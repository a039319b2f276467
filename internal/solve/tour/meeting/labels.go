package meeting

import (
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// label is a path from the start or, backward, from the end.
type label struct {
	served set // with both of its ends
	length cost.Cost
	// paid leaves out the first two tolls of each cycle. once and twice are the cycles that have had so many.
	paid        int64
	once, twice uint64
	crossed     stretchSet
	// excess is the path's share of that of any route with it. It never falls as the path grows.
	excess int64
	// parent is an index in the layer before.
	parent int32
	last   uint8
}

// layer holds the cheapest path to each last vertex through each set of one size.
type layer struct {
	labels []label
	// slots is an open hash table. Each has the high half of a hash over an index plus one, or is 0.
	slots []uint64
}

func hash(served set, last uint8) uint64 {
	high, low := bits.Mul64(uint64(served)^0x2D358DCCAA6C78A5, 0x9E3779B97F4A7C15+uint64(last)<<33)
	return high ^ low
}

// find returns a state's label, or nil and the slot for it.
func (l *layer) find(served set, last uint8) (found *label, slot int) {
	h := hash(served, last)
	for slot = int(h) & (len(l.slots) - 1); l.slots[slot] != 0; slot = (slot + 1) & (len(l.slots) - 1) {
		if entry := l.slots[slot]; entry>>32 == h>>32 {
			if found = &l.labels[uint32(entry)-1]; found.served == served && found.last == last {
				return found, slot
			}
		}
	}
	return nil, slot
}

// keep adds a label, unless one as cheap has its state.
func (l *layer) keep(fresh *label) {
	if 2*len(l.labels) >= len(l.slots) {
		l.index()
	}
	if known, slot := l.find(fresh.served, fresh.last); known == nil {
		l.labels = append(l.labels, *fresh)
		l.file(slot, len(l.labels)-1)
	} else if fresh.length < known.length {
		*known = *fresh
	}
}

// index makes a table that is at most a third full.
func (l *layer) index() {
	l.slots = make([]uint64, 16<<bits.Len(uint(3*len(l.labels)/16)))
	for i := range l.labels {
		_, slot := l.find(l.labels[i].served, l.labels[i].last)
		l.file(slot, i)
	}
}

func (l *layer) file(slot, index int) {
	l.slots[slot] = hash(l.labels[index].served, l.labels[index].last)>>32<<32 | uint64(index+1)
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

// unspared is what a path owes of the two tolls of each cycle that it may have been spared. It counts the tolls that
// each side of a route is sure to have, and leaves the other side half of what those alone come to.
func (s *Search) unspared(l *label, direction int) (due int64) {
	last, rest := int(l.last), s.everything&^l.served
	for tolled := l.once; tolled != 0; tolled &= tolled - 1 {
		c := &s.cycles[bits.TrailingZeros64(tolled)]
		var coming, past int64
		for i := range c.runs {
			switch r := &c.runs[i]; {
			case r.stops.has(last):
				coming += 2 * bit(r.needs[direction]&rest != 0)
				past += 2 * bit(r.needs[1-direction]&l.served != 0)
			case r.stops&rest != 0 && r.stops&l.served != 0:
				coming, past = coming+1, past+1
			}
		}
		had := 1 + bit(l.twice&tolled&-tolled != 0)
		due += c.price / 2 * max(0, 2*(had+coming-2)-max(0, coming+past-2))
	}
	return due
}

func bit(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
