package tour

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/unionfind"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// reduction is a problem as a cheapest cycle.
//
// Where the direction of travel does not matter, each stop is one node. Otherwise each of its
// places is two, one to enter and one to leave (Jonker and Volgenant 1983). A stop's nodes
// form a ring in which each entry is the mate of the next place's exit, so a cycle that passes
// the ring in one run leaves from the place by which it entered (Noon and Bean 1993).
//
// Node 0 leaves the start. Unless the route is an undirected round trip, the last node enters
// the end, or is entered from anywhere, and is node 0's mate.
type reduction struct {
	*Problem
	graph    *tsp.Graph
	directed bool
	// choices lists each stop's places in turn. Choice k is node 1+k or, if directed, nodes 1+2k and 2+2k.
	choices     []Visit
	firstChoice []int32 // by stop, and one more
}

// reduce copies the costs of up to mostDense nodes out of a matrix.
func reduce(p *Problem, mostDense int) *reduction {
	r := &reduction{Problem: p, directed: !p.Symmetric || p.ruled(), firstChoice: make([]int32, 1, len(p.Stops)+1)}
	// otherWay is for a node that is only left, or only entered, if the cycle is directed.
	otherWay := func(place int32) int32 {
		if r.directed {
			return tsp.Nowhere
		}
		return place
	}
	start, end := int32(p.Start), int32(p.End)
	nodes := []tsp.Node{{Leave: start, Enter: otherWay(start), Mate: tsp.Nowhere}}
	for stop, places := range p.Stops {
		first, count := int32(len(nodes)), int32(len(places))
		for i, place := range places {
			r.choices = append(r.choices, Visit{Stop: int32(stop), Place: place})
			if next, previous := (int32(i)+1)%count, (int32(i)+count-1)%count; r.directed {
				nodes = append(nodes,
					tsp.Node{Enter: place, Leave: tsp.Nowhere, Mate: first + 2*next + 1},
					tsp.Node{Enter: tsp.Nowhere, Leave: place, Mate: first + 2*previous})
			} else {
				nodes = append(nodes, tsp.Node{Enter: place, Leave: place, Mate: tsp.Nowhere})
			}
		}
		r.firstChoice = append(r.firstChoice, int32(len(r.choices)))
	}
	for stop, toEnd := range p.toEnd {
		nodes[1+stop].ToAnywhere = toEnd
	}
	if end == Open {
		nodes[0].Mate = int32(len(nodes))
		nodes = append(nodes, tsp.Node{Enter: tsp.Anywhere, Leave: tsp.Nowhere, Mate: 0})
	} else if end != start || r.directed {
		nodes[0].Mate = int32(len(nodes))
		nodes = append(nodes, tsp.Node{Enter: end, Leave: otherWay(end), Mate: 0})
	}
	if p.ruled() {
		r.graph = tsp.Dense(nodes, r.ruledEdges(nodes))
	} else {
		r.graph = tsp.Over(p.Costs, nodes, mostDense)
	}
	return r
}

// ruledEdges prices a directed graph's edges, and leaves out those that no route within the rules can use.
func (r *reduction) ruledEdges(nodes []tsp.Node) func(a, b int32) cost.Cost {
	rules := precedence.New(len(r.Stops), r.Before)
	precedes, last := rules.Closure(), int32(len(nodes)-1)
	return func(from, to int32) cost.Cost {
		if nodes[from].Leave == tsp.Nowhere {
			from, to = to, from
		}
		switch {
		case nodes[from].Leave == tsp.Nowhere || nodes[to].Enter == tsp.Nowhere:
			return cost.None
		case from == to+1:
			return 0 // round the ring, past a place that is not chosen
		case from == 0 && len(rules.Earlier[r.choiceAt(to).Stop]) > 0,
			to == last && len(rules.Later[r.choiceAt(from).Stop]) > 0:
			return cost.None
		case from != 0 && to != last:
			first, second := r.choiceAt(from).Stop, r.choiceAt(to).Stop
			between := func(stop int32) bool { return precedes[stop][second] }
			if first == second || precedes[second][first] || slices.ContainsFunc(rules.Later[first], between) {
				return cost.None
			}
		case nodes[to].Enter == tsp.Anywhere:
			return 0
		}
		return r.Costs.Between(int(nodes[from].Leave), int(nodes[to].Enter))
	}
}

func (r *reduction) choiceAt(node int32) Visit {
	if r.directed {
		return r.choices[(node-1)/2]
	}
	return r.choices[node-1]
}

// cycleOf turns a route into a cycle.
func (r *reduction) cycleOf(route []Visit) []int32 {
	cycle := make([]int32, 1, r.graph.Len())
	for _, v := range route {
		cycle = r.appendNodes(cycle, v)
	}
	if len(cycle) < r.graph.Len() {
		cycle = append(cycle, int32(len(cycle)))
	}
	return cycle
}

// appendNodes appends all of a stop's nodes, as a cycle passes them for a visit.
func (r *reduction) appendNodes(nodes []int32, v Visit) []int32 {
	if !r.directed {
		return append(nodes, 1+v.Stop)
	}
	entry := 1 + 2*(r.firstChoice[v.Stop]+int32(slices.Index(r.Stops[v.Stop], v.Place)))
	for range r.Stops[v.Stop] {
		exit := r.graph.Nodes[entry].Mate
		nodes = append(nodes, entry, exit)
		entry = exit - 1
	}
	return nodes
}

// routeOf is the inverse of cycleOf. For a cycle that passes some ring in several runs, it serves that stop as often.
func (r *reduction) routeOf(cycle []int32) []Visit {
	at := slices.Index(cycle, 0)
	nodes := slices.Concat(cycle[at+1:], cycle[:at])
	if mate := r.graph.Nodes[0].Mate; mate != tsp.Nowhere {
		if nodes[0] == mate {
			slices.Reverse(nodes)
		}
		nodes = nodes[:len(nodes)-1]
	}
	route := make([]Visit, 0, len(r.Stops))
	for _, node := range nodes {
		if v := r.choiceAt(node); len(route) == 0 || route[len(route)-1].Stop != v.Stop {
			route = append(route, v)
		}
	}
	return route
}

// rings lists the nodes of each stop that has several places.
func (r *reduction) rings() (rings [][]int32) {
	for stop, places := range r.Stops {
		if len(places) > 1 {
			rings = append(rings, r.appendNodes(nil, Visit{Stop: int32(stop), Place: places[0]}))
		}
	}
	return rings
}

// firstBound is true and takes no search: a route spans its places, and leaves all but one.
func (r *reduction) firstBound() (bound cost.Cost) {
	if !r.directed {
		joined := unionfind.New(r.graph.Len())
		for _, e := range r.graph.Sparse {
			if r.graph.Nodes[e.A].Enter != tsp.Anywhere && r.graph.Nodes[e.B].Enter != tsp.Anywhere && joined.Join(e.A, e.B) {
				bound += e.Cost
			}
		}
		return bound
	}
	if r.ruled() {
		return 0
	}
	var dearest cost.Cost
	for _, node := range r.graph.Nodes {
		if node.Leave < 0 {
			continue
		}
		if near := r.Costs.Near(int(node.Leave)); len(near) > 0 {
			bound, dearest = bound+near[0].Cost, max(dearest, near[0].Cost)
		}
	}
	return bound - dearest
}
