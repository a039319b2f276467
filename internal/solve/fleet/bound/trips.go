package bound

import (
	"context"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/solve/partition"
)

// tripModel has a column for each trip from a start or a depot to the next depot or an end.
type tripModel struct {
	*model
	ctx      context.Context
	limits   *threshold.Set
	graphs   []*graph
	credits  credits
	labeller labeller
	// wholeRoutes says that listing trips is not enough, as rules bind them together.
	wholeRoutes bool
	// wasted is the work of the listings that grew too long.
	wasted int64
	// exactWork is what exact pricing is expected to take. Neighbourhoods grow only while that is little.
	exactWork int64
}

// tripSource is the trips of a part of the tree.
type tripSource struct {
	*tripModel
	alive arcSet
}

// boundByTrips starts, where there are many stops, with the bound of a relaxation that is far quicker to price.
func (m *model) boundByTrips(ctx context.Context) {
	if len(m.Stops) >= threshold.Of(ctx).FewestForOneResource && len(m.Vehicles) > 0 &&
		len(m.resources(0, oneResource, false)) > 1 {
		m.searchTrips(ctx, oneResource)
	}
	m.searchTrips(ctx, shipmentsToo)
}

func (m *model) searchTrips(ctx context.Context, detail detail) {
	all := m.allTrips(ctx, detail)
	if all == nil {
		return
	}
	start := m.seeds()
	start.OnlyAscend = detail == oneResource
	start.Ascend = start.OnlyAscend || len(m.Stops) >= all.limits.FewestForEntropy
	partition.Solve(ctx, &m.master, all, start, planHost{m})
}

// allTrips returns nil if the graphs would be too large, or the run has ended.
func (m *model) allTrips(ctx context.Context, detail detail) *tripSource {
	limits, nodes := threshold.Of(ctx), int(m.hub)+1
	near := m.neighbourhoods(limits.FirstNeighbours)
	t := &tripModel{model: m, ctx: ctx, limits: limits, wholeRoutes: len(m.Before) > 0 || len(m.Depots) == 0}
	t.graphs = m.graphs(limits, near, detail)
	if t.graphs == nil || !m.Spend(0) {
		return nil
	}
	scaled := func(count int) []partition.Scaled { return make([]partition.Scaled, count) }
	t.credits = credits{nodes, scaled(len(m.stations)), scaled(len(m.stations)), scaled(nodes * nodes), false}
	t.labeller = labeller{
		near: near, in: make([]tripleSet, nodes), remembered: make([]tripleSet, nodes), mostLabels: limits.MostLabels,
	}
	return &tripSource{t, newArcSet(nodes, ^uint64(0))}
}

// seeds are the trips of the known routes. Each stop's dual begins as its share of its trip in the best plan.
func (m *model) seeds() (start partition.Start) {
	start.Duals = make([]float64, m.hub)
	share := func(stop int32) float64 { return float64(m.weight*m.nearest(stop)) + 1e-3 }
	for stop := range m.hub {
		start.Duals[stop] = min(share(stop), float64(m.Stops[stop].Penalty))
	}
	plan, others := m.Hints()
	for i, route := range slices.Concat(plan, others) {
		// A route may take too long for a deadline.
		_, breach := m.Drive(route)
		for _, c := range m.tripsOf(route) {
			if breach == nil {
				start.Columns = append(start.Columns, c)
			}
			rest, bulk := float64(c.Cost), 0.0
			for _, stop := range c.Items {
				rest, bulk = rest-share(stop), bulk+m.bulk(stop)
			}
			for _, stop := range c.Items {
				if i < len(plan) {
					start.Duals[stop] = min(share(stop)+rest*m.bulk(stop)/bulk, float64(m.Stops[stop].Penalty))
				}
			}
		}
	}
	return start
}

// bulk is about the share of a vehicle that a stop fills, and above zero.
func (m *model) bulk(stop int32) float64 {
	bulk := 0.01
	for kind, load := range m.Stops[stop].Load {
		bulk += float64(load) / float64(max(m.roomiest[kind], 1))
	}
	return bulk
}

// tripsOf splits a route into columns.
func (m *model) tripsOf(route vrp.Route) (columns []*partition.Column) {
	stations := []int32{m.start(route.Vehicle)}
	for _, call := range route.Calls {
		if !call.AtDepot() {
			place := slices.Index(m.Stops[call.Node].Places, call.Place)
			stations = append(stations, m.firstStation[call.Node]+int32(place))
		} else if len(stations) > 1 || stations[0] != m.anyDepot {
			columns = append(columns, m.column(route.Vehicle, append(stations, m.anyDepot)))
			stations = []int32{m.anyDepot}
		}
	}
	return append(columns, m.column(route.Vehicle, append(stations, m.end(route.Vehicle))))
}

// Allows implements [partition.Source].
func (s *tripSource) Allows(c *partition.Column) bool {
	for i, to := range c.Detail[1:] {
		if !s.alive.has(s.node(c.Detail[i]), s.node(to)) {
			return false
		}
	}
	return s.labeller.near.allow(c.Items)
}

// Tighten implements [partition.Source].
func (s *tripSource) Tighten(solution []partition.Use, host partition.Host) ([]*partition.Row, bool) {
	const cheap, share = 1e7, 16
	grown := s.exactWork < max(cheap, s.spent/share) && s.labeller.near.grow(solution)
	if grown {
		s.exactWork *= 3
	}
	return s.entryCuts(solution, host), grown
}

// Narrow implements [partition.Source]. It keeps the arcs of the trips within the slack, and tries to list those.
func (s *tripSource) Narrow(proof *partition.Certificate, host partition.Host) partition.Source {
	narrowed := &tripSource{s.tripModel, newArcSet(s.alive.nodes, 0)}
	narrowed.alive.add(s.hub, s.hub)
	below := slices.Repeat([]partition.Scaled{proof.Slack(host.Cutoff()) + 1}, s.alive.nodes)
	if !s.takeDuals(proof.Duals, host) {
		return s
	}
	labellers, room := make([]*labeller, len(s.master.Most)), s.limits.MostLabels
	for _, g := range s.graphs {
		l := s.labeller
		l.sides, l.mostLabels = [2]side{}, room
		s.takeGraph(&l, g, proof.Duals, s.alive, partition.Exact)
		mark := func(from int32, to *pricedArc, _ *label, _ partition.Scaled) {
			narrowed.alive.add(l.nodeAt(from), to.node)
		}
		if !l.run(&pass{direction: backward, half: primary}) || !l.run(&pass{forward, primary, below, true, mark}) {
			return s
		}
		labellers[g.class], room = &l, room-len(l.sides[backward].trail)
	}
	for {
		columns, complete := narrowed.list(labellers, proof, host)
		if !complete {
			return narrowed
		}
		cuts := s.entryCuts
		if s.wholeRoutes {
			cuts = s.routeCuts
		}
		relaxed := &relaxedHost{host, &s.master, cost.None}
		partition.Solve(s.ctx, &s.master, partition.NewPool(&s.master, columns, cuts), proof.Start(), relaxed)
		if s.wholeRoutes || relaxed.least >= host.Cutoff() {
			return narrowed
		}
		s.wholeRoutes = true
	}
}

// planHost turns solutions into plans.
type planHost struct{ *model }

func (h planHost) Offer(columns []*partition.Column) {
	trips := make([][]int32, len(columns))
	for i, c := range columns {
		trips[i] = c.Detail
	}
	h.offerIfLegal(h.assemble(trips))
}

// relaxedHost lets a search end at the optimum of a relaxation, also where that makes no legal plan.
type relaxedHost struct {
	partition.Host
	problem *partition.Problem
	least   cost.Cost
}

func (h *relaxedHost) Cutoff() cost.Cost { return min(h.Host.Cutoff(), h.least) }

func (h *relaxedHost) Offer(columns []*partition.Column) {
	h.Host.Offer(columns)
	h.least = min(h.least, h.problem.Worth(columns))
}
