package certificate

import (
	"math/bits"
	"runtime"
	"slices"
	"sync"
)

// far stands for any cost above the most that matters, and for no way at all. Two of it can be added.
const far = 1 << 61

// neighbours lists the cells to which a legal step leads from one or, backward, from which one comes.
func (g *ground) neighbours(list []cell, c cell, backward bool) []cell {
	for d, offset := range g.offsets {
		if from := c - offset; backward && from >= 0 && int(from) < len(g.exits) && g.exits[from]>>d&1 == 1 {
			list = append(list, from)
		} else if !backward && g.exits[c]>>d&1 == 1 {
			list = append(list, c+offset)
		}
	}
	return list
}

// reach marks the cells that one reaches or, backward, that reach it.
func (g *ground) reach(from cell, backward bool) []bool {
	seen := make([]bool, len(g.exits))
	for stack := []cell{from}; len(stack) > 0; {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !seen[c] {
			seen[c] = true
			stack = g.neighbours(stack, c, backward)
		}
	}
	poll(g.ctx)
	return seen
}

// searcher is Dijkstra's algorithm with a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan 1990).
type searcher struct {
	*claim
	least   []int64 // by cell
	touched []cell
	// now is the cost last taken. An entry is in the bucket of the highest bit in which its cost differs from that.
	now     int64
	buckets [64][]entry
}

type entry struct {
	cost int64
	at   cell
}

func (c *claim) newSearcher() *searcher {
	return &searcher{claim: c, least: slices.Repeat([]int64{far}, len(c.exits))}
}

func (s *searcher) file(e entry) {
	bucket := &s.buckets[bits.Len64(uint64(e.cost^s.now))]
	*bucket = append(*bucket, e)
}

func (s *searcher) offer(at cell, cost int64) {
	if cost < s.least[at] && cost <= s.most {
		s.least[at], s.touched = cost, append(s.touched, at)
		s.file(entry{cost, at})
	}
}

// take returns an entry of least cost, or false if there is none.
func (s *searcher) take() (entry, bool) {
	for b := 1; len(s.buckets[0]) == 0; b++ {
		if b == len(s.buckets) {
			return entry{}, false
		} else if entries := s.buckets[b]; len(entries) > 0 {
			s.now, s.buckets[b] = far, entries[:0]
			for _, e := range entries {
				s.now = min(s.now, e.cost)
			}
			for _, e := range entries {
				s.file(e)
			}
		}
	}
	last := len(s.buckets[0]) - 1
	e := s.buckets[0][last]
	s.buckets[0] = s.buckets[0][:last]
	return e, true
}

// search finds the least cost to each cell of to, setting out from each cell of from at a given cost.
func (s *searcher) search(from []cell, costs []int64, to []cell) (found []int64) {
	for i, c := range from {
		s.offer(c, costs[i])
	}
	for e, more := s.take(); len(found) < len(to); e, more = s.take() {
		for len(found) < len(to) && (!more || s.least[to[len(found)]] <= e.cost) {
			found = append(found, s.least[to[len(found)]])
		}
		for rest := s.exits[e.at]; more && rest != 0 && e.cost == s.least[e.at]; rest &= rest - 1 {
			d := bits.TrailingZeros8(rest)
			next := e.at + s.offsets[d]
			s.offer(next, e.cost+s.lengths[d]*int64(s.prices[next]))
		}
	}
	for _, c := range s.touched {
		s.least[c] = far
	}
	for b := range s.buckets {
		s.buckets[b] = s.buckets[b][:0]
	}
	s.touched, s.now = s.touched[:0], 0
	return found
}

// distances returns the least cost from each group to each other. An empty group is at no cost from any.
func (c *claim) distances(groups [][]cell) [][]int64 {
	rows, all := make([][]int64, len(groups)), slices.Concat(groups...)
	workers := min(runtime.GOMAXPROCS(0), max(1, MostCells/len(c.exits)), len(groups))
	var done sync.WaitGroup
	for worker := range workers {
		done.Go(func() {
			s := c.newSearcher()
			for from := worker; from < len(groups) && c.ctx.Err() == nil; from += workers {
				found := s.search(groups[from], make([]int64, len(groups[from])), all)
				rows[from] = make([]int64, len(groups))
				for to, group := range groups {
					if len(group) > 0 {
						rows[from][to], found = slices.Min(found[:len(group)]), found[len(group):]
					}
				}
			}
		})
	}
	done.Wait()
	poll(c.ctx)
	return rows
}
