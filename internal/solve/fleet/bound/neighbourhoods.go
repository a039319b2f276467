package bound

import (
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/partition"
)

// mostNeighbours is what a neighbourhood may grow to.
const mostNeighbours = 20

// neighbourhoods define ng-routes (Baldacci, Mingozzi and Roberti 2011): a path may return to a stop only after
// visiting one whose neighbourhood lacks it. Every elementary path is one.
type neighbourhoods struct {
	nodes int
	// members is by node, with the stop itself first. The hub has none.
	members [][]int32
	// slots is, by node and then member, one more than the member's index, or 0.
	slots []uint8
	// nearest is, by stop, the cost to the nearest other.
	nearest []cost.Cost
}

func (m *model) neighbourhoods(size int) *neighbourhoods {
	nodes := int(m.hub) + 1
	n := &neighbourhoods{nodes, make([][]int32, nodes), make([]uint8, nodes*nodes), make([]cost.Cost, m.hub)}
	for stop := int32(0); stop < m.hub && m.Spend(int64(8*m.anyDepot)); stop++ {
		n.add(stop, stop)
		closest := make([]cost.Arc, 0, size)
		for a := m.firstStation[stop]; a < m.firstStation[stop+1]; a++ {
			for b := range m.anyDepot {
				if leg := m.leg(a, b); m.node(b) != stop && leg != cost.None {
					closest = cost.KeepCheapest(closest, cost.Arc{To: m.node(b), Cost: leg})
				}
			}
		}
		for _, a := range closest[:min(len(closest), size-1)] {
			n.add(stop, a.To)
		}
		if len(closest) > 0 {
			n.nearest[stop] = closest[0].Cost
		}
	}
	return n
}

// bit is a member's in a memory at a node, or 0.
func (n *neighbourhoods) bit(node, member int32) uint32 {
	return 1 << n.slots[int(node)*n.nodes+int(member)] >> 1
}

func (n *neighbourhoods) has(node, member int32) bool { return n.bit(node, member) != 0 }

func (n *neighbourhoods) add(stop, member int32) {
	if !n.has(stop, member) {
		n.members[stop] = append(n.members[stop], member)
		n.slots[int(stop)*n.nodes+int(member)] = uint8(len(n.members[stop]))
	}
}

// eachCycle visits each stop that comes again, with the stops in between.
func eachCycle(stops []int32, visit func(stop int32, between []int32)) {
	for i, stop := range stops {
		if again := slices.Index(stops[i+1:], stop); again >= 0 {
			visit(stop, stops[i+1:][:again])
		}
	}
}

// allow reports whether some stops form an ng-route.
func (n *neighbourhoods) allow(stops []int32) bool {
	allowed := true
	eachCycle(stops, func(stop int32, between []int32) {
		allowed = allowed && slices.ContainsFunc(between, func(other int32) bool { return !n.has(other, stop) })
	})
	return allowed
}

// grow rules out a solution's cycles where there is room (Roberti and Mingozzi 2014), and reports whether it did.
func (n *neighbourhoods) grow(solution []partition.Use) (grown bool) {
	for _, use := range solution {
		eachCycle(use.Items, func(stop int32, between []int32) {
			full := func(other int32) bool { return !n.has(other, stop) && len(n.members[other]) >= mostNeighbours }
			if slices.ContainsFunc(between, full) {
				return
			}
			for _, other := range between {
				grown = grown || !n.has(other, stop)
				n.add(other, stop)
			}
		})
	}
	return grown
}
