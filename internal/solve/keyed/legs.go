package keyed

import (
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour"
)

// legs remembers costs. Each place has a tree of rows, at whose root every key is held. Where a way uses a key that
// is missing, the child for that key has the ways without it. So only the keys that matter tell rows apart.
type legs struct {
	table cost.Keyed
	// all is the keys that some stop gives.
	all    cost.Keys
	roots  []*row
	stored int
}

type row struct {
	held    cost.Keys
	costs   []cost.Cost
	used    []cost.Keys
	without *[cost.MostKeys]*row
}

func newLegs(p *Problem) *legs {
	l := &legs{table: p.Table, roots: make([]*row, p.Places)}
	for _, keys := range p.Keys {
		l.all |= keys
	}
	return l
}

func (l *legs) newRow(from int32, held cost.Keys) *row {
	r := &row{held: held}
	r.costs, r.used = l.table(int(from), held)
	return r
}

// open is the row with every door open.
func (l *legs) open(from int32) *row {
	if l.roots[from] == nil {
		l.roots[from] = l.newRow(from, l.all)
	}
	return l.roots[from]
}

// between takes [tour.Open] for a place that is no distance away.
func (l *legs) between(from, to int32, held cost.Keys) cost.Cost {
	const mostStored = 1 << 24 // entries of 16 bytes
	if to == tour.Open {
		return 0
	}
	r := l.open(from)
	for missing := r.used[to] &^ held; missing != 0; missing = r.used[to] &^ held {
		key := bits.TrailingZeros64(uint64(missing))
		if r.without == nil {
			r.without = new([cost.MostKeys]*row)
		}
		if r.without[key] == nil {
			if l.stored > mostStored {
				return l.newRow(from, held).costs[to]
			}
			r.without[key] = l.newRow(from, r.held&^(1<<key))
			l.stored += len(l.roots) + cost.MostKeys
		}
		r = r.without[key]
	}
	return r.costs[to]
}
