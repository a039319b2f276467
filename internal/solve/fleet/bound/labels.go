package bound

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/partition"
)

// buckets is how many spans of the primary resource labels are settled in, one after another.
const buckets = 32

// never is above every reduced cost, with room to add one.
const never = 4 * partition.Huge

// tripleSet has a bit for each triple with a multiplier.
type tripleSet [partition.MostTriples / 64]uint64

func (s tripleSet) and(o tripleSet) tripleSet { return tripleSet{s[0] & o[0], s[1] & o[1]} }

// label is a path from the source, or backwards from a sink.
type label struct {
	cost partition.Scaled
	used packed
	// odd is the triples of which it has visited an odd number, and memory the neighbours that it may not visit next.
	odd    tripleSet
	memory uint32
	// step indexes the trail. While the label waits, it is its parent's.
	step int32
}

type waiting struct {
	label
	vertex int32
}

type step struct{ vertex, parent int32 }

type pricedArc struct {
	to, node int32
	reduced  partition.Scaled
	use      packed
}

// side is the labelling in one direction.
type side struct {
	first   []int32
	arcs    []pricedArc
	windows []window
	// settled is by vertex, the cheapest last.
	settled [][]label
	trail   []step
	queue   [buckets][]waiting
	// ceiling is, by vertex, a cost from which every label is dominated by the one that came straight from a terminal.
	ceiling []partition.Scaled
	// cheapest is, by vertex and bucket, the least cost of the labels in that bucket and lower ones.
	cheapest []partition.Scaled
}

// labeller finds the paths of least reduced cost in a graph, from both ends (Righini and Salani 2006).
type labeller struct {
	*graph
	near  *neighbourhoods
	host  partition.Host
	sides [2]side
	// in and remembered are by node: the triples that it is in, and those whose memory it is in.
	in, remembered []tripleSet
	tolls          [partition.MostTriples]partition.Scaled
	// rough says that dominance ignores memories, triples, and differences within a bucket.
	rough      bool
	mostLabels int
	// perBucket times an amount of the primary resource is its bucket, in 32 fractional bits.
	perBucket packed
	// work is not yet spent.
	work  int64
	batch []waiting
}

func (l *labeller) bucket(used packed) int { return int(used & primary * l.perBucket >> 32) }

func (l *labeller) toll(triples tripleSet) (sum partition.Scaled) {
	for word, rest := range triples {
		for ; rest != 0; rest &= rest - 1 {
			sum += l.tolls[64*word+bits.TrailingZeros64(rest)]
		}
	}
	return sum
}

// visit takes a label on to a node, as far as the triples go.
func (l *labeller) visit(cost partition.Scaled, odd tripleSet, node int32) (partition.Scaled, tripleSet) {
	in := l.in[node]
	odd = odd.and(l.remembered[node])
	return cost + l.toll(odd.and(in)), tripleSet{odd[0] ^ in[0], odd[1] ^ in[1]}
}

func (l *labeller) dominated(settled []label, b *label) bool {
	used, i := b.used, len(settled)-1
	if l.rough {
		used |= primary
	}
	for ; i >= 0 && settled[i].cost <= b.cost; i-- {
		a := &settled[i]
		if a.used.within(used) && (l.rough || a.memory&^b.memory == 0 &&
			a.cost+l.toll(tripleSet{a.odd[0] &^ b.odd[0], a.odd[1] &^ b.odd[1]}) <= b.cost) {
			l.work += int64(3 * (len(settled) - i))
			return true
		}
	}
	l.work += int64(3 * (len(settled) - i))
	return false
}

// meet returns the backward label at a vertex that completes a path at the least cost below a limit, or nil.
// The path's cost and use include the arc to the vertex, and its memory is in terms of the vertex's neighbourhood.
func (l *labeller) meet(vertex int32, path *label, below partition.Scaled) (best *label, total partition.Scaled) {
	settled, room := l.sides[backward].settled[vertex], l.limit-path.used
	i := len(settled) - 1
	for ; i >= 0 && path.cost+settled[i].cost < below; i-- {
		if b := &settled[i]; b.used.within(room) && b.memory&path.memory == 0 {
			if sum := path.cost + b.cost + l.toll(path.odd.and(b.odd)); sum < below {
				best, below = b, sum
			}
		}
	}
	l.work += int64(10 + 2*(len(settled)-i))
	return best, below
}

// completion is a cost that no way from a vertex to a sink is below, as far as the backward labels know.
func (l *labeller) completion(vertex int32, used packed) partition.Scaled {
	return l.sides[backward].cheapest[int(vertex)*buckets+l.bucket(l.limit-used)]
}

// pass is what one labelling does with a path that it has taken along an arc.
type pass struct {
	direction int
	// half is the most of the primary resource that a label may use.
	half packed
	// below, if not nil, is by node a cost that paths through it must be able to stay below, with the backward labels.
	// Those past half must, and with marking all must. Found hears of those that can.
	below   []partition.Scaled
	marking bool
	found   func(from *waiting, to *pricedArc, rest *label, total partition.Scaled)
}

// run settles all labels of a pass. It reports whether it did, and kept its sums in range.
func (l *labeller) run(p *pass) bool {
	s := &l.sides[p.direction]
	l.reset(s, p.direction)
	for b := range s.queue {
		for len(s.queue[b]) > 0 {
			l.batch, s.queue[b] = s.queue[b], l.batch[:0]
			slices.SortFunc(l.batch, func(a, b waiting) int { return cmp.Compare(a.cost, b.cost) })
			l.work += int64(8 * len(l.batch) * bits.Len(uint(len(l.batch))))
			for i := range l.batch {
				w := &l.batch[i]
				if l.dominated(s.settled[w.vertex], &w.label) {
					continue
				}
				s.settle(w)
				if w.cost < -partition.Huge || w.cost > partition.Huge {
					return false
				}
				l.extend(p, w)
				if l.work > 1<<17 && (!l.spend() || s.size() > l.mostLabels) {
					return false
				}
			}
		}
	}
	return l.spend() && len(s.trail) <= l.mostLabels
}

func (l *labeller) spend() bool {
	work := l.work
	l.work = 0
	return l.host.Spend(work)
}

// size counts the labels, and those that wait as a part of one each.
func (s *side) size() int {
	count := 0
	for _, queue := range s.queue {
		count += len(queue)
	}
	return len(s.trail) + count/2
}

func (l *labeller) reset(s *side, direction int) {
	count := len(l.vertices)
	s.windows, s.trail, s.ceiling = l.windows[direction], s.trail[:0], s.ceiling[:0]
	for len(s.settled) < count {
		s.settled = append(s.settled, nil)
	}
	for vertex := range count {
		s.settled[vertex], s.ceiling = s.settled[vertex][:0], append(s.ceiling, never)
	}
	for b := range s.queue {
		s.queue[b] = s.queue[b][:0]
	}
	roots := []int32{source}
	if direction == backward {
		roots = []int32{depotSink, endSink}
	}
	for _, root := range roots {
		s.queue[0] = append(s.queue[0], waiting{label{step: -1}, root})
	}
	l.work += int64(5 * count)
}

func (s *side) settle(w *waiting) {
	s.trail = append(s.trail, step{w.vertex, w.step})
	w.step = int32(len(s.trail) - 1)
	s.settled[w.vertex] = append(s.settled[w.vertex], label{})
	settled := s.settled[w.vertex]
	i := len(settled) - 1
	for ; i > 0 && settled[i-1].cost < w.cost; i-- {
		settled[i] = settled[i-1]
	}
	settled[i] = w.label
}

func (l *labeller) extend(p *pass, w *waiting) {
	s, node := &l.sides[p.direction], l.vertices[w.vertex].node
	var remembered [mostNeighbours]int32
	members := remembered[:0]
	for rest := w.memory; rest != 0; rest &= rest - 1 {
		members = append(members, l.near.members[node][bits.TrailingZeros32(rest)])
	}
	arcs, ceiling, work := s.arcs[s.first[w.vertex]:s.first[w.vertex+1]], s.ceiling, int64(60)
	for i := range arcs {
		a := &arcs[i]
		cost := w.cost + a.reduced
		if cost >= ceiling[a.to] && !p.marking {
			continue
		}
		work += 6
		used, window := w.used+a.use, s.windows[a.to]
		if !used.within(window.most) {
			continue
		}
		used = used.atLeast(window.least)
		stops := used&primary > p.half || a.to < terminalVertices
		meets := p.below != nil && (stops || p.marking)
		if stops && !meets || meets && cost+l.completion(a.to, used) >= p.below[a.node] {
			continue
		} else if w.memory&l.near.bit(node, a.node) != 0 {
			continue
		}
		work += 15
		next := label{cost, used, w.odd, 0, w.step}
		for _, member := range members {
			next.memory |= l.near.bit(a.node, member)
		}
		if meets {
			rest, total := l.meet(a.to, &next, p.below[a.node])
			if rest == nil {
				continue
			}
			p.found(w, a, rest, total)
			if stops {
				continue
			}
		}
		if w.vertex < terminalVertices && used == window.least {
			ceiling[a.to] = min(ceiling[a.to], cost)
		}
		next.memory |= 1
		next.cost, next.odd = l.visit(cost, w.odd, a.node)
		if !l.dominated(s.settled[a.to], &next) {
			queue := &s.queue[l.bucket(used)]
			*queue = append(*queue, waiting{next, a.to})
		}
	}
	l.work += work + int64(len(arcs))
}

// runBackward is a pass that the forward one can then meet.
func (l *labeller) runBackward(half packed) bool {
	if !l.run(&pass{direction: backward, half: half}) {
		return false
	}
	s, count := &l.sides[backward], len(l.vertices)
	s.cheapest = slices.Grow(s.cheapest[:0], count*buckets)[:count*buckets]
	for vertex, settled := range s.settled[:count] {
		row := s.cheapest[vertex*buckets:][:buckets]
		known := buckets
		for i := len(settled) - 1; i >= 0; i-- {
			for b := l.bucket(settled[i].used); known > b; known-- {
				row[known-1] = settled[i].cost
			}
		}
		for b := range known {
			row[b] = never
		}
	}
	l.work += int64(count*buckets + 3*len(s.trail))
	return true
}

// stations lists those of a forward and a backward path, by their last steps.
func (l *labeller) stations(first, rest int32) (stations []int32) {
	for ; first >= 0; first = l.sides[forward].trail[first].parent {
		stations = append(stations, l.vertices[l.sides[forward].trail[first].vertex].station)
	}
	slices.Reverse(stations)
	for ; rest >= 0; rest = l.sides[backward].trail[rest].parent {
		stations = append(stations, l.vertices[l.sides[backward].trail[rest].vertex].station)
	}
	return stations
}
