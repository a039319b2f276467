package kernel

const (
	// SweepLanes is how many sources one sweep serves.
	SweepLanes = 16
	// Unreached is the label of a node with no known path. Edge costs stay below it, so no sum wraps.
	Unreached = 1 << 31
)

// Labels holds a node's distance from each source.
type Labels [SweepLanes]uint32

// Edge is one entry of a graph's adjacency array.
type Edge struct{ To, Cost uint32 }

// Sweep visits the nodes in order, or in reverse, and relaxes the edges of each one
// that is stale. It marks a node stale when a label of it falls, and returns how
// many nodes it relaxed. Node v's edges are edges[first[v]:first[v+1]].
func Sweep(order []uint32, reverse bool, first []uint32, edges []Edge, labels []Labels, stale []bool) int {
	if len(order) == 0 {
		return 0
	} else if reverse {
		return sweep(order, len(order)-1, -1, first, edges, labels, stale)
	}
	return sweep(order, 0, 1, first, edges, labels, stale)
}

func sweepPlain(order []uint32, at, step int, first []uint32, edges []Edge, labels []Labels, stale []bool) int {
	relaxed := 0
	for ; at >= 0 && at < len(order); at += step {
		node := order[at]
		if !stale[node] {
			continue
		}
		stale[node] = false
		relaxed++
		from := labels[node]
		for _, edge := range edges[first[node]:first[node+1]] {
			to := &labels[edge.To]
			var fell uint32
			for lane, old := range to {
				to[lane] = min(old, from[lane]+edge.Cost)
				fell |= to[lane] ^ old
			}
			stale[edge.To] = stale[edge.To] || fell != 0
		}
	}
	return relaxed
}
