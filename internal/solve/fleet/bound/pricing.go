package bound

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/partition"
)

// arcSet has a bit for each pair of nodes.
type arcSet struct {
	nodes int
	bits  []uint64
}

func newArcSet(nodes int, fill uint64) arcSet {
	return arcSet{nodes, slices.Repeat([]uint64{fill}, (nodes*nodes+63)/64)}
}

func (s arcSet) has(a, b int32) bool {
	i := uint(a)*uint(s.nodes) + uint(b)
	return s.bits[i/64]>>(i%64)&1 != 0
}

func (s arcSet) add(a, b int32) {
	i := uint(a)*uint(s.nodes) + uint(b)
	s.bits[i/64] |= 1 << (i % 64)
}

func (s arcSet) remove(a, b int32) {
	i := uint(a)*uint(s.nodes) + uint(b)
	s.bits[i/64] &^= 1 << (i % 64)
}

// takeDuals turns multipliers into credits and tolls, and reports whether it knew every form.
func (t *tripModel) takeDuals(duals *partition.Duals, host partition.Host) bool {
	c, l := &t.credits, &t.labeller
	clear(c.entering)
	clear(c.leaving)
	clear(l.in)
	clear(l.remembered)
	clear(c.between[int(t.hub)*c.nodes:])
	if c.paired {
		clear(c.between)
		l.work += int64(len(c.between) / 4)
	}
	c.paired, l.host = false, host
	for stop, value := range duals.Items {
		c.addEntering(t.model, int32(stop), value)
	}
	triples := 0
	for _, row := range duals.Rows {
		switch form := row.Form.(type) {
		case arcForm:
			form.credit(c, row.Value)
			l.work += int64(4 * c.nodes)
		case *partition.Triple:
			if triples == partition.MostTriples {
				return false
			}
			word, bit := triples/64, uint64(1)<<(triples%64)
			for _, stop := range form.Items {
				l.in[stop][word] |= bit
			}
			for stop := range t.hub {
				if form.Memory == nil || form.Memory[stop] {
					l.remembered[stop][word] |= bit
				}
			}
			l.tolls[triples] = -row.Value
			l.work += int64(2 * c.nodes)
			triples++
		default:
			return false
		}
	}
	return true
}

type pricedArc struct {
	to, node int32
	// keeps is the neighbours of the node that it leaves which are still remembered after it.
	keeps   uint32
	reduced partition.Scaled
	use     packed
}

// pricedArcs are a graph's in one direction.
type pricedArcs struct {
	first []int32
	arcs  []pricedArc
	// close is, by vertex, how many of its first arcs keep a neighbour other than its own stop.
	close []int32
}

func (p *pricedArcs) from(vertex int32) []pricedArc { return p.arcs[p.first[vertex]:p.first[vertex+1]] }

// takeGraph prices a graph's living arcs for an effort.
func (t *tripModel) takeGraph(l *labeller, g *graph, duals *partition.Duals, alive arcSet, effort partition.Effort) {
	const mostCells = 1 << 17
	c, amounts := &t.credits, g.limit&primary+1
	l.graph, l.rough = g, effort == partition.Quick
	l.beam = [...]int{partition.Quick: 2, partition.Thorough: 6, partition.Exact: math.MaxInt}[effort]
	l.buckets = max(1, min(mostBuckets, int(amounts), mostCells/len(g.vertices)))
	l.perBucket = (packed(l.buckets)<<32 - 1) / amounts
	if l.buckets == int(amounts) {
		l.perBucket = 1 << 32
	}
	for direction := range l.sides {
		s, all := &l.sides[direction], &g.arcs[effort][direction]
		s.first, s.close, s.arcs = s.first[:0], s.close[:0], slices.Grow(s.arcs[:0], len(all.arcs))
		for at, here := range g.vertices {
			first, far := len(s.arcs), len(s.arcs)
			for _, a := range all.from(int32(at)) {
				there := g.vertices[a.to]
				tail, head := here, there
				if direction == backward {
					tail, head = head, tail
				}
				if !alive.has(tail.node, head.node) {
					continue
				}
				reduced := duals.Scale(a.cost) - c.leaving[tail.station] - c.entering[head.station]
				if c.paired || tail.node == t.hub {
					reduced -= c.between[int(tail.node)*c.nodes+int(head.node)]
				}
				keeps := l.near.keeps(here.node, there.node)
				s.arcs = append(s.arcs, pricedArc{a.to, there.node, keeps, reduced, a.use})
				if last := len(s.arcs) - 1; keeps > 1 {
					s.arcs[far], s.arcs[last] = s.arcs[last], s.arcs[far]
					far++
				}
			}
			s.first, s.close = append(s.first, int32(first)), append(s.close, int32(far-first))
			l.work += int64(12 * len(all.from(int32(at))))
			if l.work > 1<<18 {
				l.spend()
			}
		}
		s.first = append(s.first, int32(len(s.arcs)))
	}
}

// Price implements [partition.Source]. It returns the best trip through each node at which the two directions meet.
func (s *tripSource) Price(duals *partition.Duals, effort partition.Effort, host partition.Host) partition.Priced {
	const slowest = 1e8
	type find struct {
		reduced     partition.Scaled
		first, rest int32
		column      *partition.Column
	}
	l, before := &s.labeller, s.spent
	priced := partition.Priced{Least: make([]partition.Scaled, len(s.master.Most))}
	priced.Exact = s.takeDuals(duals, host) && effort == partition.Exact
	var finds []find
	for _, g := range s.graphs {
		s.takeGraph(l, g, duals, s.alive, effort)
		best, below := make([]find, s.hub+1), make([]partition.Scaled, s.hub+1)
		found := func(from int32, to *pricedArc, rest *label, total partition.Scaled) {
			node := to.node
			if node == s.hub {
				node = l.nodeAt(from)
			}
			if total < best[node].reduced {
				best[node] = find{reduced: total, first: from, rest: rest.step}
			}
			if node != s.hub {
				below[node] = best[node].reduced
			}
		}
		finished := l.run(&pass{direction: backward, half: g.limit&primary - g.half}) &&
			l.run(&pass{direction: forward, half: g.half, below: below, found: found})
		priced.Exact = priced.Exact && finished
		for _, f := range best {
			if f.reduced < 0 {
				f.column = s.column(g.vehicle, l.stations(f.first, f.rest))
				finds, priced.Least[g.class] = append(finds, f), min(priced.Least[g.class], f.reduced)
				l.work += int64(200 + 30*len(f.column.Items))
			}
		}
		if effort != partition.Quick && finished {
			g.balance(len(l.sides[forward].trail), len(l.sides[backward].trail))
		}
	}
	slices.SortStableFunc(finds, func(a, b find) int { return cmp.Compare(a.reduced, b.reduced) })
	for _, f := range finds {
		priced.Columns = append(priced.Columns, f.column)
	}
	if effort == partition.Exact {
		s.exactWork = s.spent - before
	}
	priced.Strained = s.spent-before > max(slowest, s.spent/100)
	return priced
}

// balance moves the meeting point away from the direction that had more labels.
func (g *graph) balance(forwards, backwards int) {
	const uneven, share = 1.2, 16
	if float64(forwards) > uneven*float64(backwards) {
		g.half -= g.half / share
	} else if float64(backwards) > uneven*float64(forwards) {
		g.half += (g.limit&primary - g.half) / share
	}
}
