// Package rulecuts finds the inequalities that before-rules and choices of place add to a directed tour.
//
// Each says that the route has a stretch from one set of places to another that avoids a
// third. From the start to a stop it avoids all that come after the stop, from a stop to the
// end all that come before, and between two ordered stops both (Balas, Fischetti and
// Pulleyblank 1995). With no before-rules, the first kind are the generalised subtour
// constraints of Fischetti, Salazar and Toth (1997).
package rulecuts

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Separator is safe for concurrent use.
//
// Its vertices are the start, each choice of a stop and a place, and the end. Vertex v is
// entered at node 2v-1 of the graph and left at node 2v.
type Separator struct {
	nodes       []tsp.Node
	firstChoice []int32
	rules       precedence.Graph
	// earlier and later list, by stop, all that the rules put before and after it.
	earlier, later [][]int32
	stopAt         []int32 // by vertex
	apart          func(a, b int32) cost.Cost
}

// New takes the index of each stop's first choice, and one past the last. apart gives the cost between two
// vertices other than the end.
func New(g *tsp.Graph, firstChoice []int32, rules precedence.Graph, apart func(a, b int32) cost.Cost) *Separator {
	stops := len(firstChoice) - 1
	s := &Separator{
		nodes: g.Nodes, firstChoice: firstChoice, rules: rules, earlier: make([][]int32, stops),
		later: make([][]int32, stops),
	}
	s.apart, s.stopAt = apart, []int32{-1}
	for stop := range int32(stops) {
		s.stopAt = append(s.stopAt, slices.Repeat([]int32{stop}, int(firstChoice[stop+1]-firstChoice[stop]))...)
	}
	for first, row := range rules.Closure() {
		for second, precedes := range row {
			if precedes {
				s.later[first] = append(s.later[first], int32(second))
				s.earlier[second] = append(s.earlier[second], int32(first))
			}
		}
	}
	return s
}

// round is one search for cuts.
type round struct {
	*Separator
	network
	roles  []role
	random *rand.Rand
	found  []violated
}

type violated struct {
	cut *cuts.Cut
	by  float64
}

const (
	leastViolation = 0.02
	mostCuts       = 50 // and one more for every four stops
)

// Separate returns violated cuts, at least one for a whole solution that breaks a rule, and its work.
func (s *Separator) Separate(
	ctx context.Context, support *cuts.Support, random *rand.Rand, thorough bool,
) ([]*cuts.Cut, int64) {
	// Each grouping has more noise than the last. More than the thorough number raise no bound.
	groupings, mostNoise := 4, 0.6
	if thorough {
		groupings, mostNoise = 60, 0.8
	}
	vertices := len(s.nodes)/2 + 1
	r := &round{
		Separator: s, network: network{leaving: make([][]int32, vertices)}, roles: make([]role, vertices), random: random,
	}
	for i, e := range support.Edges {
		leave, enter := e.A, e.B
		if leave%2 == 1 {
			leave, enter = enter, leave
		}
		if s.nodes[leave].Mate != enter && leave != enter+1 {
			r.add(leave/2, (enter+1)/2, support.Values[i])
		}
	}
	r.follow(s.apart)
	if slices.ContainsFunc(s.later, func(later []int32) bool { return len(later) > 0 }) {
		for run := 0; run < groupings && ctx.Err() == nil; run++ {
			r.breakCycles(mostNoise * float64(run) / float64(groupings))
		}
	}
	for stop := int32(0); int(stop) < len(s.earlier) && ctx.Err() == nil; stop++ {
		r.fromTerminal(stop, sink, s.later)
		if len(s.earlier[stop]) > 0 {
			r.fromTerminal(stop, source, s.earlier)
		}
		for _, second := range s.rules.Later[stop] {
			r.betweenStops(stop, second)
		}
	}
	slices.SortStableFunc(r.found, func(a, b violated) int { return cmp.Compare(b.by, a.by) })
	var best []*cuts.Cut
	for taken := map[uint64]bool{}; len(r.found) > 0 && len(best) < mostCuts+len(s.earlier)/4; r.found = r.found[1:] {
		if hash := r.found[0].cut.Hash(); !taken[hash] {
			taken[hash] = true
			best = append(best, r.found[0].cut)
		}
	}
	return best, r.work
}

func (r *round) rolesOf(stop int32) []role {
	return r.roles[1+r.firstChoice[stop] : 1+r.firstChoice[stop+1]]
}

func (r *round) assign(stops []int32, to role) {
	for _, stop := range stops {
		roles := r.rolesOf(stop)
		for i := range roles {
			roles[i] = to
		}
	}
}

// fromTerminal looks at the stretch from the start to a stop, which is then the sink, or from the stop to the end.
func (r *round) fromTerminal(stop int32, side role, avoided [][]int32) {
	for _, near := range [2]role{side, source + sink - side} {
		clear(r.roles)
		r.roles[0], r.roles[len(r.roles)-1] = source, barred
		if side == source {
			r.roles[0], r.roles[len(r.roles)-1] = barred, sink
		}
		r.assign(avoided[stop], barred)
		r.assign([]int32{stop}, side)
		if !r.cut(r.roles, near) {
			return
		}
		// Until the route first comes to the sinks it has served no stop that lies wholly among them. Likewise,
		// backwards, for the sources.
		var whole []int32
		for other := range int32(len(avoided)) {
			if len(avoided[other]) > 0 && !slices.ContainsFunc(r.rolesOf(other), func(has role) bool { return has != side }) {
				whole = append(whole, other)
			}
		}
		for _, other := range whole {
			r.assign(avoided[other], barred)
		}
		if side == sink {
			r.keep(0)
		} else {
			r.keep(int32(len(r.nodes) - 1))
		}
	}
}

func (r *round) betweenStops(first, second int32) {
	for _, near := range [2]role{source, sink} {
		clear(r.roles)
		r.roles[0], r.roles[len(r.roles)-1] = barred, barred
		r.assign(r.earlier[first], barred)
		r.assign(r.later[second], barred)
		r.assign([]int32{first}, source)
		r.assign([]int32{second}, sink)
		if !r.cut(r.roles, near) {
			return
		}
		r.keep(2 * (1 + r.firstChoice[first]))
	}
}

// keep records the cut from the sources to the sinks, if it is violated.
func (r *round) keep(anchor int32) {
	short := 1 - r.crossing(r.roles)
	if short < leastViolation {
		return
	}
	var exits, entries []int32
	c := &cuts.Cut{Least: 1, Anchor: anchor}
	for vertex, has := range r.roles {
		switch has {
		case source:
			exits = append(exits, int32(2*vertex))
		case sink:
			entries = append(entries, int32(2*vertex-1))
			// Mates are no arcs, but the cut counts them, and every tour has them.
			if r.roles[r.nodes[2*vertex-1].Mate/2] == source {
				c.Least++
			}
		}
	}
	if len(entries) < len(exits) {
		exits, entries = entries, exits
	}
	c.Pairs = [][2][]int32{{exits, entries}}
	r.found = append(r.found, violated{c, short})
}
