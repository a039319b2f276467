package bound

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/solve/partition"
	"github.com/gridtour/gridtour/internal/testkit/fleets"
)

// idleModel belongs to a run that never ends and takes any bound.
func idleModel(t *testing.T, p *vrp.Problem) *model {
	j := &judge{T: t, ctx: t.Context(), worth: 1 << 40, optimum: 1 << 40, work: 1 << 60}
	m := newModel(p, 1, &prover{goal: &run{Host: j, ceiling: vrp.Unlimited}, lattice: lattice{stride: 1}})
	m.prepareRows()
	return m
}

// drawDuals has multipliers on every kind of row. With no cutoff, the columns' own costs count for nothing.
func drawDuals(random *rand.Rand, m *model) *partition.Duals {
	duals := &partition.Duals{}
	add := func(form partition.Form, value int) {
		duals.Rows = append(duals.Rows, partition.Multiplier{Row: &partition.Row{Form: form}, Value: partition.Scaled(value)})
	}
	for a := range m.hub {
		duals.Items = append(duals.Items, partition.Scaled(random.IntN(60)))
		for b := range m.hub + 1 {
			add(&link{m, a, b, a != b && random.IntN(2) == 0}, -random.IntN(25))
		}
	}
	for _, row := range m.master.Rows {
		add(row.Form, random.IntN(21)-10)
	}
	for range random.IntN(8) {
		order := random.Perm(int(m.hub))
		three := [3]int32{int32(order[0]), int32(order[1]), int32(order[2])}
		triple := &partition.Triple{Items: three, Memory: make([]bool, m.hub)}
		for _, stop := range order[:3+random.IntN(len(order)-2)] {
			triple.Memory[stop] = true
		}
		add(triple, -random.IntN(40))
		add(m.entries(three[:], []int32{-1, three[0]}[random.IntN(2)]), random.IntN(15))
	}
	return duals
}

// leastByWalking tries every path in a graph that repeats no stop.
func leastByWalking(m *model, g *graph, duals *partition.Duals) (least partition.Scaled) {
	var walk func(at int32, used packed, stations []int32)
	walk = func(at int32, used packed, stations []int32) {
		if at == depotSink || at == endSink {
			least = min(least, duals.Reduced(m.column(g.vehicle, stations)))
		}
		for _, a := range g.arcs[partition.Exact][forward].from(at) {
			to, w := g.vertices[a.to], g.windows[forward][a.to]
			again := slices.ContainsFunc(stations, func(s int32) bool { return s < m.anyDepot && m.node(s) == to.node })
			if !again && (used + a.use).within(w.most) {
				walk(a.to, (used + a.use).atLeast(w.least), append(stations, to.station))
			}
		}
	}
	walk(source, 0, []int32{g.vertices[source].station})
	return least
}

func TestPricingFindsTheLeastReducedCost(t *testing.T) {
	eachSeed(t, 250, func(seed uint64, random *rand.Rand) {
		p := fleets.With(random, 6, fleets.Rules(random.Uint32()&random.Uint32())&fleets.AllRules)
		m := idleModel(t, p)
		// Full neighbourhoods allow no repeats, and smaller ones only allow more.
		neighbours := []int{6, 6, 3}[random.IntN(3)]
		ctx := threshold.With(t.Context(), func(s *threshold.Set) { s.FirstNeighbours = neighbours })
		all, duals := m.allTrips(ctx, shipmentsToo), drawDuals(random, m)
		priced := all.Price(duals, partition.Exact, planHost{m})
		found := make([]partition.Scaled, len(priced.Least))
		for _, c := range priced.Columns {
			found[c.Class] = min(found[c.Class], duals.Reduced(c))
		}
		for _, g := range all.graphs {
			want, got := leastByWalking(m, g, duals), priced.Least[g.class]
			if !priced.Exact || got > want || got != found[g.class] {
				t.Errorf("seed %d: pricing claims %d and shows %d; walking finds %d", seed, got, found[g.class], want)
			}
		}
	})
}
