// Package search finds good plans for a [vrp.Problem] by string removal and greedy insertion with blinks, under
// simulated annealing (Christiaens and Vanden Berghe 2020).
//
// It departs from the paper in that the ends left by a ruin may be joined anew (reconnect.go), that an insertion may
// bring calls at depots with it (detour.go), and that a step ends as soon as it can no longer be accepted.
// Routes are legal at all times. Only a required stop may be missing, and only until a first plan is found.
package search

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

const (
	// placeShare is how often a step places the depots of its routes anew.
	placeShare = 0.03
	// The latest finish weighs from firstLatestWeight to lastLatestWeight times the mean time of driving.
	firstLatestWeight = 0.5
	lastLatestWeight  = 16.0
)

// Options describe one annealing.
type Options struct {
	// Start is a legal plan. If it is nil, the search builds one.
	Start vrp.Plan
	// Lags, if not nil, are by vehicle what vrp.Longest adds to its finishing time.
	Lags []vrp.Time
	// Hot and Cold are the temperatures at the two ends, as shares of the mean leg.
	Hot, Cold float64
	// Work is that of the cooling, in about nanoseconds.
	Work int64
	Seed uint64
}

// Search is one annealing, which can be run a little at a time.
type Search struct {
	state
	options Options
	random  anneal.Random
	cooling anneal.Cooling
	orders  []anneal.Order
	// latestWeight and penaltyWeight are those of the tally's parts in the energy.
	latestWeight, penaltyWeight float64
	drivers                     float64

	// savings is nil once it has done its part of the first plan.
	savings *savings
	// unbuilt lists the stops that the first plan has yet to be offered.
	unbuilt []int32
	// hopeless is set if a vehicle that must drive has found no way to its end.
	hopeless bool
	// missing lists the required stops that are left out, and absences counts, by stop, the steps for which it was.
	missing  []int32
	absences []float64

	// The step under way has loosened some stops, made some cuts, and dropped some of the required stops.
	loosened, dropped []int32
	cuts              []cut
	// ceiling is the most energy at which it is worth going on.
	ceiling   float64
	blinkRate float64
	// tieBreak is just above 0 if the last of equally cheap gaps wins, and just below if the first does.
	tieBreak float64
	scratch

	best        snapshot
	bestWorth   cost.Cost
	bestDriving cost.Cost
	// Improvements counts the changes to the best plan.
	Improvements int
}

// scratch is memory that any function may use until it returns.
type scratch struct {
	calls, otherCalls []call
	members           []int32
	rises             []dropRise
	labels            []label
	roomy             []*route
	open              []int32
}

// New takes about linear time.
func New(p *vrp.Problem, options Options) *Search {
	s := &Search{state: newState(newModel(p, options.Lags)), options: options, random: anneal.Random(options.Seed)}
	s.bestWorth, s.absences = cost.None, make([]float64, len(p.Stops))
	s.hurried = p.Objective == vrp.Longest || options.Start == nil && s.random.Chance(0.5)
	s.load(options.Start)
	s.park()
	s.penaltyWeight, s.drivers = 1, s.countDrivers()
	s.weigh(0)
	s.layOrders()
	for stop := range s.firstDepot {
		if s.routeOf[stop] == loose && options.Start == nil {
			s.unbuilt = append(s.unbuilt, stop)
		} else if s.routeOf[stop] == loose {
			s.leaveOut(stop)
		}
	}
	s.lineUpFirst()
	s.retally()
	s.commit()
	if s.unbuilt == nil {
		s.beginCooling()
	} else {
		s.savings = newSavings(s)
	}
	return s
}

// park gives each kind of vehicle its first route.
func (s *Search) park() {
	for i := range s.vehicles {
		v := &s.vehicles[i]
		if v.Always && v.routes == 0 {
			r := s.addRoute(v)
			s.hopeless = s.hopeless || !s.rebuild(r) && !s.placeDepots(r)
			s.before.driving += r.energy()
		}
		s.provide(v)
	}
}

// countDrivers returns how many vehicles are likely to have a route.
func (s *Search) countDrivers() float64 {
	drivers := len(s.options.Start)
	if s.options.Start == nil {
		for _, v := range s.Vehicles {
			drivers = min(drivers+v.Count, len(s.Stops))
		}
	}
	return float64(max(drivers, 1))
}

// weigh sets the energy for vrp.Longest. The latest finish alone is flat under most changes, so the time that all
// vehicles drive counts too, though ever less. A penalty must outweigh that, to keep stops that delay nobody.
func (s *Search) weigh(progress float64) {
	if s.Objective == vrp.Longest {
		s.latestWeight = s.drivers * firstLatestWeight * math.Pow(lastLatestWeight/firstLatestWeight, progress)
		s.penaltyWeight = s.latestWeight + s.drivers
	}
}

// energy is what the annealing lowers.
func (s *Search) energy() float64 {
	return float64(s.driving) + s.latestWeight*float64(s.latest) + s.penaltyWeight*float64(s.penalties)
}

func (s *Search) beginCooling() {
	s.cooling = anneal.Cooling{Work: s.options.Work}
	leg := s.meanLeg()
	s.cooling.Hot, s.cooling.Cold = s.options.Hot*leg, s.options.Cold*leg
	s.record()
}

// meanLeg is the energy of a usual leg. A stop that is left out counts with the way to a neighbour.
func (s *Search) meanLeg() float64 {
	const samples = 16
	total, legs := 1.0, 1
	for _, r := range s.routes {
		if !r.idle() {
			total += float64(r.cost * r.vehicle.rate)
			legs += len(r.calls) - 1
		}
	}
	for stop := int32(0); legs < samples && stop < s.firstDepot && len(s.vehicles) > 0; stop++ {
		if near := s.near(stop); s.routeOf[stop] < 0 && len(near) > 1 && near[1].Cost < far {
			total += float64(near[1].Cost * s.vehicles[0].rate)
			legs++
		}
	}
	return total / float64(legs)
}

// Run searches for about some work, unless it is done or ctx ends before. It returns the work done.
func (s *Search) Run(ctx context.Context, work int64) int64 {
	before := s.work
	for !s.Done() && len(s.unbuilt) > 0 && s.work-before < work && ctx.Err() == nil {
		s.build()
	}
	if !s.Done() && len(s.unbuilt) == 0 {
		s.cooling.Run(ctx, work-(s.work-before), &s.random, s.step)
	}
	return s.work - before
}

// Done reports whether the annealing is over.
func (s *Search) Done() bool {
	return s.hopeless || len(s.unbuilt) == 0 && (len(s.Stops) == 0 || s.cooling.Progress() == 1)
}

// Best returns a copy of the best plan so far, and its worth with the lags. With none the worth is cost.None.
func (s *Search) Best() (vrp.Plan, cost.Cost) { return s.best.clone(), s.bestWorth }

// build does a little more for the first plan: savings first, and then insertion for the stops that are left.
func (s *Search) build() {
	const little = 20e3
	for end := s.work + little; s.savings != nil && s.savings.advance(); {
		if s.work >= end {
			return
		}
	}
	s.savings = nil
	stop := s.unbuilt[0]
	s.unbuilt, s.dropped, s.ceiling = s.unbuilt[1:], s.dropped[:0], math.Inf(1)
	if s.routeOf[stop] == loose && !s.settle(stop, false) {
		s.undo()
		s.dropped = s.dropped[:0]
		s.leaveOut(stop)
		for _, other := range s.nodes[stop].bundle {
			if other != stop {
				s.leaveOut(other)
			}
		}
	}
	s.missing = append(s.missing, s.dropped...)
	s.commit()
	if len(s.unbuilt) == 0 {
		s.beginCooling()
	}
}

// step is an [anneal.Step].
func (s *Search) step(slack float64) int64 {
	s.weigh(s.cooling.Progress())
	before, most := s.work, s.energy()+slack
	s.loosened, s.dropped, s.cuts = s.loosened[:0], s.dropped[:0], s.cuts[:0]
	replacing := len(s.Depots) > 0 && s.random.Chance(placeShare)
	s.ceiling = most
	if replacing || len(s.missing) > 0 {
		s.ceiling = math.Inf(1)
	}
	if s.ruin() && s.recreate() && (!replacing || s.replaceDepots()) && s.accepts(most) {
		s.keep()
	} else {
		s.undo()
	}
	for _, stop := range s.missing {
		s.absences[stop]++
	}
	s.work += int64(150 + len(s.missing))
	return s.work - before
}

// accepts judges a finished step. While stops are missing, it prefers to miss fewer, or ones that were missed less.
func (s *Search) accepts(mostEnergy float64) bool {
	var more int
	var heavier float64
	for _, stop := range s.missing {
		if s.routeOf[stop] >= 0 {
			more--
			heavier -= s.absences[stop]
		}
	}
	s.dropped = slices.DeleteFunc(s.dropped, func(stop int32) bool { return slices.Contains(s.missing, stop) })
	for _, stop := range s.dropped {
		more++
		heavier += s.absences[stop]
	}
	return more < 0 || heavier < 0 || more == 0 && heavier == 0 && s.energy() <= mostEnergy
}

// keep makes an accepted step last.
func (s *Search) keep() {
	s.commit()
	if len(s.missing) > 0 {
		s.missing = slices.DeleteFunc(s.missing, func(stop int32) bool { return s.routeOf[stop] >= 0 })
		s.missing = append(s.missing, s.dropped...)
	}
	s.record()
}

// record keeps the plan if it is the best so far.
func (s *Search) record() {
	worth := s.worth()
	if len(s.missing) > 0 || s.hopeless || worth > s.bestWorth || worth == s.bestWorth && s.driving >= s.bestDriving {
		return
	}
	s.bestWorth, s.bestDriving = worth, s.driving
	s.best.take(&s.state)
	s.Improvements++
}
