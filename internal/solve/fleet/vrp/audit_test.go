package vrp

import (
	"errors"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/precedence"
)

// line has two vehicles and a depot at place 0, and stop i at place i+1, one unit further along.
func line() *Problem {
	p := &Problem{Costs: cost.NewMatrix(4, 4), Kinds: 1, Depots: []Depot{{Service: 5}}}
	for a := range 4 {
		for b := range 4 {
			p.Costs.Set(a, b, cost.Cost(max(a-b, b-a)))
		}
	}
	for stop := range int32(3) {
		p.Stops = append(p.Stops,
			Stop{Places: []int32{stop + 1}, Load: Load{1}, Window: Window{0, Unlimited}, Penalty: Required})
	}
	p.Vehicles = []Vehicle{{
		Count: 2, Capacity: Load{3}, Range: Unlimited, MaxCost: Unlimited, Window: Window{0, Unlimited}, Pace: 2,
	}}
	return p
}

func planOf(routes ...[]int32) (plan Plan) {
	for _, nodes := range routes {
		var route Route
		for _, node := range nodes {
			route.Calls = append(route.Calls, Call{node, max(node+1, 0)})
		}
		plan = append(plan, route)
	}
	return plan
}

func TestDriveWaitsAndEmptiesAtDepots(t *testing.T) {
	p := line()
	p.Stops[0].Window.Opens, p.Stops[0].Service = 10, 1
	p.Shipments = []Shipment{{From: 0, To: 2, Load: Load{2}}}
	s, err := NewAuditor(p).Drive(planOf([]int32{0, ^0, 1, 2})[0])
	if err != nil || s.Cost != 8 || s.Finish != 30 || !slices.Equal(s.Times, []Time{10, 13, 22, 24}) ||
		!slices.Equal(slices.Concat(s.Loads...), Load{3, 2, 3, 2}) {
		t.Fatal(s, err)
	}
}

func TestWorth(t *testing.T) {
	p := line()
	p.Vehicles[0].FixedCost, p.Stops[1].Penalty = 100, 7
	for objective, want := range map[Objective]cost.Cost{Total: 2 + 6 + 200 + 7, Longest: 12 + 7} {
		p.Objective = objective
		if got, err := NewAuditor(p).Worth(planOf([]int32{0}, []int32{2})); got != want || err != nil {
			t.Errorf("objective %d: %d, %v; want %d", objective, got, err, want)
		}
	}
}

func TestEachLimitIsHeld(t *testing.T) {
	all := planOf([]int32{0, 1, 2})
	chain := func(p *Problem) { p.Stops[1].Penalty, p.Before = 0, []precedence.Rule{{0, 1}, {1, 2}} }
	for limit, c := range map[Limit]struct {
		change func(*Problem)
		plan   Plan
	}{
		NoPath:        {func(p *Problem) { p.Costs.Set(1, 2, cost.None) }, all},
		WrongPlace:    {func(p *Problem) { p.Stops[1].Places = []int32{0} }, all},
		WrongVehicle:  {func(p *Problem) { p.Stops[1].Vehicles = []int32{} }, all},
		Capacity:      {func(p *Problem) { p.Vehicles[0].Capacity[0] = 2 }, all},
		Range:         {func(p *Problem) { p.Vehicles[0].Range = 5 }, all},
		MaxCost:       {func(p *Problem) { p.Vehicles[0].MaxCost = 7 }, planOf([]int32{0, ^0, 1, 2})},
		StopWindow:    {func(p *Problem) { p.Stops[2].Window.Closes = 5 }, all},
		VehicleWindow: {func(p *Problem) { p.Vehicles[0].Window.Closes = 11 }, all},
		Sharing:       {chain, planOf([]int32{0}, []int32{2})},
		Order:         {chain, planOf([]int32{2, 0})},
		ServedTwice:   {func(*Problem) {}, planOf([]int32{0, 1, 2}, []int32{1})},
		Unserved:      {func(*Problem) {}, planOf([]int32{0, 1})},
		VehicleCount:  {func(*Problem) {}, planOf([]int32{0}, []int32{1}, []int32{2})},
	} {
		p := line()
		c.change(p)
		_, err := NewAuditor(p).Worth(c.plan)
		if breach, ok := errors.AsType[*BreachError](err); !ok || breach.Limit != limit {
			t.Errorf("limit %d: %v", limit, err)
		}
	}
}
