package cuts

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Combs returns up to most violated blossoms, combs and their common generalisation, the
// domino-parity cuts of Letchford (2000). The support must be connected. Effort scales the search.
//
// An odd number of dominoes, with any handle, gives a valid cut. It is violated if the
// dominoes' weights, and the values of the edges by which their inner edges differ from
// the handle's boundary, add up to less than 1. Boundaries are the edge sets that meet
// every cycle evenly, so this asks for a light solution of parity equations, one for each
// fundamental cycle. The search is Gaussian elimination with the lightest items first,
// as for zero-half cuts (Koster, Zymolka and Kutschka 2009), and needs no planarity.
func (f *Separator) Combs(ctx context.Context, s *Support, effort, most int) (found []*Cut) {
	d := &f.decoder
	if !d.spanTree(s) {
		return nil
	}
	d.items, d.vectors = d.items[:0], d.vectors[:0]
	for i, value := range s.Values {
		if value < 1-LeastViolation {
			d.items = append(d.items, item{weight: value, edge: int32(i)})
			d.vectors = append(d.vectors, d.edgeVector(int32(i))...)
		}
	}
	expander := NewExpander(s.Nodes)
	for _, tooth := range f.findDominoes(s, d.hashes, 2*effort) {
		d.items = append(d.items, item{weight: tooth.weight, edge: -1, domino: tooth})
		d.vectors = append(d.vectors, make([]uint64, d.words)...)
		for _, term := range f.innerEdges(tooth, s, expander) {
			xorInto(d.vectors[len(d.vectors)-d.words:], d.edgeVector(term.Edge))
		}
	}
	d.solutions, d.seen = d.solutions[:0], map[uint64]bool{}
	for round := 0; round < effort && ctx.Err() == nil; round++ {
		f.Work += d.decode(f.Random, round)
	}
	slices.SortFunc(d.solutions, func(a, b solution) int { return cmp.Compare(b.merit, a.merit) })
	// Cuts that share most teeth do the same job, so each tooth serves in only a few.
	const reuses = 3
	uses := make([]int, len(d.items))
	for _, solved := range d.solutions {
		fresh := func(i int32) bool { return d.items[i].edge < 0 && uses[i] < reuses }
		if len(found) < most && slices.ContainsFunc(solved.items, fresh) {
			found = append(found, f.combOf(solved.items, s, expander))
			for _, i := range solved.items {
				uses[i]++
			}
		}
	}
	f.Work += 2 * expander.Work
	return found
}

func (f *Separator) halves(tooth domino, nodes []int32) (whole []int32, pair [2][]int32) {
	whole = f.graph.members(f.graph.members(nodes[:0], tooth.a), tooth.b)
	split := f.graph.clusters[tooth.a].size
	return whole, [2][]int32{whole[:split], whole[split:]}
}

func (f *Separator) innerEdges(tooth domino, s *Support, expander *Expander) []Term {
	var pairs [1][2][]int32
	f.decoder.nodes, pairs[0] = f.halves(tooth, f.decoder.nodes)
	return expander.Expand(&Cut{Pairs: pairs[:]}, &s.Incidence)
}

// combOf builds the cut of a solution. Its handle is one side of the boundary that the solution's edges form.
func (f *Separator) combOf(items []int32, s *Support, expander *Expander) *Cut {
	d, c := &f.decoder, &Cut{Parity: true}
	crossing := make([]bool, len(s.Edges))
	for _, i := range items {
		it := d.items[i]
		if it.edge >= 0 {
			crossing[it.edge] = !crossing[it.edge]
			continue
		}
		for _, term := range f.innerEdges(it.domino, s, expander) {
			crossing[term.Edge] = !crossing[term.Edge]
		}
		whole, pair := f.halves(it.domino, make([]int32, 0, it.domino.size))
		c.Sets = append(c.Sets, whole)
		c.Pairs = append(c.Pairs, pair)
		c.Least += 3
	}
	inside := make([]bool, s.Nodes)
	for _, node := range d.order[1:] {
		up := d.parents[node]
		inside[node] = inside[up.To] != crossing[up.Edge]
		if inside[node] {
			c.Handle = append(c.Handle, node)
		}
	}
	// Each domino counts at least 3 in any tour, and the whole sum is even.
	c.Handle = smallerSide(c.Handle, s.Nodes)
	c.Least += c.Least % 2
	return c
}

// spanTree gives each edge the set of fundamental cycles that it lies on. It reports whether the support is connected.
func (d *decoder) spanTree(s *Support) bool {
	d.parents = slices.Repeat([]tsp.Link{{To: -1}}, s.Nodes)
	d.order = append(d.order[:0], 0)
	d.parents[0] = tsp.Link{Edge: -1}
	for head := 0; head < len(d.order); head++ {
		for _, link := range s.At(d.order[head]) {
			if d.parents[link.To].To < 0 {
				d.parents[link.To] = tsp.Link{To: d.order[head], Edge: link.Edge}
				d.order = append(d.order, link.To)
			}
		}
	}
	if len(d.order) < s.Nodes {
		return false
	}
	d.words = (len(s.Edges) - s.Nodes + 64) / 64
	d.edgeVectors = append(d.edgeVectors[:0], make([]uint64, d.words*len(s.Edges))...)
	passUp := func(node, edge int32) {
		if node != 0 {
			xorInto(d.edgeVector(d.parents[node].Edge), d.edgeVector(edge))
		}
	}
	cycle := 0
	for i, e := range s.Edges {
		if edge := int32(i); d.parents[e.A].Edge != edge && d.parents[e.B].Edge != edge {
			d.edgeVector(edge)[cycle/64] = 1 << (cycle % 64)
			passUp(e.A, edge)
			passUp(e.B, edge)
			cycle++
		}
	}
	for _, node := range slices.Backward(d.order[1:]) {
		passUp(d.parents[node].To, d.parents[node].Edge)
	}
	d.hashes = append(d.hashes[:0], make([]uint64, len(s.Edges))...)
	for i := range d.hashes {
		for w, word := range d.edgeVector(int32(i)) {
			for ; word != 0; word &= word - 1 {
				d.hashes[i] ^= mix(uint64(64*w + bits.TrailingZeros64(word)))
			}
		}
	}
	return true
}
