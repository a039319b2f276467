package meeting

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// trial is a problem with all its states. The first is at the start, the last at the end, and moves lead to later ones.
type trial struct {
	Problem
	states []state
	// places gives each vertex's rough place along a route.
	places []int
}

type state struct {
	last  int
	moves []int
}

// drawRules mostly has few stops. Otherwise it has up to a set's every bit, and keeps each stop near its place.
func drawRules(random *rand.Rand) (_ precedence.Graph, places []int) {
	if stops := 2 + random.IntN(6); random.IntN(8) > 0 {
		return precedence.New(stops, oracle.Before(random, stops, 2*stops)), make([]int, stops+2)
	}
	stops, band := oracle.Pick(random, 8+random.IntN(MostStops-8), MostStops), 2+random.IntN(3)
	order, places := random.Perm(stops), make([]int, stops+2)
	places[stops+1] = stops
	var rules []precedence.Rule
	for i, stop := range order {
		places[stop+1] = i
		for j := i + 1; j < min(i+2*band, stops); j++ {
			if j-i >= band || random.IntN(6) == 0 {
				rules = append(rules, precedence.Rule{int32(stop), int32(order[j])})
			}
		}
	}
	return precedence.New(stops, rules), places
}

func statesOf(rules precedence.Graph) []state {
	states, served, numbers := []state{{}}, []uint64{0}, map[[2]uint64]int{}
	for at := 0; at < len(states); at++ {
		done := func(stop int32) bool { return served[at]>>stop&1 == 1 }
		for stop := range int32(rules.Stops + 1) {
			if done(stop) || int(stop) == rules.Stops && served[at] != 1<<stop-1 ||
				int(stop) < rules.Stops && slices.ContainsFunc(rules.Earlier[stop], func(s int32) bool { return !done(s) }) {
				continue
			}
			key := [2]uint64{served[at] | 1<<stop, uint64(stop)}
			if numbers[key] == 0 {
				numbers[key] = len(states)
				states, served = append(states, state{last: int(stop) + 1}), append(served, key[0])
			}
			states[at].moves = append(states[at].moves, numbers[key])
		}
	}
	return states
}

func drawTrial(random *rand.Rand) *trial {
	rules, places := drawRules(random)
	stops, symmetric, end := rules.Stops, random.IntN(2) == 0, oracle.Pick(random, -1, 0, 1)
	costs := oracle.Costs(random, stops+2, symmetric, !symmetric && end != 0 && random.IntN(3) == 0)
	t := &trial{Problem{Rules: rules, Direct: random.IntN(2) == 0}, statesOf(rules), places}
	// Every route costs one more than a multiple of the stride.
	t.Stride = oracle.Pick[cost.Cost](random, 1, 1, 2, 7)
	for i, c := range costs.Values {
		if c != cost.None && i < costs.Columns {
			costs.Values[i] = c*t.Stride + 1
		} else if c != cost.None {
			costs.Values[i] = c * t.Stride
		}
	}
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
	return t
}

// least is the cost of the cheapest route, at any costs.
func (t *trial) least(leg func(from, to int) cost.Cost) cost.Cost {
	best := slices.Repeat([]cost.Cost{cost.None}, len(t.states))
	best[0] = 0
	for at, from := range t.states {
		for _, next := range from.moves {
			best[next] = min(best[next], cost.Plus(best[at], leg(from.last, t.states[next].last)))
		}
	}
	return best[len(best)-1]
}

// drawRoute returns a list of vertices.
func (t *trial) drawRoute(random *rand.Rand) []int {
	route := []int{0}
	for at := t.states[0]; at.moves != nil; route = append(route, at.last) {
		at = t.states[oracle.Pick(random, at.moves...)]
	}
	return route
}

func (t *trial) allows(route []int) bool {
	at := t.states[0]
	for _, vertex := range route[1:] {
		i := slices.IndexFunc(at.moves, func(next int) bool { return t.states[next].last == vertex })
		if i < 0 {
			return false
		}
		at = t.states[at.moves[i]]
	}
	return at.moves == nil
}

func (t *trial) price(route []int) (length cost.Cost) {
	for i, to := range route[1:] {
		length = cost.Plus(length, t.Leg(route[i], to))
	}
	return length
}

// drawCut colours the vertices around some place at random. It returns nil if some route has no crossing.
func (t *trial) drawCut(random *rand.Rand) *cuts.Cut {
	end, runs := t.Rules.Stops+1, random.IntN(2) == 0
	colours, sets := make([]int, end+1), make([][]int32, 2+random.IntN(3))
	centre, radius := oracle.Pick(random, t.places...), oracle.Pick(random, 2, 4, end)
	outside := oracle.Pick(random, [2]int{0, 1}, [2]int{2, 2})
	for v := range int32(end + 1) {
		colour, far := random.IntN(len(sets)), max(t.places[v]-centre, centre-t.places[v]) > radius
		if far {
			colour = outside[min(max(t.places[v]-centre, 0), 1)]
		}
		switch {
		case runs && (far || v == 0 || int(v) == end):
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
	fewest := t.least(func(from, to int) cost.Cost {
		if a, b := colours[from], colours[to]; runs && a != b && b != 0 {
			return 2
		} else if !runs && a == 0 && b == 1 {
			return 1
		}
		return 0
	})
	if cut.Least = min(cut.Least, int(fewest)); fewest == 0 {
		return nil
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
	for range oracle.Pick(random, 2, 4, 20, 20, min(1000, 2e5/len(t.states))) {
		if cut := t.drawCut(random); cut != nil {
			byCut = append(byCut, scale*oracle.Pick(random, 1, 1, 0.3, random.Float64(), -1, math.NaN(), math.Inf(1)))
			rows = append(rows, cut)
		}
	}
	if random.IntN(50) == 0 {
		times := 1 + 4*mostCuts/max(len(rows), 1)
		byCut, rows = slices.Repeat(byCut, times), slices.Repeat(rows, times)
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
	oracle.Trials(t, 1000, func(random *rand.Rand) {
		trial := drawTrial(random)
		length := trial.price(trial.drawRoute(random))
		if length >= 1<<mostBits-1 {
			return
		}
		s := trial.search(random, length+1)
		for range 60 {
			route := trial.drawRoute(random)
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
	oracle.Trials(t, 1000, func(random *rand.Rand) {
		trial := drawTrial(random)
		optimum := trial.least(trial.Leg)
		if optimum >= 1<<(mostBits-1) {
			return
		}
		claimed := optimum + trial.Stride*oracle.Pick(random, 1, 1, 1+optimum/5/trial.Stride)
		s := trial.search(random, claimed)
		s.forwardShare = oracle.Pick(random, 0.2, 0.5, 0.8)
		for {
			room, polls := oracle.Pick(random, random.IntN(8*s.end), 1e9), oracle.Pick(random, random.IntN(2*s.end), 1e9)
			ctx := threshold.With(t.Context(), func(limits *threshold.Set) { limits.MostMeetingLabels = room })
			bound, order, finished := s.Pass(oracle.StopAt(ctx, int64(polls)), claimed)
			if finished && bound > optimum {
				t.Fatalf("the bound %d is above the optimum %d", bound, optimum)
			} else if order == nil {
				continue
			}
			route := []int{0}
			for _, stop := range append(order, int32(len(order))) {
				route = append(route, int(stop)+1)
			}
			if !trial.allows(route) || trial.price(route) != bound {
				t.Fatalf("the route %v is said to cost %d", route, bound)
			}
			return
		}
	})
}

func TestForecastGrowsWithTheRootOfTheExcess(t *testing.T) {
	// From an excess of 9 to one of 16, the work tripled.
	s := &Search{prices: prices{shift: 4, base: 100 << 4}, proven: 116, rise: 7, work: 300, lastWork: 100}
	for goal, want := range map[cost.Cost]float64{116: 300, 125: 900, 136: 2700} {
		if got := s.Forecast(goal); got != want {
			t.Errorf("the forecast for %d is %v, not %v", goal, got, want)
		}
	}
	s.proven = 100
	if got := s.Forecast(136); got != 300 {
		t.Errorf("after passes with no excess, the forecast is %v", got)
	}
}
