package meeting

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// arc is a leg that the rules allow.
type arc struct {
	from, to int
	length   cost.Cost
	// reduced is what the multipliers leave of its length, and is not below 0.
	reduced int64
	tolls   []toll
	crosses stretchSet
	// passed holds the stops on a cheapest way along it, short of its end.
	passed set
}

// prices says that a route's cost times 2^shift is at least base plus its excess: its reduced costs, its tolls
// but for two of each cycle, and its crossings but for one of each stretch.
type prices struct {
	shift     int
	base      int64
	cycles    cycles
	stretches []stretch
	indexes   [len(stretchSet{})]stretchIndex
	// arcs lists by direction and vertex those that leave it, or enter it, least reduced cost first.
	arcs [2][][]arc
}

const (
	// No scaled cost or multiplier is above 2^mostBits, so that sums over mostCuts fit.
	mostBits, mostCuts = 44, 1024
	forward, backward  = 0, 1
)

// setPrices takes any multipliers, and speaks only of routes that cost less than length. It reports whether they fit.
func (s *Search) setPrices(byNode, byCut []float64, rows []*cuts.Cut, length cost.Cost) bool {
	const roomBits = 8
	s.shift = max(0, mostBits-roomBits-bits.Len64(uint64(length)))
	scaled := func(multiplier float64) int64 {
		if value := math.Ldexp(multiplier, s.shift); math.Abs(value) < 1<<mostBits {
			return int64(value) &^ 1 // so that it can be halved
		}
		return 0
	}
	arcs, used := s.allowedArcs(length), 0
	for i, cut := range rows {
		if price := scaled(byCut[i]); price > 0 && used < mostCuts && !cut.Parity {
			used++
			if cut.Pairs == nil {
				s.chargeRuns(arcs, cut, price)
			} else {
				s.chargeStretch(arcs, cut, price)
			}
		}
	}
	// Each vertex is entered and left once. Its multiplier for leaving is the most that its arcs allow.
	leaving := slices.Repeat([]int64{math.MaxInt64}, s.end)
	for i := range arcs {
		a := &arcs[i]
		a.reduced -= scaled(byNode[2*a.to-1])
		leaving[a.from] = min(leaving[a.from], a.reduced)
	}
	if length >= 1<<mostBits || slices.Contains(leaving, math.MaxInt64) {
		return false
	}
	for from, multiplier := range leaving {
		s.base += multiplier + scaled(byNode[2*from+1])
	}
	for i := range arcs {
		arcs[i].reduced -= leaving[arcs[i].from]
	}
	slices.SortStableFunc(arcs, func(a, b arc) int { return cmp.Compare(a.reduced, b.reduced) })
	s.arcs = [2][][]arc{make([][]arc, s.end+1), make([][]arc, s.end+1)}
	for _, a := range arcs {
		s.arcs[forward][a.from] = append(s.arcs[forward][a.from], a)
		s.arcs[backward][a.to] = append(s.arcs[backward][a.to], a)
	}
	return true
}

func (s *Search) allowedArcs(length cost.Cost) (arcs []arc) {
	earlier, later := s.ahead[backward], s.ahead[forward]
	for from := range s.end {
		for to := 1; to <= s.end; to++ {
			a := arc{from: from, to: to, length: s.Leg(from, to)}
			if from == to || earlier[from].has(to) || later[from]&earlier[to] != 0 || a.length >= length {
				continue
			}
			a.reduced = int64(a.length) << s.shift
			for via := 1; via < s.end && s.Direct; via++ {
				if first := s.Leg(from, via); first < a.length && s.Leg(via, to) <= a.length-first && via != from {
					a.passed |= 1 << via
				}
			}
			arcs = append(arcs, a)
		}
	}
	return arcs
}
