package bound

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// packed holds up to three amounts of 20 bits, each with a guard bit above it. The lowest is the primary one.
type packed uint64

const (
	fieldBits            = 21
	mostResources        = 3
	primary       packed = 1<<(fieldBits-1) - 1
	guards        packed = (primary + 1) * (1 | 1<<fieldBits | 1<<(2*fieldBits))
)

// within reports whether no amount is above a limit's. The amounts may be a sum of two.
func (a packed) within(limit packed) bool { return ((limit|guards)-a)&^a&guards == guards }

// atLeast is the greater of each pair of amounts.
func (a packed) atLeast(b packed) packed {
	greater := ((a | guards) - b) & guards
	mask := greater - greater>>(fieldBits-1)
	return a&mask | b&^mask
}

// atMost is the lesser of each pair of amounts.
func (a packed) atMost(b packed) packed { return a + b - a.atLeast(b) }

// resource is something that a trip uses up. It is rounded down to fit its field, which lets every legal trip pass.
type resource struct {
	limit int64
	// use is by arc, between stations.
	use func(a, b int32, leg cost.Cost) int64
	// window, if not nil, is the least and the most on reaching a stop with so much shipped aboard.
	window func(stop *vrp.Stop, shipped vrp.Load) (opens, closes int64)
	// pressure is about how many times all stops fill the limit.
	pressure float64
	// urgent says that some stop closes.
	urgent bool
}

func (r *resource) shift() int { return max(0, bits.Len64(uint64(max(r.limit, 0)))-(fieldBits-1)) }

// resources returns those of a vehicle that bind most, the primary one first. The others are relaxed.
func (m *model) resources(vehicle int32, detail detail, countStops bool) []resource {
	const loosest = 0.6
	v := &m.Vehicles[vehicle]
	all := []resource{{
		limit: int64(min(v.Range, v.MaxCost)), use: func(_, _ int32, leg cost.Cost) int64 { return int64(leg) },
	}}
	if m.timed {
		all = append(all, m.clock(v))
	}
	for kind, room := range v.Capacity {
		all = append(all, resource{
			limit: room,
			use: func(_, b int32, _ cost.Cost) int64 {
				if b >= m.anyDepot {
					return 0
				}
				return m.Stops[m.node(b)].Load[kind]
			},
			window: func(stop *vrp.Stop, shipped vrp.Load) (int64, int64) { return stop.Load[kind], room - shipped[kind] },
		})
	}
	for i := range all {
		for stop, s := range m.firstStation[:m.hub] {
			if s < m.firstStation[stop+1] {
				all[i].pressure += float64(all[i].use(s, s, m.nearest(int32(stop)))) / float64(max(all[i].limit, 1))
			}
		}
	}
	all = slices.DeleteFunc(all, func(r resource) bool { return r.pressure < loosest && !r.urgent })
	slices.SortStableFunc(all, func(a, b resource) int { return cmp.Compare(b.pressure, a.pressure) })
	if i := slices.IndexFunc(all, func(r resource) bool { return r.urgent }); i > 0 {
		clock, rank := all[i], 0
		if detail == oneResource {
			rank = 1
		}
		all = slices.Insert(slices.Delete(all, i, i+1), rank, clock)
	}
	if !countStops {
		return all[:min(len(all), mostResources)]
	}
	return append(all[:min(len(all), mostResources-1)], resource{
		limit: int64(m.hub), use: func(_, b int32, _ cost.Cost) int64 { return int64(min(m.hub-m.node(b), 1)) },
	})
}

// clock counts time from when a vehicle leaves to the beginning of a service.
func (m *model) clock(v *vrp.Vehicle) resource {
	r := resource{
		limit: int64(v.Window.Closes - v.Window.Opens),
		use: func(a, _ int32, leg cost.Cost) int64 {
			if a >= m.anyDepot {
				return times(int64(leg), int64(v.Pace))
			}
			return times(int64(leg), int64(v.Pace)) + int64(m.Stops[m.node(a)].Service)
		},
		window: func(stop *vrp.Stop, _ vrp.Load) (int64, int64) {
			return int64(stop.Window.Opens - v.Window.Opens), int64(stop.Window.Closes - v.Window.Opens)
		},
	}
	// A trip is over once it has left the last stop that closes, or waited for the last to open, or driven a first leg,
	// and then driven the longest leg out of each stop that never closes.
	var last, rest int64
	for a := range int32(len(m.stations)) {
		if a == m.anyDepot || m.stations[a].place == vrp.Open {
			continue
		}
		var way int64
		for b := range int32(len(m.stations)) {
			if leg := m.leg(a, b); leg != cost.None {
				way = max(way, r.use(a, b, leg))
			}
		}
		m.Spend(int64(6 * len(m.stations)))
		if a > m.anyDepot {
			last = max(last, way)
			continue
		}
		stop := &m.Stops[m.node(a)]
		opens, closes := r.window(stop, nil)
		if stop.Window.Closes < vrp.Unlimited {
			last, r.urgent = max(last, closes+way), true
		} else {
			last, rest = max(last, opens), plus(rest, way)
		}
	}
	if horizon := plus(last, rest); horizon < r.limit && r.urgent {
		r.limit = horizon
	}
	return r
}
