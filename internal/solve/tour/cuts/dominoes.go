package cuts

import (
	"cmp"
	"math"
	"slices"
)

// domino is two disjoint clusters that do not cover all nodes: a possible tooth of a comb.
type domino struct {
	a, b int32
	// weight is half the slack of the subtour cuts on both halves and on their union.
	weight float64
	size   int32
}

// agglomerate merges the support graph's vertices in random rounds, the tightest unions first,
// and shows the graph to visit after each round. No union's degree passes loosest.
func (f *Separator) agglomerate(loosest float64, visit func()) {
	g := &f.graph
	var busy []bool
	for len(g.alive) > 3 {
		f.Work += int64(50 * len(g.bonds))
		union := func(b bond) float64 { return g.degree(b.a) + g.degree(b.b) - 2*b.value }
		tightest := math.Inf(1)
		for _, b := range g.bonds {
			if degree := union(b); degree < tightest {
				tightest = degree
			}
		}
		if tightest > loosest {
			return
		}
		limit := min(loosest, tightest+Epsilon+0.3*f.Random.Float64()*f.Random.Float64())
		if tightest > 2+Epsilon {
			limit = min(loosest, limit+0.1)
		}
		busy = append(busy[:0], make([]bool, len(g.alive))...)
		f.Random.Shuffle(len(g.bonds), func(i, j int) { g.bonds[i], g.bonds[j] = g.bonds[j], g.bonds[i] })
		for _, b := range g.bonds {
			if !busy[b.a] && !busy[b.b] && union(b) <= limit {
				busy[b.a], busy[b.b] = true, true
				g.merge(b.a, b.b)
			}
		}
		g.rebuild()
		visit()
	}
}

// shortenPaths merges all but one edge of each path of whole edges, which hides no cut's violation.
func (g *shrunk) shortenPaths() {
	whole := make([]int8, len(g.alive))
	for _, b := range g.bonds {
		if b.value > 1-Epsilon {
			whole[b.a]++
			whole[b.b]++
		}
	}
	for _, b := range g.bonds {
		if x, y := g.merged.Find(b.a), g.merged.Find(b.b); b.value > 1-Epsilon && (whole[x] == 2 || whole[y] == 2) &&
			g.merge(x, y) {
			whole[y] = min(whole[x], whole[y])
		}
	}
	g.rebuild()
}

// findDominoes collects light dominoes from several agglomerations. Of those whose inner
// edges hash alike, and so serve alike in any cut, it keeps the lightest and smallest.
func (f *Separator) findDominoes(s *Support, hashes []uint64, runs int) (found []domino) {
	const heaviest, loosest = 0.8, 3.2
	g := &f.graph
	indexOf := make(map[uint64]int32, 4*s.Nodes)
	var known int32
	collect := func() {
		for _, b := range g.bonds {
			d := domino{a: g.alive[b.a], b: g.alive[b.b], weight: max(0, g.degree(b.a)+g.degree(b.b)-b.value-3)}
			if d.weight > heaviest || max(d.a, d.b) < known {
				continue
			}
			d.size = g.clusters[d.a].size + g.clusters[d.b].size
			if int(d.size) == s.Nodes {
				continue
			}
			if i, seen := indexOf[b.hash]; !seen {
				indexOf[b.hash] = int32(len(found))
				found = append(found, d)
			} else if old := found[i]; d.weight < old.weight-Epsilon || d.weight < old.weight+Epsilon && d.size < old.size {
				found[i] = d
			}
		}
		known = int32(len(g.clusters))
	}
	g.load(s, hashes)
	collect()
	g.shortenPaths()
	collect()
	alive, bonds := slices.Clone(g.alive), slices.Clone(g.bonds)
	for range runs {
		g.alive = append(g.alive[:0], alive...)
		g.bonds = append(g.bonds[:0], bonds...)
		g.merged.Reset(len(alive))
		f.agglomerate(loosest, collect)
	}
	return found
}

// OddSets returns up to count small sets that about three units of the solution leave. A tour leaves each set
// an even number of times.
func (f *Separator) OddSets(s *Support, count int) (sets [][]int32) {
	const furthest = 0.5
	g := &f.graph
	g.load(s, nil)
	g.shortenPaths()
	var odd []int32
	known := int32(len(g.clusters))
	f.agglomerate(3+furthest, func() {
		for _, id := range g.alive {
			if id >= known && math.Abs(g.clusters[id].degree-3) <= furthest {
				odd = append(odd, id)
			}
		}
		known = int32(len(g.clusters))
	})
	f.Random.Shuffle(len(odd), func(i, j int) { odd[i], odd[j] = odd[j], odd[i] })
	slices.SortStableFunc(odd, func(a, b int32) int {
		return cmp.Compare(int(8*math.Abs(g.clusters[a].degree-3)), int(8*math.Abs(g.clusters[b].degree-3)))
	})
	for _, id := range odd[:min(count, len(odd))] {
		sets = append(sets, smallerSide(g.members(nil, id), s.Nodes))
	}
	return sets
}
