package gridtour_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// drawFleet adds loads, time and vehicles to a problem with every other rule. Numbers are whole, have decimals, or
// have no short form at all.
func drawFleet(random *rand.Rand, side, stops int) gridtour.Problem {
	p := drawProblem(random, side, stops)
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	grain := oracle.Pick(random, 1, 1, 0.1, 0.25, 0)
	number := func(low, high float64) float64 {
		value := low + random.Float64()*(high-low)
		if grain == 0 {
			return value
		}
		return math.Round(value/grain) * grain
	}
	kinds := random.IntN(3)
	load := func(low, high float64) (load gridtour.Load) {
		for range kinds {
			load = append(load, number(low, high))
		}
		return load
	}
	maybe := func(n int, low, high float64) *float64 {
		return map[bool]*float64{true: new(number(low, high))}[oneIn(n)]
	}
	limits := func() gridtour.Limits {
		l := gridtour.Limits{Capacity: load(3, 8), Range: maybe(4, 4, 16), MaxCost: maybe(6, 4, 30)}
		l.FixedCost = maybe(3, 0, 9)
		l.Speed = oracle.Pick(random, 0, 0, 0.5, 3, 1+number(0, 1))
		if oneIn(5) {
			l.Window = &gridtour.Window{Opens: number(0, 4), Closes: number(20, 80)}
		}
		return l
	}
	free := func() *grid.Point { return new(p.Grid.Centre(oracle.FreeCells(random, p.Grid, 1)[0])) }
	p.Limits, p.Objective = limits(), oracle.Pick(random, "", gridtour.Total, gridtour.Longest)
	p.Speed = cmp.Or(p.Speed, 1)
	for range random.IntN(3) {
		p.Depots = append(p.Depots, gridtour.Depot{At: *free(), Service: number(0, 3)})
	}
	for range random.IntN(3) {
		v := gridtour.Vehicle{Count: random.IntN(3)}
		if oneIn(2) {
			v.Start, v.Limits = free(), limits()
		}
		if oneIn(4) {
			v.Return = new(oneIn(2))
		} else if oneIn(4) {
			v.End = free()
		}
		p.Vehicles = append(p.Vehicles, v)
	}
	timed, optional := oneIn(2), oneIn(2)
	for i := range p.Stops {
		s := &p.Stops[i]
		s.Load = load(0, 3)
		if timed {
			opens := oracle.Pick(random, 0, number(0, 20))
			s.Service, s.Window = number(0, 3), &gridtour.Window{Opens: opens, Closes: opens + number(4, 60)}
		}
		if optional {
			s.Penalty = maybe(1+random.IntN(2), 0, 15)
		}
		if len(p.Vehicles) > 1 && oneIn(5) {
			s.Vehicles = []string{oracle.Pick(random, "1", "2")}
		}
	}
	if len(p.Before) > 0 && oneIn(2) {
		for _, pair := range p.Before {
			p.Shipments = append(p.Shipments, gridtour.Shipment{From: pair[0], To: pair[1], Load: load(0, 2)})
		}
		p.Before = nil
	}
	return p
}

// twin finds the best plan by trying everything, in floating point. Stops and vehicles have their default names.
type twin struct {
	gridtour.Problem
	vehicles  []gridtour.Vehicle
	precedes  [][]bool
	distances map[grid.Cell]map[grid.Cell]float64
}

func stopIndex(name string) int {
	number, _ := strconv.Atoi(name)
	return number - 1
}

func valueOr(value *float64, otherwise float64) float64 { return *cmp.Or(value, &otherwise) }

func windowOf(windows ...*gridtour.Window) gridtour.Window {
	return *cmp.Or(append(windows, &gridtour.Window{Closes: math.Inf(1)})...)
}

func newTwin(p gridtour.Problem) *twin {
	t := &twin{Problem: p, distances: map[grid.Cell]map[grid.Cell]float64{}}
	listed := p.Vehicles
	if listed == nil {
		listed = []gridtour.Vehicle{{}}
	}
	for _, v := range listed {
		v.Start = cmp.Or(v.Start, &p.Start)
		if v.End == nil && v.Return == nil {
			v.End, v.Return = p.End, &p.Return
		}
		if v.Return != nil && *v.Return {
			v.End = v.Start
		}
		if v.Capacity == nil {
			v.Capacity = p.Capacity
		}
		t.vehicles = append(t.vehicles, slices.Repeat([]gridtour.Vehicle{v}, max(v.Count, 1))...)
	}
	for first := range p.Stops {
		t.precedes = append(t.precedes, make([]bool, len(p.Stops)))
		for second := first + 1; p.Ordered && second < len(p.Stops); second++ {
			t.precedes[first][second] = true
		}
	}
	for _, pair := range p.Before {
		t.precedes[stopIndex(pair[0])][stopIndex(pair[1])] = true
	}
	for _, s := range p.Shipments {
		t.precedes[stopIndex(s.From)][stopIndex(s.To)] = true
	}
	for via := range p.Stops {
		for _, row := range t.precedes {
			for last := range row {
				row[last] = row[last] || row[via] && t.precedes[via][last]
			}
		}
	}
	return t
}

func (t *twin) from(cell grid.Cell) map[grid.Cell]float64 {
	if t.distances[cell] == nil && t.Grid.Free(cell) {
		t.distances[cell] = oracle.Distances(t.Grid, t.Rules, cell)
	}
	return t.distances[cell]
}

func (t *twin) finishes(v gridtour.Vehicle, at grid.Cell) (leg float64, can bool) {
	if v.End != nil {
		leg, can = t.from(at)[cellAt(*v.End)]
		return leg, can
	}
	return 0, t.Grid.Free(at)
}

func (t *twin) may(vehicle, stop int) bool {
	return t.Stops[stop].Vehicles == nil || slices.Contains(t.Stops[stop].Vehicles, strconv.Itoa(vehicle+1))
}

// trip is a route so far: its cost, its time, the cost since a depot, and the stops' loads of two kinds.
type trip [5]float64

func atMost(value, limit float64) bool { return value <= limit+1e-9 }

// routes returns the least that a vehicle's route is worth, for each set of stops that it can serve.
func (t *twin) routes(vehicle int) map[int]float64 {
	type state struct {
		at     grid.Cell
		served int
	}
	v, best, fronts := t.vehicles[vehicle], map[int]float64{}, map[state][]trip{}
	shift := windowOf(v.Window, t.Window)
	travel := func(r trip, leg float64) (trip, bool) {
		r[0], r[1], r[2] = r[0]+leg, r[1]+leg/cmp.Or(v.Speed, t.Speed), r[2]+leg
		return r, atMost(r[0], valueOr(cmp.Or(v.MaxCost, t.MaxCost), math.Inf(1))) && atMost(r[1], shift.Closes) &&
			atMost(r[2], valueOr(cmp.Or(v.Range, t.Range), math.Inf(1)))
	}
	var extend func(s state, r trip)
	extend = func(s state, r trip) {
		if slices.ContainsFunc(fronts[s], func(other trip) bool { return slices.EqualFunc(other[:], r[:], atMost) }) {
			return
		}
		fronts[s] = append(fronts[s], r)
		leg, can := t.finishes(v, s.at)
		if whole, legal := travel(r, leg); can && legal {
			worth := whole[0] + valueOr(cmp.Or(v.FixedCost, t.FixedCost), 0)
			if t.Objective == gridtour.Longest {
				worth = whole[1]
			}
			if old, known := best[s.served]; !known || worth < old {
				best[s.served] = worth
			}
		}
		for to, leg := range t.from(s.at) {
			arrived, legal := travel(r, leg)
			for stop := 0; legal && stop < len(t.Stops); stop++ {
				if after, served := t.serve(vehicle, s.served, stop, to, arrived); served {
					extend(state{to, s.served | 1<<stop}, after)
				}
			}
			for _, depot := range t.Depots {
				if legal && cellAt(depot.At) == to {
					extend(state{to, s.served}, trip{arrived[0], arrived[1] + depot.Service})
				}
			}
		}
	}
	extend(state{at: cellAt(*v.Start)}, trip{1: shift.Opens})
	if t.Vehicles != nil {
		best[0] = 0
	}
	return best
}

func (t *twin) serve(vehicle, served, stop int, at grid.Cell, r trip) (_ trip, legal bool) {
	s := t.Stops[stop]
	legal = served>>stop&1 == 0 && serves(s, at) && t.may(vehicle, stop) && atMost(r[1], windowOf(s.Window).Closes)
	for other := range t.Stops {
		legal = legal && (served>>other&1 == 0 || !t.precedes[stop][other])
	}
	r[1], served = max(r[1], windowOf(s.Window).Opens)+s.Service, served|1<<stop
	for kind, amount := range s.Load {
		r[3+kind] += amount
		aboard := r[3+kind]
		for _, shipment := range t.Shipments {
			if served>>stopIndex(shipment.From)&1 == 1 && served>>stopIndex(shipment.To)&1 == 0 {
				aboard += shipment.Load[kind]
			}
		}
		legal = legal && atMost(aboard, t.vehicles[vehicle].Capacity[kind])
	}
	return r, legal
}

// penalties are infinite for the stops that must be served.
func (t *twin) penalties() []float64 {
	beyond := slices.Repeat([]bool{t.SkipUnreachable}, len(t.Stops))
	for vehicle, v := range t.vehicles {
		for cell := range t.from(cellAt(*v.Start)) {
			_, goesOn := t.finishes(v, cell)
			for stop, s := range t.Stops {
				beyond[stop] = beyond[stop] && (!goesOn || !serves(s, cell) || !t.may(vehicle, stop))
			}
		}
	}
	for range t.Stops {
		for _, s := range t.Shipments {
			from, to := &beyond[stopIndex(s.From)], &beyond[stopIndex(s.To)]
			*from, *to = *from || *to, *from || *to
		}
	}
	penalties := make([]float64, len(t.Stops))
	for stop, s := range t.Stops {
		penalties[stop] = valueOr(s.Penalty, map[bool]float64{false: math.Inf(1)}[beyond[stop]])
	}
	return penalties
}

// optimum tries every way to share out the stops. It is infinite if there is no plan.
func (t *twin) optimum() float64 {
	best, penalties := math.Inf(1), t.penalties()
	setsOut := func(v gridtour.Vehicle) bool {
		_, can := t.finishes(v, cellAt(*v.Start))
		return can
	}
	if t.SkipUnreachable && !slices.ContainsFunc(t.vehicles, setsOut) {
		return best
	}
	var tables []map[int]float64
	for vehicle := range t.vehicles {
		tables = append(tables, t.routes(vehicle))
	}
	var share func(owners []int)
	share = func(owners []int) {
		if len(owners) == len(t.Stops) {
			best = min(best, t.worth(owners, tables, penalties))
			return
		}
		for owner := -1; owner < len(tables); owner++ {
			share(append(owners, owner))
		}
	}
	share(nil)
	return best
}

// worth takes -1 as the owner of a stop that is left out.
func (t *twin) worth(owners []int, tables []map[int]float64, penalties []float64) float64 {
	legal := !slices.ContainsFunc(t.Shipments, func(s gridtour.Shipment) bool {
		return owners[stopIndex(s.From)] != owners[stopIndex(s.To)]
	})
	sets, penalty, worth := make([]int, len(tables)), 0.0, 0.0
	for stop, owner := range owners {
		if owner < 0 {
			penalty += penalties[stop]
			continue
		}
		sets[owner] |= 1 << stop
		for later, other := range owners {
			legal = legal && (!t.precedes[stop][later] || other < 0 || other == owner)
		}
	}
	for vehicle, set := range sets {
		route, known := tables[vehicle][set]
		legal = legal && known
		if t.Objective == gridtour.Longest {
			worth = max(worth, route)
		} else {
			worth += route
		}
	}
	if !legal {
		return math.Inf(1)
	}
	return worth + penalty
}
