package meeting

import (
	"iter"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
)

// label is the cheapest path through a set to a last vertex, from the start or, backward, from the end.
type label struct {
	reach
	step
	// paid leaves out the first two tolls of each cycle. once and twice are the cycles that have had so many.
	paid        int64
	once, twice uint64
	crossed     stretchSet
	// excess is the path's share of that of any route with it. It never falls as the path grows.
	excess int64
}

// reach is what a path serves, with both of its ends, and its cost.
type reach struct {
	served set
	length cost.Cost
}

// step is a path's last vertex, and its index in the layer before without that.
type step struct {
	parent int32
	last   uint8
}

// layer is what is kept of the labels with one number of arcs, in the order of their sets.
type layer struct {
	steps []step
	// reaches are kept only backward.
	reaches []reach
}

// frontier holds a layer's labels by last vertex, each list in the order of its sets, which agree in their top bit.
// Adding one vertex to sets keeps their order, so labels find their equals by merging, with no table.
type frontier [MostStops + 2][]label

func (f *frontier) size() (size int) {
	for _, labels := range f {
		size += len(labels)
	}
	return size
}

// groups yields the labels of each set in turn, and leaves the lists empty. A group is valid until the next.
func (f *frontier) groups() iter.Seq[[]*label] {
	return func(yield func([]*label) bool) {
		var heads minheap.Heap
		var taken [len(f)]int
		advance := func(last int32) {
			if labels := f[last]; taken[last] < len(labels) {
				heads.Push(int64(labels[taken[last]].served), last)
			} else {
				f[last] = labels[:0]
			}
		}
		for last := range int32(len(f)) {
			advance(last)
		}
		for group := make([]*label, 0, len(f)); len(heads) > 0; group = group[:0] {
			for served := heads[0].Key; len(heads) > 0 && heads[0].Key == served; {
				last := heads.Pop().Value
				group = append(group, &f[last][taken[last]])
				taken[last]++
				advance(last)
			}
			if !yield(group) {
				return
			}
		}
	}
}
