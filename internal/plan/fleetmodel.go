package plan

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/space"
)

// numbering is a task's places by number. It does not change once it is made.
type numbering[Place comparable] struct {
	task    *FleetTask[Place]
	places  []Place
	numbers map[Place]int32
	// stops has the numbers of each stop's places.
	stops [][]int32
}

func numberPlaces[Place comparable](ctx context.Context, task *FleetTask[Place]) (*numbering[Place], error) {
	n := &numbering[Place]{task: task, numbers: map[Place]int32{}}
	for _, places := range task.Terminals {
		n.number(places)
	}
	for _, depot := range task.Depots {
		n.number(depot.Places)
	}
	n.numberStops(ctx)
	if len(n.places) > MostFleetPlaces {
		return nil, &TooLargeError{Places: len(n.places), Most: MostFleetPlaces}
	}
	return n, nil
}

// fleetModel is a task in whole numbers. It does not change once it is made.
type fleetModel[Place comparable] struct {
	*numbering[Place]
	units fleetUnits
	// problem leaves the vehicles' starts and ends to its placements.
	problem vrp.Problem
	// depotOf is the task's depot for each of the problem's, which have one place each.
	depotOf []int
}

// model has no costs. No leg may be dearer than longest.
func (n *numbering[Place]) model(longest cost.Cost) (*fleetModel[Place], error) {
	units, err := unitsOf(n.task, longest)
	if err != nil {
		return nil, err
	}
	m := &fleetModel[Place]{numbering: n, units: units}
	m.problem = vrp.Problem{Symmetric: n.task.Ground.Traits().Symmetric, Kinds: n.task.Kinds, Before: n.task.Before}
	if n.task.Longest {
		m.problem.Objective = vrp.Longest
	}
	m.stateStops()
	m.stateDepots()
	m.stateVehicles()
	return m, nil
}

func (n *numbering[Place]) modelWithMatrix(ctx context.Context, threads int) (m *fleetModel[Place], err error) {
	costs := cost.NewMatrix(0, 0)
	if len(n.places) > 0 {
		if costs, err = n.task.Ground.Matrix(ctx, n.places, threads); err != nil {
			return nil, err
		}
	}
	if m, err = n.model(longestLeg(costs)); err != nil {
		return nil, err
	}
	multiply(costs, m.units.multiplier)
	m.problem.Costs = costs
	return m, nil
}

// number gives each new place the next number.
func (n *numbering[Place]) number(places []Place) {
	for _, place := range places {
		if _, known := n.numbers[place]; !known {
			n.numbers[place] = int32(len(n.places))
			n.places = append(n.places, place)
		}
	}
}

// numberStops keeps only the places that some best plan needs. A stop at which no vehicle can have to wait may as
// well be served as soon as the leg to it meets its region: the calls keep their order, and no later one is delayed.
// That is at an entrance, or at the place of the call before, which is by induction one that is numbered.
func (n *numbering[Place]) numberStops(ctx context.Context) {
	firstLeaves := n.task.firstLeaves()
	ground, regional := n.task.Ground.(space.Regional[Place])
	for _, stop := range n.task.Stops {
		if regional && len(stop.Places) > 1 && stop.Opens <= firstLeaves && ctx.Err() == nil {
			n.number(ground.Entrances(stop.Places))
		} else {
			n.number(stop.Places)
		}
	}
	n.stops = make([][]int32, len(n.task.Stops))
	for i, stop := range n.task.Stops {
		for _, place := range stop.Places {
			if number, needed := n.numbers[place]; needed {
				n.stops[i] = append(n.stops[i], number)
			}
		}
	}
}

func longestLeg(costs *cost.Matrix) (longest cost.Cost) {
	for _, c := range costs.Values {
		if c > longest && c != cost.None {
			longest = c
		}
	}
	return longest
}

func multiply(costs *cost.Matrix, factor cost.Cost) {
	if factor == 1 {
		return
	}
	for i, c := range costs.Values {
		if c != cost.None {
			costs.Values[i] = c * factor
		}
	}
}

func (t *FleetTask[Place]) firstLeaves() float64 {
	first := math.Inf(1)
	for _, v := range t.Vehicles {
		first = min(first, v.Opens)
	}
	return first
}

// loosen moves a limit on cost or time by as much as the excess can add to travel that begins at an origin.
func (t *FleetTask[Place]) loosen(limit, origin float64) float64 {
	if t.Excess == 0 || limit <= origin {
		return limit
	}
	return limit + t.Excess*(limit-origin)
}

func (m *fleetModel[Place]) stateStops() {
	u, firstLeaves := &m.units, m.task.firstLeaves()
	m.problem.Stops = make([]vrp.Stop, len(m.stops))
	for i, stop := range m.task.Stops {
		penalty := vrp.Required
		if !math.IsInf(stop.Penalty, 1) {
			penalty = cost.Cost(u.worth.amount(stop.Penalty))
		}
		closes := m.task.loosen(stop.Closes, firstLeaves)
		m.problem.Stops[i] = vrp.Stop{
			Places: m.stops[i], Load: u.wholeLoad(stop.Load), Window: u.window(stop.Opens, closes),
			Service: vrp.Time(u.time.amount(stop.Service)), Penalty: penalty, Vehicles: stop.Vehicles,
		}
	}
	for _, s := range m.task.Shipments {
		m.problem.Shipments = append(m.problem.Shipments, vrp.Shipment{From: s.From, To: s.To, Load: u.wholeLoad(s.Load)})
	}
}

func (m *fleetModel[Place]) stateDepots() {
	for i, depot := range m.task.Depots {
		for _, place := range depot.Places {
			service := vrp.Time(m.units.time.amount(depot.Service))
			m.problem.Depots = append(m.problem.Depots, vrp.Depot{Place: m.numbers[place], Service: service})
			m.depotOf = append(m.depotOf, i)
		}
	}
}

func (m *fleetModel[Place]) stateVehicles() {
	u := &m.units
	for _, v := range m.task.Vehicles {
		v.Range, v.MaxCost = m.task.loosen(v.Range, 0), m.task.loosen(v.MaxCost, 0)
		v.Closes = m.task.loosen(v.Closes, v.Opens)
		whole := vrp.Vehicle{
			Count: v.Count, Always: v.Always, Capacity: make(vrp.Load, m.task.Kinds),
			Range: cost.Cost(u.cost.limit(v.Range)), MaxCost: cost.Cost(u.cost.limit(v.MaxCost)),
			Window: u.window(v.Opens, v.Closes), Pace: vrp.Time(u.time.amount(u.cost.length / v.Speed)),
		}
		for kind, most := range v.Capacity {
			whole.Capacity[kind] = u.loads[kind].most(most)
		}
		if !m.task.Longest {
			whole.FixedCost = cost.Cost(u.cost.amount(v.FixedCost))
		}
		m.problem.Vehicles = append(m.problem.Vehicles, whole)
	}
}

// placements counts the ways to choose the terminals' places. It stops counting where no run could try them all.
func (m *fleetModel[Place]) placements() int64 {
	ways := int64(1)
	for _, places := range m.task.Terminals {
		if ways > math.MaxInt64/int64(len(places)) {
			return math.MaxInt64
		}
		ways *= int64(len(places))
	}
	return ways
}

// placement is the problem for one of those ways.
func (m *fleetModel[Place]) placement(way int64) *vrp.Problem {
	chosen := make([]int32, len(m.task.Terminals))
	for i, places := range m.task.Terminals {
		chosen[i] = m.numbers[places[way%int64(len(places))]]
		way /= int64(len(places))
	}
	p := m.problem
	p.Vehicles = slices.Clone(p.Vehicles)
	for i, v := range m.task.Vehicles {
		p.Vehicles[i].Start, p.Vehicles[i].End = chosen[v.Start], vrp.Open
		if v.End != NoEnd {
			p.Vehicles[i].End = chosen[v.End]
		}
	}
	return &p
}
