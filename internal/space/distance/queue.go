package distance

import (
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
)

// queued is a spot and the mark that it had when it joined the queue.
type queued struct {
	mark cost.Cost
	spot bitmap.Spot
	// needless has the directions in which no cheapest path leaves the spot.
	needless uint8
}

const ringBuckets = 256

// bucketQueue hands out items by buckets of their keys, in constant time (Dial 1969). The next few buckets form a
// ring. Items that lie further ahead, as after a very dear step, wait in a heap.
type bucketQueue struct {
	// now is the lowest bucket, and a key's bucket is the key shifted right.
	now   int64
	shift uint8
	ring  [ringBuckets][]queued
	// filled has a bit for each of the ring's buckets that has items.
	filled   [ringBuckets / 64]uint64
	far      minheap.Heap // of buckets, and indexes into farItems
	farItems []queued
	vacant   []int32 // indexes into farItems
	// spare holds the storage of emptied buckets. That which was used last, and is still in the cache, is taken first.
	spare [][]queued
}

// reset empties the queue. Its buckets will be no wider than width.
func (q *bucketQueue) reset(width cost.Cost) {
	for i, word := range q.filled {
		for ; word != 0; word &= word - 1 {
			q.empty(uint8(64*i + bits.TrailingZeros64(word)))
		}
	}
	q.now, q.shift = 0, uint8(bits.Len64(uint64(max(width, 1)))-1)
	q.far, q.farItems, q.vacant = q.far[:0], q.farItems[:0], q.vacant[:0]
}

// push takes a key below the lowest bucket to be in it.
func (q *bucketQueue) push(key cost.Cost, item queued) {
	bucket := max(int64(key)>>(q.shift&63), q.now)
	if bucket-q.now >= ringBuckets {
		q.pushFar(bucket, item)
		return
	}
	slot := uint8(bucket)
	if q.ring[slot] == nil {
		q.filled[slot>>6] |= 1 << (slot & 63)
		if last := len(q.spare) - 1; last >= 0 {
			q.ring[slot], q.spare = q.spare[last], q.spare[:last]
		}
	}
	q.ring[slot] = append(q.ring[slot], item)
}

func (q *bucketQueue) empty(slot uint8) {
	if q.ring[slot] != nil {
		q.ring[slot], q.spare = nil, append(q.spare, q.ring[slot][:0])
		q.filled[slot>>6] &^= 1 << (slot & 63)
	}
}

func (q *bucketQueue) pushFar(bucket int64, item queued) {
	index := int32(len(q.farItems))
	if last := len(q.vacant) - 1; last >= 0 {
		index, q.vacant = q.vacant[last], q.vacant[:last]
		q.farItems[index] = item
	} else {
		q.farItems = append(q.farItems, item)
	}
	q.far.Push(bucket, index)
}

// lowest is the lowest bucket's items. More may join them until advance is called.
func (q *bucketQueue) lowest() *[]queued { return &q.ring[uint8(q.now)] }

// floor is the least key of the lowest bucket.
func (q *bucketQueue) floor() cost.Cost { return cost.Cost(q.now << (q.shift & 63)) }

// advance drops the lowest bucket, and moves on to the next that has items. It returns false if there is none.
func (q *bucketQueue) advance() bool {
	slot := uint8(q.now)
	q.empty(slot)
	if ahead, found := q.nextFilled(slot); found {
		q.now += int64(ahead)
	} else if len(q.far) > 0 {
		q.now = q.far[0].Key
	} else {
		return false
	}
	for len(q.far) > 0 && q.far[0].Key-q.now < ringBuckets {
		top := q.far.Pop()
		q.push(cost.Cost(top.Key<<q.shift), q.farItems[top.Value])
		q.vacant = append(q.vacant, top.Value)
	}
	return true
}

// nextFilled returns how far round the ring from a slot the first filled one lies.
func (q *bucketQueue) nextFilled(slot uint8) (ahead int, found bool) {
	for ahead < ringBuckets {
		at := slot + uint8(ahead)
		if word := q.filled[at>>6] >> (at & 63); word != 0 {
			return ahead + bits.TrailingZeros64(word), true
		}
		ahead += 64 - int(at&63)
	}
	return 0, false
}
