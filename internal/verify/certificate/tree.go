package certificate

import (
	"math/big"
	"slices"
)

const deepest = 100_000

// tree splits a graph's cycles into parts, and shows that each part is empty. On the way down it narrows the
// graph's edges and the cuts to the part at hand.
type tree struct {
	*graph
	in   *reader
	cuts []cut
}

func (g *graph) byTree(in *reader) {
	t := &tree{graph: g, in: in, cuts: g.readCuts(in)}
	if in.next() == "fix" {
		t.fix()
	}
	t.descend(0, g.refuted)
}

// descend reads one subtree. Its part may be known to be empty.
func (t *tree) descend(depth int64, empty bool) {
	between(depth, 0, deepest, "the depth of the tree")
	switch word := t.in.next(); word {
	case "edge":
		ends := t.setOfNodes(t.in.line(word, 2))
		e := &edge{use: barred}
		t.across(ends[:1], ends[1:], true, func(i int32) { e = &t.edges[i] })
		was := e.use
		for _, e.use = range [2]use{barred, taken} {
			t.descend(depth+1, empty || was != free && was != e.use)
		}
		e.use = was
	case "crossings":
		c := &t.cuts[index(t.in.line(word, 1)[0], len(t.cuts), "a cut")]
		was := *c
		if !was.even {
			refuse("only a subtour cut can be split on")
		}
		c.exact = true
		t.descend(depth+1, empty || was.least > 2)
		c.least, c.exact = 4, false
		t.descend(depth+1, empty || was.exact)
		*c = was
	case "empty":
		t.in.line(word, 0)
		if !empty {
			refuse(notProven)
		}
	default:
		if numbers := t.in.list("bound", 1+len(t.nodes)); !empty {
			if slack, _ := t.weigh(numbers); slack.Sign() >= 0 {
				refuse(notProven)
			}
		}
	}
}

// fix bars each edge that would take a cycle past the limit, and takes each whose absence would.
func (t *tree) fix() {
	numbers := t.in.list("fix", 1+len(t.nodes))
	if t.refuted {
		return
	}
	slack, reduced := t.weigh(numbers)
	t.refuted = slack.Sign() < 0
	for i := 0; i < len(t.edges) && slack.IsInt64() && !t.refuted; i++ {
		if e := &t.edges[i]; e.use == free && reduced[i] > slack.Int64() {
			e.use = barred
		} else if e.use == free && reduced[i] < -slack.Int64() {
			e.use = taken
		}
	}
	t.index()
}

// weigh reads a shift, a multiplier for each node, and pairs of a cut and its multiplier. By weak duality they
// give a bound on 2^shift times a cycle's cost. It returns how far that is below the limit, and the reduced costs.
func (t *tree) weigh(numbers []int64) (slack *big.Int, reduced []int64) {
	shift := uint(between(numbers[0], 0, 61, "the shift"))
	byNode, byCut := numbers[1:][:len(t.nodes)], numbers[1+len(t.nodes):]
	if t.limit>>(62-shift) != 0 || len(byCut)%2 == 1 {
		refuse("the shift is too large, or a cut has no multiplier")
	}
	slack, reduced = big.NewInt(t.limit<<shift), make([]int64, len(t.edges))
	var x, y big.Int
	count := func(a, b int64) { slack.Sub(slack, x.Mul(x.SetInt64(a), y.SetInt64(b))) }
	for _, multiplier := range byNode {
		count(multiplier, 2)
	}
	for i, e := range t.edges {
		reduced[i] = minus(minus(e.cost<<shift, byNode[e.a]), byNode[e.b])
	}
	for pair := range slices.Chunk(byCut, 2) {
		c, multiplier := t.cuts[index(pair[0], len(t.cuts), "a cut")], pair[1]
		if multiplier < 0 && !c.exact {
			refuse("cut %d has a multiplier below 0, but no upper limit", pair[0])
		}
		count(multiplier, c.least)
		c.each(func(i int32) { reduced[i] = minus(reduced[i], multiplier) })
	}
	for i, e := range t.edges {
		if e.use == taken || e.use == free && reduced[i] < 0 {
			count(reduced[i], 1)
		}
	}
	return slack, reduced
}

func minus(a, b int64) int64 {
	difference := a - b
	if (difference < a) != (b > 0) {
		refuse("a reduced cost does not fit in 64 bits")
	}
	return difference
}
