package meeting

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// trial is a problem with all its routes, as lists of vertices.
type trial struct {
	Problem
	routes [][]int
}

// drawRules mostly has few stops. Otherwise it fills a set's every bit, and fixes the order but for two stretches.
func drawRules(random *rand.Rand) precedence.Graph {
	if stops := 2 + random.IntN(6); random.IntN(50) > 0 {
		return precedence.New(stops, oracle.Before(random, stops, 2*stops))
	}
	order, first, second := random.Perm(MostStops), random.IntN(MostStops/3), random.IntN(MostStops/3+1)
	var rules []precedence.Rule
	for i := range order {
		for j := i + 1; j < min(i+6, len(order)); j++ {
			if free := i/3 == j/3 && (i/3 == first || i/3 == second); !free {
				rules = append(rules, precedence.Rule{int32(order[i]), int32(order[j])})
			}
		}
	}
	return precedence.New(MostStops, rules)
}

func drawTrial(random *rand.Rand) *trial {
	rules, symmetric := drawRules(random), random.IntN(2) == 0
	stops, end := rules.Stops, oracle.Pick(random, -1, 0, 1)
	costs := oracle.Costs(random, stops+2, symmetric, !symmetric && end != 0 && random.IntN(3) == 0)
	t := &trial{Problem: Problem{Rules: rules, Direct: random.IntN(2) == 0, Stride: 1}}
	t.Leg = func(from, to int) cost.Cost {
		if from > 0 {
			from++
		}
		if to <= stops {
			return costs.Between(from, to+1)
		} else if end >= 0 {
			return costs.Between(from, end)
		}
		return 0
	}
	var extend func(route []int)
	extend = func(route []int) {
		if len(route) > stops {
			t.routes = append(t.routes, append(route, stops+1))
		}
		for stop := range stops {
			waits := slices.ContainsFunc(rules.Earlier[stop], func(s int32) bool { return !slices.Contains(route, int(s)+1) })
			if !waits && !slices.Contains(route, stop+1) {
				extend(append(slices.Clip(route), stop+1))
			}
		}
	}
	extend([]int{0})
	return t
}

func (t *trial) price(route []int) (length cost.Cost) {
	for i, to := range route[1:] {
		length = cost.Plus(length, t.Leg(route[i], to))
	}
	return length
}

// drawCut colours the vertices at random, and counts the crossings of every route. It returns nil if one has none.
func (t *trial) drawCut(random *rand.Rand) *cuts.Cut {
	end, runs := t.Rules.Stops+1, random.IntN(2) == 0
	colours, sets := make([]int, end+1), make([][]int32, 2+random.IntN(3))
	for v := range int32(end + 1) {
		colour := random.IntN(len(sets))
		switch {
		case runs && (v == 0 || int(v) == end):
			colour = 0
		case runs:
			sets[colour] = append(sets[colour], 2*v-1, 2*v)
		case colour == 0 && int(v) < end:
			sets[0] = append(sets[0], 2*v)
		case colour == 1 && v > 0:
			sets[1] = append(sets[1], 2*v-1)
		}
		colours[v] = colour
	}
	cut := &cuts.Cut{Pairs: [][2][]int32{{sets[0], sets[1]}}, Least: 1}
	if runs {
		cut = &cuts.Cut{Sets: slices.DeleteFunc(sets[1:], func(nodes []int32) bool { return nodes == nil })}
		cut.Least = 2*len(cut.Sets) + 2
	}
	for _, route := range t.routes {
		count := 0
		for i, to := range route[1:] {
			if a, b := colours[route[i]], colours[to]; runs && a != b && b != 0 {
				count += 2
			} else if !runs && a == 0 && b == 1 {
				count++
			}
		}
		if cut.Least = min(cut.Least, count); count == 0 {
			return nil
		}
	}
	return cut
}

func (t *trial) search(random *rand.Rand, length cost.Cost) *Search {
	scale := float64(length) * oracle.Pick(random, 0.01, 0.1, 1)
	byNode := make([]float64, 2*t.Rules.Stops+2)
	for node := range byNode {
		byNode[node] = scale * random.NormFloat64()
	}
	var byCut []float64
	var rows []*cuts.Cut
	for range oracle.Pick(random, 2, 4, 20, 20, 1000/len(t.routes)) {
		if cut := t.drawCut(random); cut != nil {
			byCut = append(byCut, scale*oracle.Pick(random, 1, 1, 0.3, random.Float64(), -1, math.NaN(), math.Inf(1)))
			rows = append(rows, cut)
		}
	}
	return New(t.Problem, length, byNode, byCut, rows)
}

// excesses returns those of a route's paths from one end, by the index of their last vertex. It is nil if an arc
// is too long for the search.
func excesses(s *Search, route []int, direction int) []int64 {
	all, at, stride := make([]int64, len(route)), direction*s.end, 1-2*direction
	l := label{reach: reach{served: 1 << at}, step: step{last: uint8(at)}}
	for range s.end {
		at += stride
		arcs := s.arcs[direction][l.last]
		i := slices.IndexFunc(arcs, func(a arc) bool { return a.from+a.to-int(l.last) == route[at] })
		if i < 0 {
			return nil
		}
		l.pay(&arcs[i], [2]set{l.served, s.everything &^ l.served}[direction])
		s.cross(&l, &arcs[i])
		l.served, l.last, l.paid = l.served|1<<route[at], uint8(route[at]), l.paid+arcs[i].reduced
		all[at] = l.paid + s.unspared(&l, direction) + s.owed(&l, direction)
		if all[at] < max(l.paid, all[at-stride]+arcs[i].reduced) {
			all[at] = math.MinInt64
		}
	}
	return all
}

func TestExcessNeverFallsAndAddsUp(t *testing.T) {
	oracle.Trials(t, 1500, func(random *rand.Rand) {
		trial := drawTrial(random)
		length := trial.price(trial.routes[0])
		if length >= 1<<mostBits {
			return
		}
		s := trial.search(random, length+1)
		for range 60 {
			route := oracle.Pick(random, trial.routes...)
			there, back := excesses(s, route, forward), excesses(s, route, backward)
			for i := range there {
				if whole := int64(trial.price(route))<<s.shift - s.base; min(there[i], back[i]) < 0 || there[i]+back[i] > whole {
					t.Fatalf("the route %v has %d, and its paths %v and %v", route, whole, there, back)
				}
			}
		}
	})
}

// The first route is only claimed, so no false bound can hide behind it.
func TestPassesFindTheOptimum(t *testing.T) {
	oracle.Trials(t, 1500, func(random *rand.Rand) {
		trial, optimum := drawTrial(random), cost.None
		for _, route := range trial.routes {
			optimum = min(optimum, trial.price(route))
		}
		if optimum >= 1<<(mostBits-1) {
			return
		}
		claimed := optimum + oracle.Pick(random, 1, 1, 1+optimum/5)
		s := trial.search(random, claimed)
		s.forwardShare = oracle.Pick(random, 0.2, 0.5, 0.8)
		for {
			bound, order, finished := s.Pass(oracle.StopAt(t.Context(), oracle.Pick[int64](random, 3, 1e9)), claimed)
			if finished && bound > optimum {
				t.Fatalf("the bound %d is above the optimum %d", bound, optimum)
			} else if order == nil {
				continue
			}
			route := []int{0}
			for _, stop := range append(order, int32(len(order))) {
				route = append(route, int(stop)+1)
			}
			legal := slices.ContainsFunc(trial.routes, func(other []int) bool { return slices.Equal(other, route) })
			if !legal || trial.price(route) != bound {
				t.Fatalf("the route %v is said to cost %d", route, bound)
			}
			return
		}
	})
}
