package cuts

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/unionfind"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

const (
	// Epsilon is how near a value must be to a whole number to count as one.
	Epsilon = 1e-6
	// LeastViolation is the shortfall below which a cut is not worth adding.
	LeastViolation = 1e-3
)

// Support is the edges that a fractional solution uses. The values at each node add up to 2.
type Support struct {
	Nodes  int
	Edges  []tsp.Edge
	Values []float64
	tsp.Incidence
}

// shrunk is a support graph whose nodes have been merged into clusters.
type shrunk struct {
	nodes    int
	clusters []cluster // the first are the single nodes; it only grows
	alive    []int32   // the cluster at each vertex
	bonds    []bond
	merged   unionfind.Sets
	// Scratch for rebuild.
	renamed, first, slot []int32
	sorted               []bond
}

// cluster is a node, or the union of two clusters.
type cluster struct {
	left, right, size int32
	degree            float64 // the value of the edges that leave it; known once it has been alive
}

// bond is all the edges between two vertices.
type bond struct {
	a, b  int32
	value float64
	hash  uint64 // the exclusive or of the edges' hashes
}

func (g *shrunk) load(s *Support, hashes []uint64) {
	g.nodes, g.clusters, g.alive, g.bonds = s.Nodes, g.clusters[:0], g.alive[:0], g.bonds[:0]
	for node := range int32(s.Nodes) {
		g.clusters = append(g.clusters, cluster{-1, -1, 1, 2})
		g.alive = append(g.alive, node)
	}
	for i, e := range s.Edges {
		g.bonds = append(g.bonds, bond{a: e.A, b: e.B, value: s.Values[i]})
		if hashes != nil {
			g.bonds[i].hash = hashes[i]
		}
	}
	g.merged.Reset(s.Nodes)
}

func (g *shrunk) degree(vertex int32) float64 { return g.clusters[g.alive[vertex]].degree }

// merge joins two vertices, as of the next rebuild, and reports whether they were apart.
func (g *shrunk) merge(a, b int32) bool {
	a, b = g.merged.Find(a), g.merged.Find(b)
	if !g.merged.Join(a, b) {
		return false
	}
	left, right := g.alive[a], g.alive[b]
	g.alive[b] = int32(len(g.clusters))
	g.clusters = append(g.clusters, cluster{left, right, g.clusters[left].size + g.clusters[right].size, 0})
	return true
}

// rebuild renumbers the vertices after merges and adds up parallel bonds.
func (g *shrunk) rebuild() {
	g.renamed = slices.Grow(g.renamed[:0], len(g.alive))[:len(g.alive)]
	count := 0
	for vertex, id := range g.alive {
		if int(g.merged[vertex]) == vertex {
			g.renamed[vertex], g.alive[count], g.clusters[id].degree = int32(count), id, 0
			count++
		}
	}
	g.alive = g.alive[:count]
	g.first = append(g.first[:0], make([]int32, count+1)...)
	between := g.bonds[:0]
	for _, b := range g.bonds {
		if x, y := g.renamed[g.merged.Find(b.a)], g.renamed[g.merged.Find(b.b)]; x != y {
			b.a, b.b = min(x, y), max(x, y)
			between = append(between, b)
			g.first[b.a+1]++
		}
	}
	for vertex := range count {
		g.first[vertex+1] += g.first[vertex]
	}
	g.sorted = slices.Grow(g.sorted[:0], len(between))[:len(between)]
	for _, b := range between {
		g.sorted[g.first[b.a]] = b
		g.first[b.a]++
	}
	g.bonds = g.bonds[:0]
	g.slot = append(g.slot[:0], make([]int32, count)...)
	for _, b := range g.sorted {
		g.clusters[g.alive[b.a]].degree += b.value
		g.clusters[g.alive[b.b]].degree += b.value
		if i := g.slot[b.b] - 1; i >= 0 && g.bonds[i].a == b.a {
			g.bonds[i].value += b.value
			g.bonds[i].hash ^= b.hash
		} else {
			g.bonds = append(g.bonds, b)
			g.slot[b.b] = int32(len(g.bonds))
		}
	}
	g.merged.Reset(count)
}

// members appends a cluster's nodes.
func (g *shrunk) members(nodes []int32, id int32) []int32 {
	for ; g.clusters[id].left >= 0; id = g.clusters[id].right {
		nodes = g.members(nodes, g.clusters[id].left)
	}
	return append(nodes, id)
}

// smallerSide returns a set or its complement, whichever has fewer nodes. The same edges leave both.
func smallerSide(set []int32, nodes int) []int32 {
	if 2*len(set) <= nodes {
		return set
	}
	inside := make([]bool, nodes)
	for _, node := range set {
		inside[node] = true
	}
	outside := make([]int32, 0, nodes-len(set))
	for node, in := range inside {
		if !in {
			outside = append(outside, int32(node))
		}
	}
	return outside
}
