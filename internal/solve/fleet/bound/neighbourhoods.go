package bound

import (
	"cmp"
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
	// shared is, by node and then another, the bits of its members that are the other's too.
	shared []uint32
	// holders is, by stop, those that have it as a member.
	holders [][]int32
}

func (m *model) neighbourhoods(size int) *neighbourhoods {
	nodes := int(m.hub) + 1
	n := &neighbourhoods{
		nodes: nodes, members: make([][]int32, nodes), slots: make([]uint8, nodes*nodes),
		shared: make([]uint32, nodes*nodes), holders: make([][]int32, nodes),
	}
	for stop, closest := range m.closest {
		n.add(int32(stop), int32(stop))
		for _, a := range closest[:min(len(closest), size-1)] {
			n.add(int32(stop), a.To)
		}
	}
	return n
}

func (m *model) findClosest() {
	const count = 16
	m.closest = make([][]cost.Arc, m.hub)
	for stop := int32(0); stop < m.hub && m.Spend(int64(8*m.anyDepot)); stop++ {
		closest := make([]cost.Arc, 0, count)
		for a := m.firstStation[stop]; a < m.firstStation[stop+1]; a++ {
			for b := range m.anyDepot {
				if leg := m.leg(a, b); m.node(b) != stop && leg != cost.None {
					closest = cost.KeepCheapest(closest, cost.Arc{To: m.node(b), Cost: leg})
				}
			}
		}
		m.closest[stop] = closest
	}
}

// nearest is the cost from a stop to the nearest other, or 0.
func (m *model) nearest(stop int32) cost.Cost {
	if len(m.closest[stop]) == 0 {
		return 0
	}
	return m.closest[stop][0].Cost
}

// bit is a member's in a memory at a node, or 0.
func (n *neighbourhoods) bit(node, member int32) uint32 {
	return 1 << n.slots[int(node)*n.nodes+int(member)] >> 1
}

func (n *neighbourhoods) has(node, member int32) bool { return n.bit(node, member) != 0 }

// keeps is the bits of a memory at one node that are not forgotten at the next.
func (n *neighbourhoods) keeps(node, next int32) uint32 { return n.shared[int(node)*n.nodes+int(next)] }

func (n *neighbourhoods) add(stop, member int32) {
	if n.has(stop, member) {
		return
	}
	n.members[stop] = append(n.members[stop], member)
	n.slots[int(stop)*n.nodes+int(member)] = uint8(len(n.members[stop]))
	for _, other := range n.holders[member] {
		n.shared[int(stop)*n.nodes+int(other)] |= n.bit(stop, member)
		n.shared[int(other)*n.nodes+int(stop)] |= n.bit(other, member)
	}
	n.holders[member] = append(n.holders[member], stop)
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

// grow rules out a solution's cycles (Roberti and Mingozzi 2014), and reports whether it did. Each new member slows
// pricing, so it adds about one for two stops, for the cycles that have most value for the members that they take.
func (n *neighbourhoods) grow(solution []partition.Use) (grown bool) {
	type cycle struct {
		stop    int32
		lacking []int32
		value   float64
	}
	var cycles []cycle
	for _, use := range solution {
		eachCycle(use.Items, func(stop int32, between []int32) {
			lacking := slices.DeleteFunc(slices.Clone(between), func(other int32) bool { return n.has(other, stop) })
			slices.Sort(lacking)
			cycles = append(cycles, cycle{stop, slices.Compact(lacking), use.Value})
		})
	}
	compare := func(a, b cycle) int { return cmp.Or(cmp.Compare(a.stop, b.stop), slices.Compare(a.lacking, b.lacking)) }
	slices.SortStableFunc(cycles, compare)
	for i := len(cycles) - 1; i > 0; i-- {
		if compare(cycles[i-1], cycles[i]) == 0 {
			cycles[i-1].value, cycles[i].lacking = cycles[i-1].value+cycles[i].value, nil
		}
	}
	cycles = slices.DeleteFunc(cycles, func(c cycle) bool { return len(c.lacking) == 0 })
	merit := func(c cycle) float64 { return c.value / float64(len(c.lacking)) }
	slices.SortStableFunc(cycles, func(a, b cycle) int { return cmp.Compare(merit(b), merit(a)) })
	room := (n.nodes + 1) / 2
	for _, c := range cycles {
		full := func(other int32) bool { return len(n.members[other]) >= mostNeighbours }
		if room <= 0 || slices.ContainsFunc(c.lacking, full) {
			continue
		}
		for _, other := range c.lacking {
			n.add(other, c.stop)
		}
		grown, room = true, room-len(c.lacking)
	}
	return grown
}
