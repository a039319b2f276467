package kopt

// mostEdges bounds an exchange.
const mostEdges = 64

// exchange removes some edges of the cycle and joins the loose ends anew. Ends 2i and 2i+1 belong to the ith
// edge removed.
type exchange struct {
	size int
	ends [2 * mostEdges]end
	// sorted lists the first sortedCount edges by position, each as its tail end.
	sorted      [mostEdges]uint8
	sortedCount int
	// across gives the other end of the segment that an end is on.
	across [2 * mostEdges]uint8
}

type end struct {
	node    int32
	cut     int32 // the position of the removed edge, which is that of its tail
	isTail  bool
	partner uint8 // the end that this one is joined to
}

// remove appends the edge at a position, from one of its nodes to the other, joined to the end before it.
func (e *exchange) remove(cut, from, to int32, fromTail bool) {
	i := uint8(2 * e.size)
	e.ends[i] = end{from, cut, fromTail, i - 1}
	e.ends[i+1] = end{to, cut, !fromTail, i + 2}
	e.size++
}

// restore takes back the edge removed last.
func (e *exchange) restore() {
	e.size--
	if e.sortedCount <= e.size {
		return
	}
	e.sortedCount = e.size
	for i, shift := 0, 0; i < e.size; i++ {
		if int(e.sorted[i]/2) == e.size {
			shift = 1
		}
		e.sorted[i] = e.sorted[i+shift]
	}
}

func (e *exchange) pairSegments() {
	for ; e.sortedCount < e.size; e.sortedCount++ {
		tail := uint8(2 * e.sortedCount)
		if !e.ends[tail].isTail {
			tail++
		}
		i := e.sortedCount
		for ; i > 0 && e.ends[e.sorted[i-1]].cut > e.ends[tail].cut; i-- {
			e.sorted[i] = e.sorted[i-1]
		}
		e.sorted[i] = tail
	}
	head := e.sorted[e.size-1] ^ 1
	for _, tail := range e.sorted[:e.size] {
		e.across[head], e.across[tail] = tail, head
		head = tail ^ 1
	}
}

// closes reports whether joining the last end to the first leaves one cycle.
func (e *exchange) closes() bool {
	e.pairSegments()
	last, segments := uint8(2*e.size-1), 1
	for at := e.across[0]; at != last; at = e.across[e.ends[at].partner] {
		segments++
	}
	return segments == e.size
}

func (e *exchange) join(a, b uint8) { e.ends[a].partner, e.ends[b].partner = b, a }
