package tour

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/cost"
)

// Record is the best cycle and the best lower bound so far, shared by all who work on one problem.
type Record struct {
	stride  cost.Cost
	changed func(cycle []int32, length, bound cost.Cost)
	length  atomic.Int64
	mutex   sync.Mutex
	cycle   []int32
	bound   cost.Cost
}

// NewRecord starts with no cycle. Any two cycles' costs must differ by a multiple of
// stride. Once there is a cycle, changed hears of each improvement, one call at a time.
func NewRecord(stride cost.Cost, changed func(cycle []int32, length, bound cost.Cost)) *Record {
	r := &Record{stride: max(stride, 1), changed: changed}
	r.length.Store(int64(cost.None))
	return r
}

// Length is the best cycle's cost, or cost.None.
func (r *Record) Length() cost.Cost { return cost.Cost(r.length.Load()) }

// Cutoff is the most that a better cycle can cost.
func (r *Record) Cutoff() cost.Cost { return r.Length() - r.stride }

// Best returns the best cycle, which must not be changed, its cost, and the bound.
func (r *Record) Best() (cycle []int32, length, bound cost.Cost) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.cycle, r.Length(), r.rounded()
}

// rounded lifts the bound to the next cost that a cycle can have.
func (r *Record) rounded() cost.Cost {
	length := r.Length()
	if length == cost.None {
		return r.bound
	}
	return length - max(length-r.bound, 0)/r.stride*r.stride
}

// Offer keeps a copy of a cycle if it is the best so far.
func (r *Record) Offer(cycle []int32, length cost.Cost) {
	if length >= r.Length() {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if length < r.Length() {
		r.cycle = slices.Clone(cycle)
		r.length.Store(int64(length))
		r.changed(r.cycle, length, r.rounded())
	}
}

// Raise records that no cycle cheaper than the best costs less than bound.
func (r *Record) Raise(bound cost.Cost) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	before := r.rounded()
	if r.bound = max(r.bound, bound); r.rounded() > before && r.cycle != nil {
		r.changed(r.cycle, r.Length(), r.rounded())
	}
}
