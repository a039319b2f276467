package kopt

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/tsp"
)

// cycle is an array of nodes with a journal of changes since the last commit.
type cycle struct {
	slots    []slot
	position []int32
	length   cost.Cost
	saved    []slot
	rewrites []rewrite
}

// slot is a node and the edge to the next one.
type slot struct {
	toNext cost.Cost
	node   int32
	locked bool // the edge joins mates, or the current exchange already removes it
}

// rewrite is a stretch of positions, whose earlier slots are on top of saved.
type rewrite struct{ first, count int32 }

func (c *cycle) after(position int32) int32 {
	position++
	if int(position) == len(c.slots) {
		return 0
	}
	return position
}

func (c *cycle) before(position int32) int32 {
	if position == 0 {
		position = int32(len(c.slots))
	}
	return position - 1
}

// ahead counts the steps forwards from one position to another.
func (c *cycle) ahead(from, to int32) int32 {
	if to < from {
		to += int32(len(c.slots))
	}
	return to - from
}

func (c *cycle) commit() { c.saved, c.rewrites = c.saved[:0], c.rewrites[:0] }

func (c *cycle) rollBack(length cost.Cost) {
	for k := len(c.rewrites) - 1; k >= 0; k-- {
		r := c.rewrites[k]
		kept := len(c.saved) - int(r.count)
		c.write(r.first, c.saved[kept:])
		c.saved = c.saved[:kept]
	}
	c.length = length
}

// write copies slots in from a position on, and returns the position after them.
func (c *cycle) write(position int32, slots []slot) int32 {
	for len(slots) > 0 {
		count := copy(c.slots[position:], slots)
		for i, s := range slots[:count] {
			c.position[s.node] = position + int32(i)
		}
		slots, position = slots[count:], c.after(position+int32(count)-1)
	}
	return position
}

// rearrange applies an exchange that leaves one cycle. The longest segment stays where it is. It returns how
// many nodes it moved.
func (c *cycle) rearrange(e *exchange, g *tsp.Graph) int32 {
	e.pairSegments()
	size := func(head uint8) int32 {
		return c.ahead(c.after(e.ends[head].cut), e.ends[e.across[head]].cut) + 1
	}
	longest := e.sorted[0] ^ 1
	for _, tail := range e.sorted[:e.size] {
		c.length -= c.slots[e.ends[tail].cut].toNext
		if size(tail^1) > size(longest) {
			longest = tail ^ 1
		}
	}
	first := e.ends[e.across[longest]].cut
	count := int32(len(c.slots)) - size(longest) + 1
	wrapped := max(0, int(first+count)-len(c.slots))
	c.saved = append(append(c.saved, c.slots[first:int(first+count)-wrapped]...), c.slots[:wrapped]...)
	c.rewrites = append(c.rewrites, rewrite{first, count})
	old := c.saved[len(c.saved)-int(count):]

	to := c.after(first)
	for exit := e.across[longest]; ; {
		entry := e.ends[exit].partner
		joined := &c.slots[c.before(to)]
		joined.toNext = g.Cost(e.ends[exit].node, e.ends[entry].node)
		joined.locked = false
		c.length += joined.toNext
		if entry == longest {
			return count
		}
		exit = e.across[entry]
		from, until := c.ahead(first, e.ends[entry].cut), c.ahead(first, e.ends[exit].cut)
		if !e.ends[entry].isTail {
			to = c.write(to, old[from+1:until+1])
			continue
		}
		for i := from; i > until; i, to = i-1, c.after(to) {
			s := old[i-1]
			s.node = old[i].node
			c.slots[to], c.position[s.node] = s, to
		}
	}
}
