package bound

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/solve/partition"
)

// boundByArcs solves the relaxation whose columns are single arcs. Its items are the way into each stop and the way
// out, and one more column covers both at the stop's penalty. Cuts join the arcs into trips, and each limit holds
// only for the sum over all vehicles.
func (m *model) boundByArcs(ctx context.Context) {
	limits := threshold.Of(ctx)
	near := m.neighbourhoods(limits.FirstNeighbours)
	graphs := m.graphs(limits, near, allResources)
	if graphs == nil || !m.Spend(0) {
		return
	}
	p := &partition.Problem{
		Penalties: slices.Repeat([]cost.Cost{cost.None}, 2*int(m.hub)), Most: []int64{2 * int64(m.hub)},
		Rows: slices.Concat(m.master.Rows, m.budgets()),
	}
	for i := range m.Vehicles {
		p.Most[0] += 2 * mostRoutes(m.Problem, &m.Vehicles[i])
	}
	start := partition.Start{Duals: make([]float64, 2*m.hub)}
	for item := range start.Duals {
		start.Duals[item] = float64(min(m.weight*m.nearest(int32(item/2)), m.Stops[item/2].Penalty)) / 2
	}
	pool := partition.NewPool(p, m.arcColumns(graphs), m.entryCuts)
	pool.PreferSplits(func(solution []partition.Use) (splits []partition.Split) {
		for _, c := range m.choices(m.flowOf(solution)) {
			splits = append(splits, c.Split)
		}
		return splits
	})
	partition.Solve(ctx, p, pool, start, &relaxedHost{arcHost{m}, p, cost.None})
}

// arcColumns has the cheapest arc of any graph between each pair of stops or terminals.
func (m *model) arcColumns(graphs []*graph) (columns []*partition.Column) {
	representative := func(v vertex) int32 {
		if v.node == m.hub {
			return v.station
		}
		return m.firstStation[v.node]
	}
	index := map[[2]int32]*partition.Column{}
	for _, g := range graphs {
		for at, tail := range g.vertices {
			arcs := g.arcs[partition.Exact][forward].from(int32(at))
			for _, a := range arcs {
				head := g.vertices[a.to]
				key := [2]int32{representative(tail), representative(head)}
				c := index[key]
				if c == nil {
					c = &partition.Column{Cost: cost.None}
					if tail.node != m.hub {
						c.Items = append(c.Items, 2*tail.node+1)
					}
					if head.node != m.hub {
						c.Items = append(c.Items, 2*head.node)
					}
					index[key], columns = c, append(columns, c)
				}
				// A shorter leg serves every budget better, also where it costs nothing less.
				if c.Detail == nil || m.leg(tail.station, head.station) < m.leg(c.Detail[0], c.Detail[1]) {
					c.Cost, c.Detail = a.cost, []int32{tail.station, head.station}
				}
			}
			m.Spend(int64(200 * len(arcs)))
		}
	}
	for stop := range m.hub {
		if !m.required(stop) {
			columns = append(columns, &partition.Column{Cost: m.Stops[stop].Penalty, Items: []int32{2 * stop, 2*stop + 1}})
		}
	}
	return columns
}

// budget is what an arc uses of something, less what its tail grants. Both are rounded in the plan's favour.
type budget struct {
	use   func(a, b int32) int64
	grant func(a int32) int64
	shift int
}

// budgetBits is the size of a budget's coefficients.
const budgetBits = 16

func (b *budget) Coefficient(c *partition.Column) int64 {
	if c.Detail == nil {
		return 0
	}
	return min(b.use(c.Detail[0], c.Detail[1])>>b.shift, 2<<budgetBits) + -b.grant(c.Detail[0])>>b.shift
}

// budgets returns a row for each limit that all vehicles have.
func (m *model) budgets() (rows []*partition.Row) {
	add := func(limit func(*vrp.Vehicle) int64, renewed bool, use func(a, b int32) int64) {
		var most, grants int64
		for i := range m.Vehicles {
			most, grants = max(most, limit(&m.Vehicles[i])), grants+2*mostRoutes(m.Problem, &m.Vehicles[i])
		}
		grant := func(a int32) int64 {
			if a >= m.start(0) {
				return max(limit(&m.Vehicles[m.vehicleOf(a)]), 0)
			} else if a == m.anyDepot && renewed {
				return most
			}
			return 0
		}
		if renewed && len(m.Depots) > 0 {
			grants += int64(m.hub)
		}
		if most < vrp.Unlimited/2 {
			form := &budget{use, grant, max(0, bits.Len64(uint64(most))-budgetBits)}
			rows = append(rows, &partition.Row{Form: form, Lower: -max(grants, 2) << budgetBits})
		}
	}
	travel := func(a, b int32) int64 { return int64(m.leg(a, b)) }
	add(func(v *vrp.Vehicle) int64 { return int64(v.MaxCost) }, false, travel)
	add(func(v *vrp.Vehicle) int64 { return int64(v.Range) }, true, travel)
	quickest := int64(vrp.Unlimited)
	for _, v := range m.Vehicles {
		quickest = min(quickest, int64(v.Pace))
	}
	add(func(v *vrp.Vehicle) int64 { return int64(v.Window.Closes - v.Window.Opens) }, false, func(a, b int32) int64 {
		if b >= m.anyDepot {
			return times(travel(a, b), quickest)
		}
		return times(travel(a, b), quickest) + int64(m.Stops[m.node(b)].Service)
	})
	for kind := range m.Kinds {
		add(func(v *vrp.Vehicle) int64 { return v.Capacity[kind] }, true, func(_, b int32) int64 {
			if b >= m.anyDepot {
				return 0
			}
			return m.Stops[m.node(b)].Load[kind]
		})
	}
	return rows
}

// arcHost turns solutions into plans.
type arcHost struct{ *model }

func (h arcHost) Offer(columns []*partition.Column) {
	var trips [][]int32
	next := make([]int32, h.hub)
	for _, c := range columns {
		if c.Detail != nil && c.Detail[0] < h.anyDepot {
			next[h.node(c.Detail[0])] = c.Detail[1]
		} else if c.Detail != nil {
			trips = append(trips, slices.Clone(c.Detail))
		}
	}
	for i, trip := range trips {
		for trip[len(trip)-1] < h.anyDepot {
			trip = append(trip, next[h.node(trip[len(trip)-1])])
		}
		trips[i] = trip
	}
	h.offerIfLegal(h.assemble(trips))
}
