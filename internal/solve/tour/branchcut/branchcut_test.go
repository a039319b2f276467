package branchcut

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/lp"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// instance is a graph on which the LP alone seldom finishes, a first cycle, and the optimum.
type instance struct {
	graph   *tsp.Graph
	first   []int32
	runs    [][]int32
	optimum cost.Cost
}

func drawInstance(random *rand.Rand) instance {
	n := 9 + random.IntN(4)
	costs, nodes := oracle.Triangles(random, n), slices.Repeat([]tsp.Node{{Mate: tsp.Nowhere}}, n)
	var in instance
	for node := range n {
		in.first = append(in.first, int32(node))
	}
	// Edges may be missing, but none of the first cycle's. The oracle is paid for keeping mates, or a run, together.
	for range random.IntN(2 * n) {
		if a, b := random.IntN(n), random.IntN(n); a > b+1 && a-b < n-1 {
			costs.Set(a, b, cost.None)
		}
	}
	const prize = 1 << 20
	var paid cost.Cost
	switch random.IntN(4) {
	case 0:
		nodes[0].Mate, nodes[1].Mate, paid = 1, 0, prize
	case 1:
		in.runs, paid = [][]int32{{2, 3, 4, 5}}, 3*prize
	}
	in.graph = tsp.Dense(nodes, func(a, b int32) cost.Cost { return costs.Between(int(a), int(b)) })
	in.optimum = paid + oracle.CheapestCycle(n, func(a, b int32) cost.Cost {
		c := in.graph.Cost(a, b)
		if nodes[a].Mate == b || in.runs != nil && slices.Contains(in.runs[0], a) && slices.Contains(in.runs[0], b) {
			return cost.Plus(c, -prize)
		}
		return c
	})
	return in
}

type idle struct{}

func (idle) Rest(int64)         {}
func (idle) Hint(func() []Edge) {}

// prove fails the test at any bound above the optimum, and returns the problem as the search left it.
func (in instance) prove(ctx context.Context, t *testing.T, spoil *sabotage, partner Partner) *Problem {
	t.Helper()
	p := &Problem{Runs: in.runs, sabotage: spoil}
	p.Incumbent = tsp.NewIncumbent(1, func(cycle []int32, length, bound cost.Cost) {
		if bound > in.optimum || length < in.optimum || length != in.graph.Length(cycle) {
			t.Errorf("cost %d and bound %d, where the optimum is %d, under %+v",
				length, bound, in.optimum, threshold.Of(ctx).Tour)
		}
	})
	p.Incumbent.Offer(in.first, in.graph.Length(in.first))
	if h, helped := partner.(*helper); helped {
		h.help = func() { p.Help(ctx, in.graph, idle{}, 2) }
		defer h.Wait()
	}
	p.Prove(ctx, in.graph, nil, partner, 1)
	return p
}

// helper starts another worker on the tree whenever the first one rests.
type helper struct {
	idle
	sync.WaitGroup
	help func()
}

func (h *helper) Rest(int64) { h.Go(h.help) }

func proven(p *Problem) bool {
	_, length, bound := p.Incumbent.Best()
	return length == bound
}

// cramped leaves out the combs and shrinks the reserve, so that there is a tree, and often a second.
func cramped(ctx context.Context, random *rand.Rand) context.Context {
	return threshold.With(ctx, func(s *threshold.Set) {
		s.MostForCombs, s.ReserveEach = oracle.Pick(random, 0, 0, 0, 99), oracle.Pick(random, 0, 0, 1, 30)
		s.MostWaiting, s.PricingBatch = oracle.Pick(random, 0, 1, 99), oracle.Pick(random, 1, 7, 999)
	})
}

func TestTheTreesProveTheOptimum(t *testing.T) {
	trees, laterTrees := 0, 0
	oracle.Trials(t, 700, func(random *rand.Rand) {
		in, ctx := drawInstance(random), cramped(t.Context(), random)
		p := in.prove(ctx, t, nil, oracle.Pick[Partner](random, idle{}, idle{}, new(helper)))
		if !proven(p) {
			t.Fatal("the search ended with no proof")
		}
		if last := p.tree.Load(); last != nil {
			trees++
			if len(last.reserve.edges) > max(1, threshold.Of(ctx).ReserveEach*in.graph.Len()) {
				laterTrees++
			}
		}
	})
	if oracle.TooFew(trees < 100 || laterTrees < 20) {
		t.Errorf("only %d proofs needed a tree, and %d a second", trees, laterTrees)
	}
}

func TestASearchStoppedAtAnyPollClaimsNothingFalse(t *testing.T) {
	oracle.Trials(t, 250, func(random *rand.Rand) {
		in, ctx := drawInstance(random), cramped(t.Context(), random)
		whole := oracle.StopAt(ctx, math.MaxInt64)
		if in.prove(whole, t, nil, idle{}).tree.Load() == nil {
			return
		}
		for range 40 {
			in.prove(oracle.StopAt(ctx, random.Int64N(whole.Count())), t, nil, idle{})
		}
	})
}

func TestAnLPThatLiesGivesNoFalseBound(t *testing.T) {
	unproven, sound := 0, 0
	oracle.Trials(t, 2500, func(random *rand.Rand) {
		in := drawInstance(random)
		honestFor, oneIn, lie := random.IntN(20), oracle.Pick(random, 1, 3, 10), random.IntN(4)
		lies := func(kind int) bool { return kind == lie && honestFor < 0 && random.IntN(oneIn) == 0 }
		spoil := &sabotage{
			solve: func(honest func() lp.Status) lp.Status {
				honestFor--
				if lies(3) {
					return lp.Optimal
				}
				status := honest()
				if lies(0) {
					return oracle.Pick(random, lp.Infeasible, lp.CutOff, lp.Unfinished)
				}
				return status
			},
			duals: func(duals []float64) {
				size := oracle.Pick(random, 0.01, 1, 100, 1e15, 1e300, math.Inf(1), math.NaN())
				for i := range duals {
					if lies(1) {
						duals[i] += size * random.NormFloat64()
					}
				}
			},
			splits: func(trials []trial) []trial {
				if lies(2) {
					return nil
				}
				return trials
			},
		}
		if proven(in.prove(oracle.StopAt(cramped(t.Context(), random), 3000), t, spoil, idle{})) {
			sound++
		} else {
			unproven++
		}
	})
	if oracle.TooFew(unproven < 100 || sound < 200) {
		t.Errorf("%d runs were proven and %d were not", sound, unproven)
	}
}

// rootWorker has solved the root's LP, and no more.
func (in instance) rootWorker(ctx context.Context) (*worker, outcome) {
	p := &Problem{Incumbent: tsp.NewIncumbent(1, func([]int32, cost.Cost, cost.Cost) {}), Runs: in.runs}
	p.Incumbent.Offer(in.first, in.graph.Length(in.first))
	w := p.newRoot(ctx, in.graph, nil, idle{}, 1)
	return w, w.tighten(func(*certificate) {})
}

func TestAThinnedRowSaysWhatItsCutDoes(t *testing.T) {
	thinned := 0
	oracle.Trials(t, 200, func(random *rand.Rand) {
		w, outcome := drawInstance(random).rootWorker(cramped(t.Context(), random))
		if outcome != fractional {
			return
		}
		for k, r := range w.rows {
			thinned += min(1, len(r.offsets))
			want := float64(r.cut.Least) - w.expander.Violation(r.cut, &w.solution)
			if got := w.lp.Value(w.rowVariable(k)) + r.taken(); math.Abs(got-want) > 1e-5 {
				t.Fatalf("a row with offsets %v has the value %v, and its cut %v", r.offsets, got, want)
			}
		}
		if c, _ := w.price(); math.Abs(float64(c.bound())-w.lp.Objective()) > 1.1 {
			t.Fatalf("the duals give %d, and the LP %v", c.bound(), w.lp.Objective())
		}
	})
	if oracle.TooFew(thinned < 20) {
		t.Errorf("only %d rows were thinned", thinned)
	}
}

func TestReducedCostFixingHoldsForEveryEdge(t *testing.T) {
	checked := 0
	oracle.Trials(t, 120, func(random *rand.Rand) {
		in := drawInstance(random)
		in.runs = nil
		w, outcome := in.rootWorker(cramped(t.Context(), random))
		if outcome != fractional || in.graph.Len() > 10 {
			return
		}
		checked++
		reserve, beyond := w.shortlist(random.IntN(12), nil)
		known := map[uint64]fixing{}
		for _, list := range []*edgeList{&w.core, reserve} {
			for i, e := range list.edges {
				known[e.Key()] = list.fixings[i]
			}
		}
		for a := range int32(in.graph.Len()) {
			for b := range a {
				g, listed := known[Edge{A: a, B: b}.Key()]
				if !listed {
					g.ifUsed = beyond
				}
				// The claims speak only of cycles that beat the incumbent.
				with, without := in.cheapest(a, b, true), in.cheapest(a, b, false)
				if min(g.ifUsed, w.Incumbent.Length()) > with || min(g.ifUnused, w.Incumbent.Length()) > without {
					t.Fatalf("edge %d-%d has %+v, but cycles of %d and %d", a, b, g, with, without)
				}
			}
		}
	})
	if oracle.TooFew(checked < 8) {
		t.Errorf("only %d roots were fractional", checked)
	}
}

// cheapest is the least cost of a cycle that keeps the mates together, and uses an edge or does not.
func (in instance) cheapest(a, b int32, used bool) cost.Cost {
	const prize, matePrize = 1 << 20, 1 << 24
	var paid cost.Cost
	if used {
		paid += prize
	}
	if in.graph.Nodes[0].Mate != tsp.Nowhere {
		paid += matePrize
	}
	return cost.Plus(paid, oracle.CheapestCycle(in.graph.Len(), func(x, y int32) cost.Cost {
		c := in.graph.Cost(x, y)
		if in.graph.Nodes[x].Mate == y {
			c -= matePrize
		}
		if max(x, y) != a || min(x, y) != b {
			return c
		} else if used {
			return cost.Plus(c, -prize)
		}
		return cost.None
	}))
}
