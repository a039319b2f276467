package bound

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/exact"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/solve/partition"
	"github.com/gridtour/gridtour/internal/testkit/fleets"
)

// eachPlanned visits problems with loads and the least total as the objective, and an optimal plan of each.
func eachPlanned(t *testing.T, count uint64, try func(seed uint64, random *rand.Rand, m *model, plan vrp.Plan)) {
	eachSeed(t, count, func(seed uint64, random *rand.Rand) {
		rules := fleets.Rules(random.Uint32()) & fleets.AllRules &^ (fleets.Longest | fleets.Windows | fleets.Budgets)
		p := fleets.With(random, 2+random.IntN(5), rules|fleets.Loads)
		if random.IntN(2) == 0 && len(p.Shipments) > 0 {
			fillWithShipments(p)
		}
		plan, worth, err := exact.Solve(t.Context(), p, math.MaxInt64)
		if err != nil {
			t.Fatal(err)
		} else if worth != cost.None {
			try(seed, random, idleModel(t, p), plan)
		}
	})
}

// fillWithShipments makes each one a full load, where the bound on hauls is at its tightest.
func fillWithShipments(p *vrp.Problem) {
	for _, stop := range p.Stops {
		clear(stop.Load)
	}
	for kind := range p.Kinds {
		for _, v := range p.Vehicles {
			v.Capacity[kind] = 3
		}
		for _, s := range p.Shipments {
			s.Load[kind] = 3
		}
	}
}

func TestNoPlanTravelsLessThanItsHauls(t *testing.T) {
	eachPlanned(t, 2500, func(seed uint64, _ *rand.Rand, m *model, plan vrp.Plan) {
		var travel cost.Cost
		for _, route := range plan {
			schedule, _ := m.Drive(route)
			travel += schedule.Cost
		}
		if bound := m.haulBound(); bound > travel {
			t.Errorf("seed %d: a bound of %d on a plan that travels %d", seed, bound, travel)
		}
	})
}

func TestPlansKeepTheCutsOfAnyFlow(t *testing.T) {
	cuts := 0
	eachPlanned(t, 1000, func(seed uint64, random *rand.Rand, m *model, plan vrp.Plan) {
		var flow []partition.Use
		for range 2 * m.anyDepot {
			arc := &partition.Column{Detail: []int32{random.Int32N(m.anyDepot + 1), random.Int32N(m.anyDepot + 1)}}
			flow = append(flow, partition.Use{Column: arc, Value: random.Float64() / 2})
		}
		for _, row := range m.entryCuts(flow, planHost{m}) {
			var sum int64
			for _, route := range plan {
				for _, trip := range m.tripsOf(route) {
					sum += row.Coefficient(trip)
				}
			}
			if sum < row.Lower || sum > row.Upper {
				t.Errorf("seed %d: %d is not from %d to %d", seed, sum, row.Lower, row.Upper)
			}
			cuts++
		}
	})
	if cuts < 500 {
		t.Errorf("only %d cuts were found", cuts)
	}
}
