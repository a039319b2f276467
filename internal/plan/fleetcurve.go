package plan

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/space"
)

// legFinder finds costs one at a time, and remembers them. Once a plan is made, it is only read.
type legFinder[Place comparable] struct {
	ctx    context.Context
	ground space.Ground[Place]
	places []Place
	known  map[[2]int]cost.Cost
	// err is the first failure, after which no new leg has a path.
	err error
}

func (f *legFinder[Place]) between(from, to int) cost.Cost {
	leg, known := f.known[[2]int{from, to}]
	if known {
		return leg
	}
	f.err = cmp.Or(f.err, f.ctx.Err())
	if f.err != nil {
		return cost.None
	}
	walk, err := f.ground.Walk(f.ctx, []Place{f.places[from], f.places[to]}, 1)
	leg = walk.Cost
	if err != nil {
		leg = cost.None
	}
	if _, parted := errors.AsType[*space.NoLegError](err); !parted {
		f.err = err
	}
	f.known[[2]int{from, to}] = leg
	return leg
}

// longest is a generous guess at the dearest leg, from a few of them.
func (f *legFinder[Place]) longest() (guess cost.Cost) {
	const samples, margin = 4, 16
	for i := range samples {
		if leg := f.between(0, (len(f.places)-1)*(i+1)/samples); leg != cost.None {
			guess = max(guess, min(leg, cost.Limit/margin)*margin)
		}
	}
	return guess
}

// alongCurve is the plan of last resort, which needs no matrix: it fills one vehicle after another with the stops
// along a space-filling curve. Under tight limits it may find none, and its worth is then cost.None.
func (n *numbering[Place]) alongCurve(ctx context.Context) (fleetDraft[Place], cost.Cost, error) {
	// These walks are not kept, so they are no part of a reply's size.
	unmetered := space.WithMeter(ctx, func(int) error { return nil })
	legs := &legFinder[Place]{ctx: unmetered, ground: n.task.Ground, places: n.places, known: map[[2]int]cost.Cost{}}
	longest := legs.longest()
	model, err := n.model(longest)
	if err != nil {
		// The matrix will tell whether the guess was to blame.
		return fleetDraft[Place]{}, cost.None, legs.err
	}
	d := fleetDraft[Place]{model: model, auditor: vrp.NewAuditor(model.placement(0))}
	d.auditor.Between = func(from, to int) cost.Cost {
		if leg := legs.between(from, to); leg <= longest {
			return leg * model.units.multiplier
		}
		return cost.None
	}
	sketch := func(place int32) (x, y int) { return n.task.Ground.Sketch(n.places[place]) }
	d.plan = (&filler{Auditor: d.auditor, sketch: sketch}).fill()
	worth, _ := d.auditor.Worth(d.plan)
	return d, worth, legs.err
}

// filler makes a plan in one pass over the stops.
type filler struct {
	*vrp.Auditor
	sketch func(place int32) (x, y int)
}

// stage is a route so far. Only its last calls are its own.
type stage struct {
	calls              []vrp.Call
	at                 int32
	cost, sinceDepot   cost.Cost
	time               vrp.Time
	collected, shipped vrp.Load
	// batch indexes the one that was served last, or passed last on the way to a depot.
	batch int
}

func (s *stage) serves() bool { return len(s.calls) > 0 && !s.calls[0].AtDepot() }

// batches are the stops that must share a vehicle, each in an order that keeps the rules, along the curve.
func (f *filler) batches() (batches [][]int32) {
	sorted, _ := f.Rules.Sorted()
	ranks, extent := make([]int, len(sorted)), 1
	for rank, node := range sorted {
		ranks[node] = rank
	}
	batches = f.Rules.Groups()
	for stop := range int32(len(f.Stops)) {
		if len(f.Rules.Earlier[stop])+len(f.Rules.Later[stop]) == 0 {
			batches = append(batches, []int32{stop})
		}
		if places := f.Stops[stop].Places; len(places) > 0 {
			x, y := f.sketch(places[0])
			extent = max(extent, x, y)
		}
	}
	for i, batch := range batches {
		batches[i] = slices.DeleteFunc(batch, func(stop int32) bool { return len(f.Stops[stop].Places) == 0 })
		slices.SortFunc(batches[i], func(a, b int32) int { return ranks[a] - ranks[b] })
	}
	batches = slices.DeleteFunc(batches, func(batch []int32) bool { return len(batch) == 0 })
	keys := make([]int64, len(f.Stops))
	for _, batch := range batches {
		x, y := f.sketch(f.Stops[batch[0]].Places[0])
		keys[batch[0]] = hilbert(x, y, bits.Len(uint(extent)))
	}
	slices.SortStableFunc(batches, func(a, b []int32) int { return cmp.Compare(keys[a[0]], keys[b[0]]) })
	return batches
}

// fill may leave out stops that must be served.
func (f *filler) fill() (plan vrp.Plan) {
	pending := f.batches()
	for index := range f.Vehicles {
		for range f.Vehicles[index].Count {
			route, served := vrp.Route{Vehicle: int32(index)}, false
			for _, s := range f.finish(&f.Vehicles[index], f.drive(index, pending)) {
				route.Calls = append(route.Calls, s.calls...)
				if s.serves() {
					pending[s.batch], served = nil, true
				}
			}
			if !served && !f.Vehicles[index].Always {
				break
			}
			plan = append(plan, route)
			pending = slices.DeleteFunc(pending, func(batch []int32) bool { return batch == nil })
		}
	}
	return plan
}

// drive takes batches until the vehicle is full, or too many in a row do not fit.
func (f *filler) drive(vehicle int, pending [][]int32) []stage {
	const mostMisses = 8
	v, nothing := &f.Vehicles[vehicle], make(vrp.Load, f.Kinds)
	stages := []stage{{at: v.Start, time: v.Window.Opens, collected: nothing, shipped: nothing, batch: -1}}
	for i, misses := 0, 0; i < len(pending) && misses < mostMisses; i++ {
		if !mayRun(f.Problem, vehicle, pending[i]) {
			continue
		}
		last := stages[len(stages)-1]
		next, broken := f.serve(v, last, pending[i])
		if broken == 0 {
			next.batch = i
			stages, misses = append(stages, next), 0
		} else if rested, can := f.rest(v, stages, broken); can {
			stages = rested
			i = stages[len(stages)-1].batch
		} else if last.serves() && broken&(NoPath|StopWindow) == 0 {
			break
		} else {
			misses++
		}
	}
	return stages
}

// rest calls at a depot, if that can help. It gives up the last stages, but not all, to be within range of one.
func (f *filler) rest(v *vrp.Vehicle, stages []stage, broken Limit) (_ []stage, can bool) {
	for last := len(stages) - 1; broken&(Capacity|Range) != 0 && stages[last].serves(); last-- {
		if next, can := f.callAtDepot(v, stages[last]); can {
			return append(stages[:last+1], next), true
		}
	}
	return nil, false
}

// finish gives up the last stages until the vehicle can get to its end, if need be by way of a depot.
func (f *filler) finish(v *vrp.Vehicle, stages []stage) []stage {
	arrives := func(s stage) bool { return v.End == vrp.Open || f.travel(v, &s, v.End) == 0 }
	for ; len(stages) > 1; stages = stages[:len(stages)-1] {
		last := stages[len(stages)-1]
		if !last.serves() {
			continue
		}
		if arrives(last) {
			return stages
		}
		if next, can := f.callAtDepot(v, last); can && arrives(next) {
			return append(stages, next)
		}
	}
	return stages
}

// travel returns the limit that a leg breaks, or 0.
func (f *filler) travel(v *vrp.Vehicle, s *stage, to int32) Limit {
	leg := f.Between(int(s.at), int(to))
	if leg == cost.None {
		return NoPath
	}
	s.at = to
	s.cost += leg
	s.sinceDepot += leg
	s.time += vrp.Time(leg) * v.Pace
	switch {
	case s.cost > v.MaxCost:
		return MaxCost
	case s.time > v.Window.Closes:
		return VehicleWindow
	case s.sinceDepot > v.Range:
		return Range
	}
	return 0
}

func (f *filler) serve(v *vrp.Vehicle, s stage, batch []int32) (_ stage, broken Limit) {
	s.calls, s.collected, s.shipped = nil, slices.Clone(s.collected), slices.Clone(s.shipped)
	for _, index := range batch {
		stop := &f.Stops[index]
		for kind, amount := range stop.Load {
			s.collected[kind] += amount
			s.shipped[kind] += f.Shipped[index][kind]
			if s.collected[kind]+s.shipped[kind] > v.Capacity[kind] {
				return s, Capacity
			}
		}
		if broken := f.travel(v, &s, stop.Places[0]); broken != 0 {
			return s, broken
		} else if s.time > stop.Window.Closes {
			return s, StopWindow
		}
		s.time = max(s.time, stop.Window.Opens) + stop.Service
		s.calls = append(s.calls, vrp.Call{Node: index, Place: s.at})
	}
	if s.time > v.Window.Closes {
		return s, VehicleWindow
	}
	return s, 0
}

// callAtDepot goes to the one that looks nearest.
func (f *filler) callAtDepot(v *vrp.Vehicle, s stage) (_ stage, can bool) {
	nearest, least := -1, 0
	x, y := f.sketch(s.at)
	for i, depot := range f.Depots {
		depotX, depotY := f.sketch(depot.Place)
		if squared := (depotX-x)*(depotX-x) + (depotY-y)*(depotY-y); nearest < 0 || squared < least {
			nearest, least = i, squared
		}
	}
	if nearest < 0 || f.travel(v, &s, f.Depots[nearest].Place) != 0 {
		return s, false
	}
	s.calls, s.collected = []vrp.Call{{Node: ^int32(nearest), Place: s.at}}, make(vrp.Load, f.Kinds)
	s.sinceDepot, s.time = 0, s.time+f.Depots[nearest].Service
	return s, s.time <= v.Window.Closes
}
