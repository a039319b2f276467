package order

import (
	"slices"

	"github.com/gridtour/gridtour/internal/cost"
	"github.com/gridtour/gridtour/internal/order/tour"
	"github.com/gridtour/gridtour/internal/unionfind"
)

// reduction is a problem as a cheapest cycle.
//
// With symmetric costs each stop is one node. Otherwise it is two mates, one to enter and
// one to leave (Jonker and Volgenant 1983). Node 0 leaves the start. Unless the route is a
// symmetric round trip, the last node enters the end, or is entered from anywhere, and is node 0's mate.
type reduction struct {
	*Problem
	graph *tour.Graph
	// nodesPerStop nodes, from node 1 on, stand for each stop in turn.
	nodesPerStop int
}

func reduce(p *Problem) *reduction {
	r := &reduction{Problem: p, nodesPerStop: 2}
	node := func(enter, leave, mate int) tour.Node {
		return tour.Node{Enter: int32(enter), Leave: int32(leave), Mate: int32(mate)}
	}
	both := func(place int) int { return tour.Nowhere }
	if p.Symmetric {
		r.nodesPerStop, both = 1, func(place int) int { return place }
	}
	nodes := []tour.Node{node(both(p.Start), p.Start, tour.Nowhere)}
	for _, places := range p.Stops {
		if place := int(places[0]); p.Symmetric {
			nodes = append(nodes, node(place, place, tour.Nowhere))
		} else {
			nodes = append(nodes, node(place, tour.Nowhere, len(nodes)+1), node(tour.Nowhere, place, len(nodes)))
		}
	}
	if p.End == Open {
		nodes[0].Mate, nodes = int32(len(nodes)), append(nodes, node(tour.Anywhere, tour.Nowhere, 0))
	} else if p.End != p.Start || !p.Symmetric {
		nodes[0].Mate, nodes = int32(len(nodes)), append(nodes, node(p.End, both(p.End), 0))
	}
	r.graph = tour.Over(p.Costs, nodes)
	return r
}

// cycleOf turns a sequence of all stops into a cycle.
func (r *reduction) cycleOf(stops []int32) []int32 {
	cycle := make([]int32, 1, r.graph.Len())
	for _, stop := range stops {
		cycle = r.appendNodes(cycle, stop)
	}
	if len(cycle) < r.graph.Len() {
		cycle = append(cycle, int32(len(cycle)))
	}
	return cycle
}

func (r *reduction) appendNodes(nodes []int32, stop int32) []int32 {
	for k := range r.nodesPerStop {
		nodes = append(nodes, 1+stop*int32(r.nodesPerStop)+int32(k))
	}
	return nodes
}

// oriented returns a copy of a cycle that begins at node 0 and ends at its mate, if it has one.
func oriented(g *tour.Graph, cycle []int32) []int32 {
	at := slices.Index(cycle, 0)
	cycle = slices.Concat(cycle[at:], cycle[:at])
	if cycle[1] == g.Nodes[0].Mate {
		slices.Reverse(cycle[1:])
	}
	return cycle
}

// visitsOf is the inverse of cycleOf.
func (r *reduction) visitsOf(cycle []int32) []Visit {
	cycle = oriented(r.graph, cycle)
	visits := make([]Visit, len(r.Stops))
	for i := range visits {
		stop := (cycle[1+i*r.nodesPerStop] - 1) / int32(r.nodesPerStop)
		visits[i] = Visit{Stop: stop, Place: r.Stops[stop][0]}
	}
	return visits
}

// runs turns the problem's pockets into sets of nodes, within a bound on their total size, the smallest first.
func (r *reduction) runs() (runs [][]int32) {
	if r.Pockets == nil {
		return nil
	}
	stopAt := make([]int32, r.Costs.Len())
	for stop, places := range r.Stops {
		stopAt[places[0]] = int32(stop)
	}
	pockets := r.Pockets()
	slices.SortStableFunc(pockets, func(a, b []int32) int { return len(a) - len(b) })
	room := 1 << 22
	for _, pocket := range pockets {
		if room -= len(pocket); room < 0 {
			break
		}
		var run []int32
		for _, place := range pocket {
			run = r.appendNodes(run, stopAt[place])
		}
		runs = append(runs, run)
	}
	return runs
}

// firstBound is true and takes no search: a route spans its places, and leaves all but one.
func (r *reduction) firstBound() (bound cost.Cost) {
	if r.Symmetric {
		joined := unionfind.New(r.graph.Len())
		for _, e := range r.graph.Sparse {
			if r.graph.Nodes[e.A].Enter != tour.Anywhere && r.graph.Nodes[e.B].Enter != tour.Anywhere && joined.Join(e.A, e.B) {
				bound += e.Cost
			}
		}
		return bound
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
