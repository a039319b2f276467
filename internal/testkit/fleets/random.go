// Package fleets holds random vehicle routing problems and a slow, obvious solver for tests.
package fleets

import (
	"math/rand/v2"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// Rules is a set of the features that a problem may have.
type Rules uint32

// The features.
const (
	Loads Rules = 1 << iota
	Depots
	Ranges
	Budgets
	Windows
	Shipments
	Before
	Penalties
	SeveralPlaces
	MixedVehicles
	FixedCosts
	OtherEnds
	OneWay
	Shortcuts
	Longest
	Lone
	AllRules = 1<<iota - 1
)

// Random draws a problem with up to the given number of stops and any mix of rules. Some have no plan.
func Random(random *rand.Rand, mostStops int) *vrp.Problem {
	rules := Rules(random.Uint32()) & AllRules
	for range random.IntN(3) {
		rules &= Rules(random.Uint32())
	}
	if random.IntN(2) == 0 {
		rules |= Loads
	}
	return With(random, max(random.IntN(mostStops+1), random.IntN(mostStops+1)), rules)
}

// With draws a problem with so many stops, and no rules but the given ones.
func With(random *rand.Rand, stops int, rules Rules) *vrp.Problem {
	d := drawing{Rand: random, Problem: &vrp.Problem{}, rules: rules, places: stops + 3}
	d.side = []int{2, 6, 12, 12, 40}[random.IntN(5)]
	d.drawCosts()
	if d.has(Longest) {
		d.Objective = vrp.Longest
	}
	if d.has(Loads) {
		d.Kinds = 1 + d.IntN(4)/3
	}
	d.drawVehicles(stops)
	for range stops {
		d.drawStop(stops)
	}
	if d.has(Depots) {
		for range 1 + d.IntN(5)/3 + d.IntN(8)/7 {
			d.Depots = append(d.Depots, vrp.Depot{Place: d.place() * d.Int32N(2), Service: vrp.Time(3 * d.IntN(2))})
		}
	}
	d.drawTies()
	return d.Problem
}

type drawing struct {
	*rand.Rand
	*vrp.Problem
	rules        Rules
	places, side int
}

func (d *drawing) has(rule Rules) bool { return d.rules&rule != 0 }

// often is true for most draws, if the problem has the rule.
func (d *drawing) often(rule Rules) bool { return d.has(rule) && d.IntN(3) > 0 }

func (d *drawing) place() int32 { return d.Int32N(int32(d.places)) }

// length is from least to most times the side of the square that holds the places.
func (d *drawing) length(least, most int) int { return least*d.side + d.IntN((most-least)*d.side+1) }

func (d *drawing) load(least, most int64) vrp.Load {
	load := make(vrp.Load, d.Kinds)
	for kind := range load {
		load[kind] = least + d.Int64N(most-least+1)
	}
	return load
}

func (d *drawing) drawCosts() {
	d.Costs, d.Symmetric, d.Shortcuts = cost.NewMatrix(d.places, d.places), !d.has(OneWay), d.has(Shortcuts)
	x, y := make([]int, d.places), make([]int, d.places)
	uneven, deadEnd := d.Shortcuts || d.IntN(2) == 0, d.IntN(3*d.places)
	for a := range d.places {
		x[a], y[a] = d.IntN(d.side), d.IntN(d.side)
		for b := range a {
			c := cost.Cost(max(x[a]-x[b], x[b]-x[a]) + max(y[a]-y[b], y[b]-y[a]))
			if uneven {
				c += cost.Cost(d.IntN(4))
			}
			d.Costs.Set(a, b, c)
			d.Costs.Set(b, a, c)
			if d.has(OneWay) {
				d.Costs.Set(b, a, c+cost.Cost(d.length(0, 1)))
				if a == deadEnd || d.IntN(5) == 0 {
					d.Costs.Set(a, b, cost.None)
				}
			}
		}
	}
	if d.Shortcuts {
		return
	}
	for via := range d.places {
		for a := range d.places {
			for b := range d.places {
				d.Costs.Set(a, b, min(d.Costs.Between(a, b), cost.Plus(d.Costs.Between(a, via), d.Costs.Between(via, b))))
			}
		}
	}
}

func (d *drawing) drawVehicles(stops int) {
	kinds := 1
	if d.has(MixedVehicles) && !d.has(Lone) {
		kinds = 2 + d.IntN(4)/3
	}
	for range kinds {
		v := vrp.Vehicle{
			Count: 1 + d.IntN(max(2, stops/kinds)), Capacity: d.load(3, 9), Range: vrp.Unlimited, MaxCost: vrp.Unlimited,
			Window: vrp.Window{Closes: vrp.Unlimited}, Pace: 1,
		}
		if d.has(Lone) {
			v.Count, v.Always = 1, true
			if !d.has(Depots) {
				v.Capacity = d.load(int64(stops), int64(3*stops))
			}
		}
		if d.often(MixedVehicles) {
			v.Start = d.place()
		}
		v.End = v.Start
		if d.often(OtherEnds) {
			v.End = []int32{vrp.Open, d.place()}[d.IntN(2)]
		}
		if d.often(Ranges) {
			v.Range = cost.Cost(d.length(1, 4))
		}
		if d.often(Budgets) {
			v.MaxCost = cost.Cost(d.length(1, 5))
		}
		if d.often(Windows) {
			v.Window = vrp.Window{Opens: vrp.Time(d.IntN(4)), Closes: vrp.Time(3 + d.length(3, 12))}
		}
		if d.has(Windows|Longest) && d.IntN(3) == 0 {
			v.Pace = 2
		}
		if d.often(FixedCosts) {
			v.FixedCost = cost.Cost(d.length(0, 2))
		}
		d.Vehicles = append(d.Vehicles, v)
	}
}

func (d *drawing) drawStop(stops int) {
	s := vrp.Stop{
		Places: []int32{int32(len(d.Stops) + 1)}, Load: d.load(d.Int64N(2), 3),
		Window: vrp.Window{Closes: vrp.Unlimited}, Penalty: vrp.Required,
	}
	if d.IntN(8) == 0 {
		s.Places[0] = d.place()
	}
	for len(s.Places) < 3 && d.has(SeveralPlaces) && d.IntN(3) == 0 {
		s.Places = append(s.Places, (s.Places[len(s.Places)-1]+1+d.Int32N(int32(d.places-1)/2))%int32(d.places))
	}
	if d.has(SeveralPlaces) && d.IntN(12*stops) == 0 {
		s.Places = nil
	}
	if d.often(Windows) {
		s.Window.Opens = vrp.Time(d.length(0, 3) * d.IntN(2))
		s.Window.Closes = s.Window.Opens + vrp.Time(d.length(1, 4))
	}
	if d.often(Windows | Longest) {
		s.Service = vrp.Time(d.IntN(4))
	}
	if d.often(Penalties) {
		s.Penalty = cost.Cost(d.length(0, 2))
	}
	if d.has(MixedVehicles) && d.IntN(6) == 0 {
		s.Vehicles = []int32{d.Int32N(int32(len(d.Vehicles)))}
	}
	d.Stops = append(d.Stops, s)
}

// drawTies draws rules that all agree with one order of the stops, so that they have no cycle.
func (d *drawing) drawTies() {
	n := len(d.Stops)
	if n < 2 {
		return
	}
	order, junction := d.Perm(n), int32(n)
	pair := func() (int, int) {
		a := d.IntN(n - 1)
		return a, a + 1 + d.IntN(n-1-a)
	}
	if d.has(Shipments) {
		apart := d.IntN(3) > 0
		for i := range max(1, n/2-d.IntN(2)) {
			a, b := pair()
			if apart {
				a, b = 2*i, 2*i+1
			}
			shipment := vrp.Shipment{From: int32(order[a]), To: int32(order[b]), Load: d.load(0, 3)}
			d.Shipments = append(d.Shipments, shipment)
			d.Before = append(d.Before, precedence.Rule{shipment.From, shipment.To})
		}
	}
	if !d.has(Before) {
		return
	}
	for range 1 + d.IntN(n/2) {
		a, b := pair()
		if d.IntN(3) > 0 {
			d.Before = append(d.Before, precedence.Rule{int32(order[a]), int32(order[b])})
			continue
		}
		d.Before = append(d.Before, precedence.Rule{int32(order[a]), junction},
			precedence.Rule{junction, int32(order[b])}, precedence.Rule{junction, int32(order[b+d.IntN(n-b)])})
		junction++
	}
}
