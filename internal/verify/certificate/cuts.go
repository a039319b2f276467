package certificate

import "slices"

// cut is a count of edges that is at least least in every cycle of a graph, and exactly that if exact.
type cut struct {
	least int64
	exact bool
	// even is true if it counts the edges that leave one set.
	even bool
	// each visits an edge as often as it counts.
	each func(visit func(edge int32))
}

// readCuts takes the lines that define sets and cuts.
func (g *graph) readCuts(in *reader) (cuts []cut) {
	var sets [][]int32
	setsOf := func(numbers []int64) (chosen [][]int32) {
		between(int64(len(numbers)), 1, int64(2*len(g.nodes)), "the count of a cut's sets")
		for _, number := range numbers {
			chosen = append(chosen, sets[index(number, len(sets), "a set")])
		}
		return chosen
	}
	for {
		switch word := in.next(); {
		case word == "set":
			sets = append(sets, g.setOfNodes(in.list(word, 0)))
		case word == "subtour":
			cuts = append(cuts, g.subtour(setsOf(in.line(word, 1))[0]))
		case word == "dominoes":
			chosen := setsOf(in.list(word, 1))
			cuts = append(cuts, g.dominoes(chosen[0], chosen[1:]))
		case word == "stretch" && g.directed:
			numbers := in.line(word, 3)
			sides := setsOf(numbers[1:])
			cuts = append(cuts, g.stretch(int32(index(numbers[0], len(g.nodes), "a node")), sides[0], sides[1]))
		case word == "runs":
			cuts = append(cuts, g.runs(setsOf(in.list(word, 1))))
		default:
			return cuts
		}
		between(int64(len(sets)+len(cuts)), 0, 1<<22, "the count of sets and cuts")
	}
}

func (g *graph) setOfNodes(numbers []int64) []int32 {
	set, seen := make([]int32, len(numbers)), g.marks(nil)
	for i, number := range numbers {
		set[i] = int32(index(number, len(g.nodes), "a node"))
		if seen[set[i]] {
			refuse("node %d is in the set twice", number)
		}
		seen[set[i]] = true
	}
	return set
}

// wholeStops says, by stop, whether a set has some of its nodes, and whether it has all of those that count.
func (g *graph) wholeStops(set []int32, counts func(node int) bool) (some, all []bool) {
	some, all = make([]bool, len(g.precedes)), slices.Repeat([]bool{true}, len(g.precedes))
	for node, in := range g.marks(set) {
		s := g.stopAt(int32(node))
		some[s], all[s] = some[s] || in, all[s] && (in || !counts(node))
	}
	for s := range all {
		all[s] = all[s] && some[s]
	}
	return some, all
}

func everyNode(int) bool { return true }

// subtour: a cycle enters and leaves any set that has some nodes but not all, and one stop's nodes only once.
func (g *graph) subtour(set []int32) cut {
	between(int64(len(set)), 1, int64(len(g.nodes)-1), "the size of a set")
	some, all := g.wholeStops(set, everyNode)
	s := g.stopAt(set[0])
	alone := all[s] && !slices.Contains(some[:s], true) && !slices.Contains(some[s+1:], true)
	return cut{least: 2, exact: alone, even: true, each: func(visit func(int32)) { g.across(set, set, false, visit) }}
}

// dominoes is Letchford's domino-parity inequality (2000). The edges that leave a domino and those between
// its halves are at least 3. Counting once more the edges that make it all even rounds the sum up.
func (g *graph) dominoes(handle []int32, halves [][]int32) cut {
	if len(halves)%2 == 1 {
		refuse("a domino has only one half")
	}
	for pair := range slices.Chunk(halves, 2) {
		marked := g.marks(pair[0])
		if min(len(pair[0]), len(pair[1])) == 0 || len(pair[0])+len(pair[1]) >= len(g.nodes) ||
			slices.ContainsFunc(pair[1], func(node int32) bool { return marked[node] }) {
			refuse("a domino needs two halves that share no node, and a node outside both")
		}
	}
	count := int64(len(halves) / 2)
	return cut{least: 3*count + count%2, each: func(visit func(int32)) {
		var toggled []int32
		toggle := func(edge int32) { toggled = append(toggled, edge) }
		g.across(handle, handle, false, toggle)
		for pair := range slices.Chunk(halves, 2) {
			whole := slices.Concat(pair...)
			g.across(whole, whole, false, visit)
			g.across(pair[0], pair[1], true, func(edge int32) { visit(edge); toggle(edge) })
		}
		slices.Sort(toggled)
		for i := 0; i < len(toggled); i++ {
			if i+1 < len(toggled) && toggled[i+1] == toggled[i] {
				i++
			} else {
				visit(toggled[i])
			}
		}
	}}
}

// stretch follows a route from a stop whose groups are all near, onward if the anchor is a node that is left and
// otherwise backward. It must come to some stop whose groups are all beyond, and the rules keep it from any group that
// is neither until then. So it has an arc from near to beyond (Balas, Fischetti and Pulleyblank 1995).
func (g *graph) stretch(anchor int32, near, beyond []int32) cut {
	onward, from := g.nodes[anchor].left, g.stopAt(anchor)
	ahead := func(s, t int) bool { return onward && g.precedes[s][t] || !onward && g.precedes[t][s] }
	facing := func(node int) bool { return g.nodes[node].left == onward }
	sided := make([]bool, len(g.groups))
	for i, node := range slices.Concat(near, beyond) {
		if facing(int(node)) != (i < len(near)) {
			refuse("node %d faces the wrong way for its side", node)
		}
		sided[g.nodes[node].group] = true
	}
	_, allNear := g.wholeStops(near, facing)
	_, allBeyond := g.wholeStops(beyond, func(node int) bool { return !facing(node) })
	var goals []int
	for s, all := range allBeyond {
		if all && ahead(from, s) {
			goals = append(goals, s)
		}
	}
	if !allNear[from] || len(goals) == 0 {
		refuse("the stretch lacks a stop at one of its ends")
	}
	for group, s := range g.stopOf {
		if !sided[group] && !ahead(s, from) && !slices.ContainsFunc(goals, func(goal int) bool { return ahead(goal, s) }) {
			refuse("the stretch could pass group %d, which is on neither side", group)
		}
	}
	return cut{least: 1, each: func(visit func(int32)) {
		g.across(near, beyond, true, func(i int32) {
			if e := g.edges[i]; g.nodes[e.a].mate != e.b {
				visit(i)
			}
		})
	}}
}

// runs takes sets of whole stops. If a route passed each in one run, each run would end after the one before, and
// the first after the last. So it enters them once more than there are sets (the same paper).
func (g *graph) runs(sets [][]int32) cut {
	stops := make([][]bool, len(sets))
	for i, set := range sets {
		var all []bool
		stops[i], all = g.wholeStops(set, everyNode)
		if !slices.Equal(stops[i], all) || all[0] || all[len(all)-1] {
			refuse("a run holds whole stops, and neither the start nor the end")
		}
	}
	for i, here := range stops {
		poll(g.ctx)
		next, linked := stops[(i+1)%len(stops)], false
		for via := 0; via < len(here) && !linked; via++ {
			after, before := false, next[via]
			for s := range here {
				after, before = after || here[s] && g.precedes[s][via], before || next[s] && g.precedes[via][s]
			}
			linked = !here[via] && after && before
		}
		if !linked {
			refuse("no rule leads from set %d of the runs to the next", i)
		}
	}
	return cut{least: int64(2*len(sets) + 2), each: func(visit func(int32)) {
		for _, set := range sets {
			g.across(set, set, false, visit)
		}
	}}
}
