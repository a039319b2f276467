package branchcut

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// snapshot is a worker's LP as it was when a node was split. From there the side that had to wait takes fewer pivots
// and cuts than from another node's LP. Its core and reserve together hold every edge that is not dead.
type snapshot struct {
	relaxation
	reserve     edgeList
	discardedAt cost.Cost
	bytes       int64
}

// save returns nil if the tree's snapshots have no room for another.
func (t *tree) save(w *worker) *snapshot {
	const eachEdge = 32
	bytes := int64(w.lp.Bytes() + eachEdge*(2*len(w.core.edges)+len(w.reserve.edges)))
	if t.savedBytes.Add(bytes) > threshold.Of(w.ctx).MostSnapshotBytes {
		t.savedBytes.Add(-bytes)
		return nil
	}
	return &snapshot{w.clone(w.graph), w.reserve.clone(), w.discardedAt, bytes}
}

// resume uses up a node's snapshot, if it has one. The worker's cuts that are not in it go to the pool.
func (t *tree) resume(w *worker, n *node) {
	s := n.saved
	if s == nil {
		return
	}
	n.saved = nil
	t.savedBytes.Add(-s.bytes)
	if n.bound > t.incumbent.Cutoff() {
		return
	}
	for _, r := range w.rows {
		if !s.present[r.hash] {
			w.shelve(r)
		}
	}
	s.graph, s.expander, s.thinner, s.lp.Work = w.graph, w.expander, w.thinner, w.lp.Work
	w.relaxation, w.discardedAt = s.relaxation, s.discardedAt
	*w.reserve = s.reserve
}
