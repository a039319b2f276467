package tour

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridtour/gridtour/internal/cost"
)

// Record is the best cycle and the best lower bound so far, shared by all who work on one problem.
// The cost only falls and the bound only rises. A false bound is never cut down to the cost, so it shows.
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
	return r.cycle, r.Length(), r.bound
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
		r.announce()
	}
}

// Raise records that no cycle costs less than bound.
func (r *Record) Raise(bound cost.Cost) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.raise(bound)
}

// RaiseForBetter records that no cycle cheaper than the best costs less than bound.
// The optimum is such a cycle or the best one itself, so it is at least the lesser of the two.
func (r *Record) RaiseForBetter(bound cost.Cost) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.raise(min(bound, r.Length()))
}

func (r *Record) raise(bound cost.Cost) {
	if bound <= r.bound {
		return
	}
	r.bound = bound
	if r.cycle != nil {
		r.announce()
	}
}

func (r *Record) announce() {
	r.bound = cost.RoundUp(r.bound, r.Length(), r.stride)
	r.changed(r.cycle, r.Length(), r.bound)
}
