package onetree

import "github.com/gridtour/gridtour/internal/base/unionfind"

// line holds a spanning tree's nodes in an order in which each set that Kruskal's method forms is a range. The
// dearest edge on the tree's path between two nodes is then the highest step between them in the line.
type line struct {
	nodes    []int32
	position []int32 // by node
	// steps is a tree of maxima, with the root at 1. Its leaf i is the rank at which positions i and i+1 were joined.
	steps []int64
}

// lineUp takes the tree of the latest exactTree, which leaves out the last node.
func (a *Ascent) lineUp() *line {
	n := a.graph.Len() - 1
	// Each set is a list that starts at the node that stands for it.
	sets, next, tails, steps := unionfind.New(n), make([]int32, n), unionfind.New(n), make([]int64, n)
	for _, e := range a.tree[:len(a.tree)-2] {
		front, back := sets.Find(e.A), sets.Find(e.B)
		next[tails[front]], steps[tails[front]] = back, a.rank(e)
		tails[front] = tails[back]
		sets.Join(back, front)
	}
	l := &line{nodes: make([]int32, n), position: make([]int32, n), steps: make([]int64, 2*n)}
	for i, node := 0, sets.Find(0); i < n; i, node = i+1, next[node] {
		l.nodes[i], l.position[node], l.steps[n+i] = node, int32(i), steps[node]
	}
	for i := n - 1; i > 0; i-- {
		l.steps[i] = max(l.steps[2*i], l.steps[2*i+1])
	}
	return l
}

// step is the rank between a position and the next.
func (l *line) step(position int) int64 { return l.steps[len(l.nodes)+position] }

// dearest is the highest rank on the tree's path between two nodes.
func (l *line) dearest(x, y int32) int64 {
	rank, i, j := int64(forced), int(l.position[x]), int(l.position[y])
	for i, j = len(l.nodes)+min(i, j), len(l.nodes)+max(i, j); i < j; i, j = (i+1)/2, j/2 {
		rank = max(rank, l.steps[i], l.steps[j-1])
	}
	return rank
}
