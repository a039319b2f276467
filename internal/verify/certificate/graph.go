package certificate

import (
	"math"
	"slices"
)

const mostNodes = 4096

// graph has, for each route of a relaxation that costs no more than most, a cycle through all nodes that costs
// no more than limit, uses every edge that is taken and none that is barred, and passes each stop's nodes in one run.
type graph struct {
	*relaxation
	directed bool
	nodes    []node
	edges    []edge
	at       [][]int32 // the edges at each node
	limit    int64
	// refuted is true if there can be no such cycle.
	refuted bool
}

type node struct {
	group         int
	left, entered bool
	mate          int32 // or -1
}

type edge struct {
	a, b int32
	cost int64
	use  use
}

type use int8

const (
	free use = iota
	taken
	barred
)

func (r *relaxation) readGraph(in *reader) *graph {
	g := &graph{relaxation: r, limit: r.most, directed: in.next() == "directed", refuted: r.most < 0}
	g.layNodes(in)
	between(int64(len(g.nodes)), 3, mostNodes, "the count of nodes")
	// Potentials add the same to every route.
	factor, potentials := int64(1), make([]int64, len(g.nodes))
	if in.next() == "potentials" && !g.directed {
		factor, potentials = 2, in.line("potentials", len(g.nodes))
		for _, potential := range potentials {
			between(potential, -1<<59, 1<<59, "a potential")
		}
		g.limit = 2*r.most + potentials[0] - potentials[max(0, g.nodes[0].mate)]
		g.refuted = g.refuted || g.limit < 0
	}
	for a := range int32(len(g.nodes)) {
		poll(g.ctx)
		for b := range a {
			e := edge{a: a, b: b, cost: math.MaxInt64}
			for _, way := range [2][2]int32{{a, b}, {b, a}} {
				if cost := g.arc(way[0], way[1]); cost <= r.most {
					e.cost = min(e.cost, factor*cost+potentials[way[0]]-potentials[way[1]])
				}
			}
			if g.nodes[a].mate == b {
				e.cost, e.use = 0, taken
			}
			if between(e.cost, 0, math.MaxInt64, "the cost of an edge") <= g.limit {
				g.edges = append(g.edges, e)
			}
		}
	}
	g.index()
	return g
}

func (g *graph) layNodes(in *reader) {
	end := len(g.groups) - 1
	g.nodes = []node{{left: true, mate: -1}}
	for group := 1; group < end; group++ {
		first, count := g.first[g.stopOf[group]], g.first[g.stopOf[group]+1]-g.first[g.stopOf[group]]
		next, previous := first+(group-first+1)%count, first+(group-first+count-1)%count
		if g.directed {
			g.nodes = append(g.nodes, node{group, false, true, int32(2 * next)}, node{group, true, false, int32(2*previous - 1)})
		} else if count > 1 {
			refuse("only a directed graph takes several groups for one stop")
		} else {
			g.nodes = append(g.nodes, node{group, true, true, -1})
		}
	}
	switch form := in.next(); {
	case form == "loop" && slices.Equal(g.end, []cell{g.start}):
		in.line(form, 0)
		g.nodes[0].entered = true
	case form == "path" || form == "directed":
		in.line(form, 0)
		g.nodes[0].mate = int32(len(g.nodes))
		g.nodes = append(g.nodes, node{group: end, entered: true})
	default:
		refuse("%.40q is no method for this case", form)
	}
}

func (g *graph) stopAt(node int32) int { return g.stopOf[g.nodes[node].group] }

// arc is the cost of going from one node straight to another, or far if no route does.
func (g *graph) arc(a, b int32) int64 {
	from, to := g.nodes[a], g.nodes[b]
	s, t := g.stopAt(a), g.stopAt(b)
	switch {
	case !from.left || !to.entered:
		return far
	case !g.directed:
		return g.distance[from.group][to.group]
	case from.group == to.group:
		return 0 // past a group that the route does not choose
	case s == t || g.precedes[t][s]:
		return far
	}
	for other := 0; g.precedes[s][t] && other < len(g.precedes); other++ {
		if g.precedes[s][other] && g.precedes[other][t] {
			return far
		}
	}
	return g.distance[from.group][to.group]
}

// index drops the barred edges, and lists the others by node.
func (g *graph) index() {
	g.edges = slices.DeleteFunc(g.edges, func(e edge) bool { return e.use == barred })
	g.at = make([][]int32, len(g.nodes))
	for i, e := range g.edges {
		g.at[e.a], g.at[e.b] = append(g.at[e.a], int32(i)), append(g.at[e.b], int32(i))
	}
}

// across visits the edges from a set of nodes to the nodes that are in another set or, if not inside, outside it.
func (g *graph) across(from, to []int32, inside bool, visit func(edge int32)) {
	poll(g.ctx)
	marked := g.marks(to)
	for _, node := range from {
		for _, i := range g.at[node] {
			if marked[g.edges[i].a^g.edges[i].b^node] == inside {
				visit(i)
			}
		}
	}
}

func (g *graph) marks(set []int32) []bool {
	marked := make([]bool, len(g.nodes))
	for _, node := range set {
		marked[node] = true
	}
	return marked
}
