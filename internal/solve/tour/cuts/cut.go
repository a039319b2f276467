// Package cuts finds inequalities that every tour meets and a fractional solution breaks.
// The search uses floating point, but a cut's validity rests on its structure alone.
package cuts

import "github.com/gridtour/gridtour/internal/solve/tour/tsp"

// Cut is a sum over edges with whole coefficients, which no tour brings below Least. It is never changed.
type Cut struct {
	// Sets each count the edges that leave them.
	Sets [][]int32
	// Pairs each count the edges between their two disjoint sets.
	Pairs [][2][]int32
	// Parity adds one for each edge that is counted an odd number of times by Pairs and by
	// the edges that leave Handle. Each pair is then the two halves of one of Sets.
	Parity bool
	Handle []int32
	Least  int
	// Anchor, for a cut with Pairs alone, is a node at the end from which its stretch of the route is followed.
	Anchor int32
}

// Subtour says that a tour enters and leaves a proper subset of the nodes.
func Subtour(set []int32) *Cut { return &Cut{Sets: [][]int32{set}, Least: 2} }

// EachCover visits sets such that an edge's coefficient is at most the number of times that its two ends are in them.
func (c *Cut) EachCover(visit func(set []int32)) {
	for _, set := range c.Sets {
		visit(set)
	}
	if c.Parity {
		visit(c.Handle)
		return
	}
	for _, pair := range c.Pairs {
		visit(pair[0])
	}
}

// Size is the number of nodes in the cut's sets.
func (c *Cut) Size() (size int) {
	c.EachCover(func(set []int32) { size += len(set) })
	return size
}

// Hash is equal for cuts with the same sets.
func (c *Cut) Hash() uint64 {
	ofSet := func(set []int32) (sum uint64) {
		for _, node := range set {
			sum += mix(uint64(node))
		}
		return mix(sum)
	}
	sum := uint64(c.Least) + 3*ofSet(c.Handle)
	for _, set := range c.Sets {
		sum += ofSet(set)
	}
	for _, pair := range c.Pairs {
		sum += mix(ofSet(pair[0]) + ofSet(pair[1]))
	}
	return sum
}

// mix is the SplitMix64 finaliser.
func mix(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// Term is an edge's coefficient in a cut.
type Term struct{ Edge, Coefficient int32 }

// Expander lists cuts' coefficients. It is scratch memory for one goroutine.
type Expander struct {
	marks  []uint64
	stamp  uint64
	counts []int32 // by edge: twice the coefficient, plus the parity
	terms  []Term
	// Work counts the effort so far, in about nanoseconds.
	Work int64
}

// NewExpander returns an expander for graphs of the given number of nodes.
func NewExpander(nodes int) *Expander { return &Expander{marks: make([]uint64, nodes)} }

func (e *Expander) mark(set []int32) {
	e.stamp++
	for _, node := range set {
		e.marks[node] = e.stamp
	}
}

// count adds to each edge from a set to a marked node, or to an unmarked one.
func (e *Expander) count(edges *tsp.Incidence, set []int32, marked bool, add, flip int32) {
	for _, node := range set {
		links := edges.At(node)
		e.Work += int64(3 + 2*len(links))
		for _, link := range links {
			if (e.marks[link.To] == e.stamp) == marked {
				e.add(link.Edge, add, flip)
			}
		}
	}
}

func (e *Expander) add(edge, add, flip int32) {
	if e.counts[edge] == 0 {
		e.terms = append(e.terms, Term{Edge: edge})
	}
	e.counts[edge] = (e.counts[edge] + 2*add) ^ flip
}

// countDomino adds the edges that leave two halves and those between them, in one pass.
func (e *Expander) countDomino(edges *tsp.Incidence, halves [2][]int32) {
	e.mark(halves[0])
	e.mark(halves[1])
	for i, half := range halves {
		own, other := e.stamp-1+uint64(i), e.stamp-uint64(i)
		for _, node := range half {
			links := edges.At(node)
			e.Work += int64(3 + 2*len(links))
			for _, link := range links {
				switch mark := e.marks[link.To]; {
				case mark == own:
				case mark != other:
					e.add(link.Edge, 1, 0)
				case i == 0:
					e.add(link.Edge, 1, 1)
				}
			}
		}
	}
}

// Expand returns a cut's nonzero terms on some edges. The slice is valid until the next call.
func (e *Expander) Expand(c *Cut, edges *tsp.Incidence) []Term {
	if len(e.counts) < edges.Edges() {
		e.counts = make([]int32, 2*edges.Edges())
	}
	e.terms = e.terms[:0]
	if c.Parity {
		e.mark(c.Handle)
		e.count(edges, c.Handle, false, 0, 1)
		for _, pair := range c.Pairs {
			e.countDomino(edges, pair)
		}
	} else {
		for _, set := range c.Sets {
			e.mark(set)
			e.count(edges, set, false, 1, 0)
		}
		for _, pair := range c.Pairs {
			small, large := pair[0], pair[1]
			if len(small) > len(large) {
				small, large = large, small
			}
			e.mark(large)
			e.count(edges, small, true, 1, 0)
		}
	}
	for i := range e.terms {
		count := &e.counts[e.terms[i].Edge]
		e.terms[i].Coefficient, *count = (*count+1)/2, 0
	}
	return e.terms
}

// Violation is how far a fractional solution falls short of a cut.
func (e *Expander) Violation(c *Cut, s *Support) float64 {
	short := float64(c.Least)
	for _, term := range e.Expand(c, &s.Incidence) {
		short -= float64(term.Coefficient) * s.Values[term.Edge]
	}
	return short
}
