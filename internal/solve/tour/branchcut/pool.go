package branchcut

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// pool remembers the cuts that left the LP most recently, since other nodes often need them again.
type pool struct {
	rows []row
	size int // the nodes in all its cuts' sets
}

func (p *pool) keep(r row, room int) {
	r.idle = 0
	p.rows, p.size = append(p.rows, r), p.size+r.cut.Size()
	for p.size > room {
		p.size -= p.rows[0].cut.Size()
		p.rows = p.rows[1:]
	}
}

// takeViolated removes and returns up to most of the cuts that a solution breaks by most.
func (p *pool) takeViolated(s *cuts.Support, expander *cuts.Expander, most int) (taken []*cuts.Cut) {
	const roundsPerSlack, mostRounds = 6, 8
	type broken struct {
		index int
		by    float64
	}
	var found []broken
	for i := range p.rows {
		// A cut with much slack sits out some rounds.
		if r := &p.rows[i]; r.idle > 0 {
			r.idle--
		} else if by := expander.Violation(r.cut, s); by > 10*cuts.LeastViolation {
			found = append(found, broken{i, by})
		} else {
			r.idle = int(min(-by*roundsPerSlack, mostRounds))
		}
	}
	slices.SortFunc(found, func(a, b broken) int { return cmp.Compare(b.by, a.by) })
	for _, b := range found[:min(most, len(found))] {
		cut := p.rows[b.index].cut
		taken, p.size, p.rows[b.index].cut = append(taken, cut), p.size-cut.Size(), nil
	}
	p.rows = slices.DeleteFunc(p.rows, func(r row) bool { return r.cut == nil })
	return taken
}
