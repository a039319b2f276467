package bound

import (
	"iter"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// haulBound splits each leg's cost among what the roomiest vehicle would have aboard, and its free room. Loads must
// go to where they leave. Free room must go from where it is made to where it is filled.
func (m *model) haulBound() (bound cost.Cost) {
	for kind, room := range m.roomiest {
		var hauled cost.Cost
		for _, s := range m.Shipments {
			if m.required(s.From) || m.required(s.To) {
				hauled = plus(hauled, times(m.apart(s.From, s.To), cost.Cost(s.Load[kind])))
			}
		}
		for stop := range m.hub {
			if load := m.Stops[stop].Load[kind]; load > 0 && m.required(stop) {
				hauled = plus(hauled, times(m.apart(stop, m.hub), cost.Cost(load)))
			}
		}
		bound = max(bound, plus(hauled, m.roomHaul(kind))/cost.Cost(max(room, 1)))
	}
	return bound
}

// roomHaul is a dual solution of the transport of free room. The hub makes and takes any amount.
func (m *model) roomHaul(kind int) (hauled cost.Cost) {
	var makers, fillers []int32
	filled := func(stop int32) cost.Cost { return cost.Cost(m.Stops[stop].Load[kind] + m.Shipped[stop][kind]) }
	for stop := range m.hub {
		if filled(stop) < 0 {
			makers = append(makers, stop)
		} else if filled(stop) > 0 {
			fillers = append(fillers, stop)
		}
	}
	// onward is, by maker, the least that any way from it has over what its filler has paid.
	onward := make([]cost.Cost, len(makers))
	for i, maker := range makers {
		onward[i] = m.apart(maker, m.hub)
	}
	ways := make([]cost.Cost, len(makers))
	for _, filler := range fillers {
		if !m.Spend(int64(20 * (len(makers) + len(m.Vehicles)))) {
			return 0
		}
		var paid cost.Cost
		if m.required(filler) {
			paid = m.apart(m.hub, filler)
		}
		for i, maker := range makers {
			ways[i] = m.apart(maker, filler)
			paid = min(paid, ways[i])
		}
		for i, way := range ways {
			onward[i] = min(onward[i], way-paid)
		}
		hauled = plus(hauled, times(paid, filled(filler)))
	}
	for i, maker := range makers {
		if m.required(maker) {
			hauled = plus(hauled, times(onward[i], -filled(maker)))
		}
	}
	return hauled
}

// apart is a cost that no way between two nodes is below. The hub is left at a start or a depot, and reached at a
// depot or an end.
func (m *model) apart(from, to int32) cost.Cost {
	least := cost.Cost(vrp.Unlimited)
	for a := range m.stationsOf(from, m.start) {
		for b := range m.stationsOf(to, m.end) {
			least = min(least, m.direct(a, b))
		}
	}
	return least
}

func (m *model) stationsOf(node int32, terminal func(vehicle int32) int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if node != m.hub {
			for s := m.firstStation[node]; s < m.firstStation[node+1] && yield(s); {
				s++
			}
			return
		}
		for vehicle := range int32(len(m.Vehicles)) {
			if !yield(terminal(vehicle)) {
				return
			}
		}
		yield(m.anyDepot)
	}
}
