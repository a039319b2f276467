package bound

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// lattice says that every plan is worth offset plus a multiple of stride.
type lattice struct{ stride, offset cost.Cost }

func (l lattice) roundUp(bound cost.Cost) cost.Cost {
	return bound + ((l.offset-bound)%l.stride+l.stride)%l.stride
}

// findLattice gives each place a potential. Along a route the potentials cancel, so whatever divides each leg less
// its rise in potential, and each route's whole rise, divides the route. This finds the parity of round trips on a
// grid as well as a common factor.
func (m *model) findLattice() lattice {
	var l lattice
	include := func(c cost.Cost) {
		for c = max(c, -c); c != 0; {
			l.stride, c = c, l.stride%c
		}
	}
	potential := make([]cost.Cost, m.Costs.Rows)
	for place := range potential {
		if c := m.Costs.Between(0, place); c != cost.None {
			potential[place] = m.weight * c
		}
	}
	for _, stop := range m.Stops {
		if stop.Penalty != vrp.Required {
			include(stop.Penalty)
		}
	}
	for _, v := range m.Vehicles {
		rise := v.FixedCost - potential[v.Start]
		if v.End != vrp.Open {
			rise += potential[v.End]
		} else {
			for _, last := range potential {
				include(last)
			}
		}
		if v.Always && v.Count == 1 {
			l.offset += rise
		} else {
			include(rise)
		}
	}
	for a := 0; a < m.Costs.Rows && l.stride != 1 && m.weight != 0; a++ {
		if !m.Spend(int64(2 * len(potential))) {
			return lattice{stride: 1}
		}
		for b, c := range m.Costs.Row(a) {
			// The mask spares a division where the stride is a power of two.
			if rest := c + potential[a] - potential[b]; c != cost.None && (rest|l.stride)&(l.stride-1) != 0 {
				include(rest)
			}
		}
	}
	l.stride = max(l.stride, 1)
	return l
}
