package insertion

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/evidence"
)

// transcript is the tree of the pass in hand. A nil one keeps nothing.
type transcript struct {
	listed *evidence.Proof[int32]
	tree   evidence.Insertions
	most   int
}

// list adds a node, none of whose gaps has a subtree yet.
func (t *transcript) list(n *node) {
	if t == nil {
		return
	}
	t.tree = append(t.tree, int16(n.stop), int16(len(n.gaps)))
	for range n.gaps {
		t.tree = append(t.tree, evidence.NoSubtree)
	}
	n.listed = len(t.tree)
}

// enter says that the subtree of the gap last taken from a node comes next.
func (t *transcript) enter(n *node, index int) {
	if t != nil {
		t.tree[n.listed-1-len(n.gaps)] = int16(index)
	}
}

func (t *transcript) full() bool { return t != nil && len(t.tree) > t.most }

// finish ends a pass.
func (t *transcript) finish(bound cost.Cost) *evidence.Proof[int32] {
	if t == nil {
		return nil
	}
	proof := *t.listed
	proof.Bound, proof.Insertions, t.tree = bound, t.tree, nil
	return &proof
}
