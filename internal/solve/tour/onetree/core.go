package onetree

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/unionfind"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// An edge is sorted as one word: its rough weight in two digits, and then its ends.
const nodeBits, digitBits = 21, 11

// core is the few edges on which penalties climb, in floating point. It steers, and bounds nothing. Nodes are
// numbered along a cycle, so that neighbours are near in memory, and the last node is still the last.
type core struct {
	nodes []int32 // by number
	// unit is the weight that counts as 1 here.
	unit               float64
	edges, mates, last []coreEdge
	lastHasMate        bool // and it is the first of its edges
	// degrees is set by span.
	degrees      []int32
	words, spare []uint64
	sets         unionfind.Sets
}

type coreEdge struct {
	a, b   int32
	weight float32
}

// newCore takes each node's best few edges, and those of the best cycle, without which penalties may rise for ever.
func (a *Ascent) newCore() *core {
	const perNode = 5
	cycle, length, _ := a.incumbent.Best()
	n := int32(len(cycle))
	after := slices.Index(cycle, n-1) + 1
	c := &core{
		nodes: slices.Concat(cycle[after:], cycle[:after]), degrees: make([]int32, n),
		unit: float64(length) * float64(a.scale) / float64(n) / meanWeight,
	}
	numbers := numbered(c.nodes)
	take := func(e tsp.Edge) {
		x, y := numbers[e.A], numbers[e.B]
		edge := coreEdge{min(x, y), max(x, y), float32(float64(e.Cost) * float64(a.scale) / c.unit)}
		switch mates := a.graph.Nodes[e.A].Mate == e.B; {
		case edge.b == n-1 && mates:
			c.last, c.lastHasMate = slices.Insert(c.last, 0, edge), true
		case edge.b == n-1:
			c.last = append(c.last, edge)
		case mates:
			c.mates = append(c.mates, edge)
		default:
			c.edges = append(c.edges, edge)
		}
	}
	for _, e := range a.edgesOf(c.nodes) {
		take(e)
	}
	counts := make([]int32, n)
	for _, e := range a.Ranked() {
		if (counts[e.A] < perNode || counts[e.B] < perNode || max(e.A, e.B) == n-1) && !beside(numbers, e) {
			take(e)
		}
		counts[e.A]++
		counts[e.B]++
	}
	c.words, c.spare = make([]uint64, len(c.edges)), make([]uint64, len(c.edges))
	return c
}

// span finds a 1-tree that is the cheapest but for rounding, and returns about its value.
func (c *core) span(penalties []float32) (value float64) {
	c.sets.Reset(len(c.nodes))
	clear(c.degrees)
	weight := func(e coreEdge) float32 { return e.weight + penalties[e.a] + penalties[e.b] }
	take := func(e coreEdge) {
		value += float64(weight(e))
		c.degrees[e.a]++
		c.degrees[e.b]++
	}
	for _, e := range c.mates {
		c.sets.Join(e.a, e.b)
		take(e)
	}
	c.sort(penalties)
	var sum int64
	for _, word := range c.words {
		if a, b := int32(word>>nodeBits%(1<<nodeBits)), int32(word%(1<<nodeBits)); c.sets.Join(b, a) {
			sum += int64(word>>(2*nodeBits)) - zeroWeight
			c.degrees[a]++
			c.degrees[b]++
		}
	}
	for place := range 2 {
		for i := place + 1; i < len(c.last) && (place > 0 || !c.lastHasMate); i++ {
			if weight(c.last[i]) < weight(c.last[place]) {
				c.last[place], c.last[i] = c.last[i], c.last[place]
			}
		}
		take(c.last[place])
	}
	for _, penalty := range penalties {
		value -= 2 * float64(penalty)
	}
	return value + float64(sum)
}

// zeroWeight is what a weight of 0 is sorted as.
const zeroWeight = 1 << (2*digitBits - 2)

// sort puts the edges into words by rising weight.
func (c *core) sort(penalties []float32) {
	var starts [2][1 << digitBits]int32
	for i, e := range c.edges {
		weight := int64(e.weight + penalties[e.a] + penalties[e.b] + (zeroWeight + 0.5))
		key := uint64(max(0, min(weight, 1<<(2*digitBits)-1)))
		c.words[i] = key<<(2*nodeBits) | uint64(e.a)<<nodeBits | uint64(e.b)
		starts[0][key%(1<<digitBits)]++
		starts[1][key>>digitBits%(1<<digitBits)]++
	}
	for pass := range starts {
		start, total, shift, sorted := &starts[pass], int32(0), (2*nodeBits+digitBits*pass)&63, c.spare
		for digit, count := range start {
			start[digit], total = total, total+count
		}
		for _, word := range c.words {
			digit := word >> shift % (1 << digitBits)
			sorted[start[digit]] = word
			start[digit]++
		}
		c.words, c.spare = sorted, c.words
	}
}
