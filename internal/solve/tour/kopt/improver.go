package kopt

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// Hints shares the latest candidate lists between goroutines.
type Hints struct {
	latest atomic.Pointer[Candidates]
	sewing sync.Mutex // held from reading the incumbent to offering it with a patch
}

// Publish replaces the lists by ones drawn from edges ranked by promise.
func (h *Hints) Publish(g *tsp.Graph, ranked []tsp.Edge) {
	candidates := Choose(g, ranked)
	h.latest.Store(&candidates)
}

// Improver runs a search against a shared incumbent, in slices of counted work.
type Improver struct {
	// Relieved says that other goroutines search too, so that Rest should do little.
	Relieved            bool
	ctx                 context.Context
	search              *Search
	incumbent           *tsp.Incumbent
	hints               *Hints
	adopted             cost.Cost // the incumbent's cost when the search last matched it
	futile              int       // kicks since the incumbent last fell
	credit              int64
	sinceHint, hintWork int64
	nodes               []int32
	crossover           crossover
	donatedAt           int64 // the search's work by then
	// patcher is nil unless the cycle is searched a patch at a time.
	patcher *patcher
}

// NewImprover needs an incumbent that holds a cycle, and hints that have been published.
func NewImprover(ctx context.Context, g *tsp.Graph, incumbent *tsp.Incumbent, hints *Hints, seed uint64) *Improver {
	m := &Improver{
		ctx: ctx, search: New(g, *hints.latest.Load(), seed), incumbent: incumbent, hints: hints, adopted: cost.None,
	}
	if g.Len() >= threshold.Of(ctx).FewestPatched {
		m.patcher = &patcher{patch: newPatch(g), incumbent: incumbent, hints: hints, random: m.search.random}
	}
	return m
}

// Start takes the incumbent's cycle to a local optimum.
func (m *Improver) Start() {
	m.adopt()
	m.search.Descend(m.ctx)
	m.offer()
}

// adopt takes up the latest hints, and the incumbent's cycle if another goroutine has improved it.
func (m *Improver) adopt() {
	m.search.Prefer(*m.hints.latest.Load())
	if m.incumbent.Length() < m.adopted {
		cycle, length, _ := m.incumbent.Best()
		m.search.Load(cycle)
		m.adopted, m.futile = length, 0
	}
}

func (m *Improver) offer() {
	if length := m.search.Length(); length < m.incumbent.Length() {
		m.nodes = m.search.Nodes(m.nodes[:0])
		m.incumbent.Offer(m.nodes, length)
		m.adopted, m.futile = length, 0
	}
}

// donate gives the incumbent the stretches in which the search's cycle is cheaper, even if the whole is not.
func (m *Improver) donate() {
	s := m.search
	m.offer()
	best, _, _ := m.incumbent.Best()
	m.nodes = s.Nodes(m.nodes[:0])
	cycle, gain, work := m.crossover.cross(s.graph, best, m.nodes, s.random)
	s.Work += work
	m.donatedAt = s.Work
	if gain > 0 {
		m.incumbent.Offer(cycle, s.graph.Length(cycle))
		m.adopt()
	}
}

// Improve kicks for about the given work, and returns the work done.
func (m *Improver) Improve(work int64) int64 {
	const meanLeeway = 0.3       // of a mean edge
	const donationWorkEach = 400 // between donations, for each node
	if m.patcher != nil {
		return m.improvePatches(work)
	}
	s, before := m.search, m.search.Work
	for m.adopt(); s.Work < before+work && m.ctx.Err() == nil; m.futile++ {
		var leeway cost.Cost
		if m.futile > len(s.slots)/2 {
			m.offer()
			leeway = cost.Cost(meanLeeway * s.random.ExpFloat64() * float64(s.length) / float64(len(s.slots)))
		}
		s.Kick(m.ctx, leeway)
		if s.Work > m.donatedAt+donationWorkEach*int64(len(s.slots)) {
			m.donate()
		}
	}
	m.offer()
	return s.Work - before
}

func (m *Improver) improvePatches(work int64) (done int64) {
	for done < work && m.ctx.Err() == nil {
		before := m.incumbent.Length()
		spent, kicks := m.patcher.improve(m.ctx)
		done, m.futile = done+spent, m.futile+kicks
		if m.incumbent.Length() < before {
			m.futile = 0
		}
	}
	return done
}

// stalledKicks counts futile ones for each node.
const stalledKicks = 3

// Stalled reports whether more kicks are unlikely to improve the incumbent soon.
func (m *Improver) Stalled() bool { return m.futile > stalledKicks*len(m.search.slots) }

// Rest searches for a share of the work that its caller has done: a large share while a large problem's route still
// improves, and a small one where a proof is near, since the LP's hints then do more than kicks.
func (m *Improver) Rest(work int64) {
	const middling, large, leastSlice = 400, 1200, 200e3
	share := 2.0
	if nodes := len(m.search.slots); nodes <= middling || m.Stalled() || m.Relieved {
		// The longer the search has been futile, the likelier it is that only the proof is left.
		share = 0.15 * min(1, float64(stalledKicks*nodes)/float64(1+m.futile))
	} else if nodes <= large {
		share = 0.05
	}
	m.sinceHint += work
	m.credit += int64(share * float64(work))
	if m.credit > leastSlice {
		m.credit -= m.Improve(m.credit)
	}
}

// Hint draws new candidates from ranked edges, and tries the cycle that they suggest, unless it did so recently.
func (m *Improver) Hint(rank func() []tsp.Edge) {
	if m.sinceHint < m.hintWork {
		return
	}
	s, ranked := m.search, rank()
	m.hints.Publish(s.graph, ranked)
	m.adopt()
	before, kept, keptLength := s.Work, s.Nodes(nil), s.Length()
	if cycle := s.graph.Greedy(m.ctx, ranked); cycle != nil && s.graph.Length(cycle) != cost.None {
		s.Load(cycle)
		s.Descend(m.ctx)
		m.donate()
		if s.Length() > keptLength {
			s.Load(kept)
		}
	}
	m.sinceHint, m.hintWork = 0, s.Work-before+int64(200*len(ranked))
}

// Shortlist keeps each node's first few edges from a ranked list.
func Shortlist(g *tsp.Graph, ranked []tsp.Edge) (edges []tsp.Edge) {
	for a, list := range Choose(g, ranked) {
		for _, arc := range list {
			edges = append(edges, tsp.Edge{A: int32(a), B: arc.To, Cost: arc.Cost})
		}
	}
	return edges
}
