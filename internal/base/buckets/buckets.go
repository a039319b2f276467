// Package buckets is a priority queue for searches that can put up with a rough order (Dial 1969).
package buckets

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
)

// ring is the count of buckets. Keys beyond them wait in a heap.
const ring = 2048

// Queue hands out items bucket by bucket, and within one in the order in which they came. The zero value needs Reset.
type Queue[Item any] struct {
	near  [ring][]Item
	shift uint
	// current is the number of the bucket in use, of which taken items are gone. waiting counts those left in the ring.
	current        int64
	taken, waiting int
	far            minheap.Heap
	farItems       []Item
}

// Reset empties the queue, and gives each bucket 2^shift keys.
func (q *Queue[Item]) Reset(shift uint) {
	for q.waiting += q.taken; q.waiting > 0; q.current++ {
		bucket := &q.near[q.current&(ring-1)]
		q.waiting, *bucket = q.waiting-len(*bucket), (*bucket)[:0]
	}
	q.shift, q.current, q.taken, q.far, q.farItems = shift, 0, 0, q.far[:0], q.farItems[:0]
}

// Floor is at most the key of every item that is left, and of the one popped last.
func (q *Queue[Item]) Floor() cost.Cost { return cost.Cost(q.current << q.shift) }

// Push takes a key below [Queue.Floor] as that.
func (q *Queue[Item]) Push(key cost.Cost, item Item) {
	number := max(int64(key)>>q.shift, q.current)
	if number-q.current >= ring {
		q.far.Push(number, int32(len(q.farItems)))
		q.farItems = append(q.farItems, item)
		return
	}
	q.near[number&(ring-1)] = append(q.near[number&(ring-1)], item)
	q.waiting++
}

// Pop returns false if the queue is empty.
func (q *Queue[Item]) Pop() (item Item, ok bool) {
	for q.taken == len(q.near[q.current&(ring-1)]) {
		q.near[q.current&(ring-1)], q.taken = q.near[q.current&(ring-1)][:0], 0
		switch {
		case q.waiting > 0:
			q.current++
		case len(q.far) > 0:
			q.current = q.far[0].Key
		default:
			return item, false
		}
		for len(q.far) > 0 && q.far[0].Key-q.current < ring {
			top := q.far.Pop()
			q.Push(cost.Cost(top.Key<<q.shift), q.farItems[top.Value])
		}
	}
	q.taken++
	q.waiting--
	return q.near[q.current&(ring-1)][q.taken-1], true
}
