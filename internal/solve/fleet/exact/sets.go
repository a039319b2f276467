package exact

import (
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// sets tabulates what depends only on which stops a route has served.
type sets struct {
	*vrp.Auditor
	all set
	// By stop: those that may not come before it, and those that must.
	later, senders []set
	// By set: the stops that are ordered against a member, and those that share a shipment with one.
	ordered, partners []set
	// By set and then by kind.
	loads, shipped []int64
}

func newSets(p *vrp.Problem) *sets {
	n, kinds := len(p.Stops), p.Kinds
	s := &sets{
		Auditor: vrp.NewAuditor(p), all: 1<<n - 1, later: make([]set, n), senders: make([]set, n),
		ordered: make([]set, 1<<n), partners: make([]set, 1<<n),
		loads: make([]int64, kinds<<n), shipped: make([]int64, kinds<<n),
	}
	order, _ := s.Rules.Sorted()
	after := make([]set, len(order))
	for _, node := range slices.Backward(order) {
		for _, next := range s.Rules.Later[node] {
			after[node] |= after[next]
			if !s.Rules.IsJunction(next) {
				after[node] |= 1 << next
			}
		}
	}
	copy(s.later, after)
	for a, later := range s.later {
		s.ordered[1<<a] |= later
		for b := range n {
			s.ordered[1<<b] |= later >> b & 1 << a
		}
	}
	for _, shipment := range p.Shipments {
		s.senders[shipment.To] |= 1 << shipment.From
		s.partners[1<<shipment.To] |= 1 << shipment.From
		s.partners[1<<shipment.From] |= 1 << shipment.To
	}
	for served := 1; served < 1<<n; served++ {
		stop, rest := bits.TrailingZeros(uint(served)), served&(served-1)
		s.ordered[served] = s.ordered[rest] | s.ordered[1<<stop]
		s.partners[served] = s.partners[rest] | s.partners[1<<stop]
		for kind := range kinds {
			s.loads[served*kinds+kind] = s.loads[rest*kinds+kind] + p.Stops[stop].Load[kind]
			s.shipped[served*kinds+kind] = s.shipped[rest*kinds+kind] + s.Shipped[stop][kind]
		}
	}
	return s
}

// fits reports whether there is room for the shipments of the served stops and the loads of the trip.
func (s *sets) fits(served, trip set, capacity vrp.Load) bool {
	for kind, most := range capacity {
		if s.loads[int(trip)*s.Kinds+kind]+s.shipped[int(served)*s.Kinds+kind] > most {
			return false
		}
	}
	return true
}

// lighter reports whether one set's loads are no more than another's, in every kind.
func (s *sets) lighter(a, b set) bool {
	for kind := range s.Kinds {
		if s.loads[int(a)*s.Kinds+kind] > s.loads[int(b)*s.Kinds+kind] {
			return false
		}
	}
	return true
}
