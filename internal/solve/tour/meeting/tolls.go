package meeting

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// set has a bit for each vertex: the start, the stops, and the end.
type set uint64

func (s set) has(vertex int) bool { return s>>vertex&1 == 1 }

func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := uint64(s); rest != 0 && yield(bits.TrailingZeros64(rest)); {
			rest &= rest - 1
		}
	}
}

// setOf takes nodes of the graph, in which vertex v is entered at node 2v-1 and left at node 2v.
func setOf(nodes []int32) (s set) {
	for _, node := range nodes {
		s |= 1 << ((node + 1) / 2)
	}
	return s
}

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

// toll is a cut's multiplier, which an arc pays for crossing a set, unless it is the first way in or the last way out.
// That is so if the vertices before the arc include all of served and none of waiting.
type toll struct {
	served, waiting set
	price           int64
	// cycle is the bit of a cut that also requires one return to any of its sets, or 0.
	cycle uint64
}

// cycle is such a cut.
type cycle struct {
	runs  []run
	price int64
}

// run is one of a cut's sets. needs has, by direction, the other stops that a path must serve before one of its own.
type run struct {
	stops set
	needs [2]set
}

// prices says that a route's cost times 2^shift is at least base plus its excess: its reduced costs, its tolls
// but for two of each cycle, and its crossings but for one of each stretch.
type prices struct {
	shift     int
	base      int64
	cycles    []cycle
	stretches []stretch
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

// chargeRuns takes a cut on the crossings of disjoint sets of whole stops.
func (s *Search) chargeRuns(arcs []arc, cut *cuts.Cut, price int64) {
	ends := 1 | set(1)<<s.end
	c, taken := cycle{price: price}, ends
	for _, nodes := range cut.Sets {
		r := run{stops: setOf(nodes)}
		if r.stops == 0 || r.stops&taken != 0 || len(nodes) != 2*bits.OnesCount64(uint64(r.stops)) {
			return
		}
		for stop := range r.stops.all() {
			for direction := range r.needs {
				r.needs[direction] |= s.ahead[1-direction][stop] &^ r.stops &^ ends
			}
		}
		c.runs, taken = append(c.runs, r), taken|r.stops
	}
	if cut.Least != 2*len(c.runs)+2 && cut.Least != 2*len(c.runs) {
		return
	}
	due := toll{price: price}
	if returns := cut.Least > 2*len(c.runs); returns && len(s.cycles) == 64 {
		due.price = 0
	} else if returns {
		due.cycle, s.cycles = 1<<len(s.cycles), append(s.cycles, c)
	}
	s.base += price * int64(cut.Least)
	for _, r := range c.runs {
		stops := r.stops
		entering, leaving := due, due
		entering.waiting, leaving.served = stops, stops
		charge(arcs, ^stops, stops, price, entering)
		charge(arcs, stops, ^stops, price, leaving)
	}
}

func charge(arcs []arc, from, to set, price int64, due toll) {
	for i := range arcs {
		if a := &arcs[i]; from.has(a.from) && to.has(a.to) {
			a.reduced -= price
			a.tolls = append(a.tolls, due)
		}
	}
}
