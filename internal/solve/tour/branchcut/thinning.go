package branchcut

import (
	"github.com/gridtour/gridtour/internal/solve/lp"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// offset is a multiple of a node's degree equation that is taken off a cut. The row then says the same in fewer
// entries: the edges that leave two nodes, for one, become the edge between them.
type offset struct{ node, times int32 }

// thinner is scratch memory for rows with offsets.
type thinner struct {
	coefficients []int32 // by edge; zero between rows
	touched      []int32
	queue        []int32
	queued       []bool
	entries      []lp.Entry
}

func (t *thinner) load(terms []cuts.Term, edges int) {
	if len(t.coefficients) < edges {
		t.coefficients = make([]int32, 2*edges)
	}
	t.touched = t.touched[:0]
	for _, term := range terms {
		t.coefficients[term.Edge], t.touched = term.Coefficient, append(t.touched, term.Edge)
	}
}

func (t *thinner) subtract(o offset, at *tsp.Incidence) {
	for _, link := range at.At(o.node) {
		if t.coefficients[link.Edge] == 0 {
			t.touched = append(t.touched, link.Edge)
		}
		t.coefficients[link.Edge] -= o.times
	}
}

// unload returns the row's entries, which are valid until the next call.
func (t *thinner) unload() []lp.Entry {
	t.entries = t.entries[:0]
	for _, edge := range t.touched {
		if c := t.coefficients[edge]; c != 0 {
			t.entries, t.coefficients[edge] = append(t.entries, lp.Entry{Index: edge, Value: float64(c)}), 0
		}
	}
	return t.entries
}

// thin takes off the loaded row, node by node, whatever leaves fewer entries. Basic edges count for more, since
// every solve with the basis reads them.
func (r *relaxation) thin() (offsets []offset) {
	t, at := &r.thinner, r.core.incidence(r.graph.Len())
	if t.queued == nil {
		t.queued = make([]bool, r.graph.Len())
	}
	enqueue := func(node int32) {
		if !t.queued[node] {
			t.queued[node], t.queue = true, append(t.queue, node)
		}
	}
	t.queue = t.queue[:0]
	for _, edge := range t.touched {
		enqueue(r.core.edges[edge].A)
		enqueue(r.core.edges[edge].B)
	}
	for head := 0; head < len(t.queue); head++ {
		const widest, basicWeight = 8, 2
		node := t.queue[head]
		t.queued[node] = false
		var weights [2 * widest]int32 // by coefficient
		best := int32(0)
		for _, link := range at.At(node) {
			if c := t.coefficients[link.Edge]; c >= -widest && c < widest {
				weights[c+widest]++
				if r.lp.Basic(r.lp.Column(int(link.Edge))) {
					weights[c+widest] += basicWeight
				}
				if weights[c+widest] > weights[best+widest] {
					best = c
				}
			}
		}
		r.expander.Work += int64(10 + 4*len(at.At(node)))
		if weights[best+widest] > weights[widest] {
			offsets = append(offsets, offset{node, best})
			t.subtract(offset{node, best}, at)
			for _, link := range at.At(node) {
				enqueue(link.To)
			}
		}
	}
	return offsets
}

// taken is what a row's offsets take off its value.
func (r *row) taken() (sum float64) {
	for _, o := range r.offsets {
		sum += 2 * float64(o.times)
	}
	return sum
}

// duals returns the multipliers of the degree equations and of the cuts as they are, with no offsets.
func (r *relaxation) duals() []float64 {
	duals := r.lp.Duals(nil)
	for k, row := range r.rows {
		for _, o := range row.offsets {
			duals[o.node] -= float64(o.times) * duals[r.graph.Len()+k]
		}
	}
	return duals
}
