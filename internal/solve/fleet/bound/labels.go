package bound

import (
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/internal/solve/partition"
)

// never is above every reduced cost, with room to add one.
const never = 4 * partition.Huge

// tripleSet has a bit for each triple with a multiplier.
type tripleSet [partition.MostTriples / 64]uint64

func (s tripleSet) and(o tripleSet) tripleSet { return tripleSet{s[0] & o[0], s[1] & o[1]} }

func (s tripleSet) without(o tripleSet) tripleSet { return tripleSet{s[0] &^ o[0], s[1] &^ o[1]} }

// label is a path from the source, or backwards from a sink.
type label struct {
	cost partition.Scaled
	used packed
	// odd is the triples of which it has visited an odd number, and memory the neighbours that it may not visit next.
	odd    tripleSet
	memory uint32
	// step indexes the trail. Until the label is settled, it is its parent's.
	step    int32
	settled bool
}

type step struct{ vertex, parent int32 }

// side is the labelling in one direction. A cell is a vertex and a bucket: a span of the primary resource (Sadykov,
// Uchoa and Pessoa 2021).
type side struct {
	pricedArcs
	windows []window
	trail   []step
	// cells has each cell's labels, the cheapest first.
	cells [][]label
	// cheapest is, by cell, a cost that no label there or in a lower bucket is below.
	cheapest []partition.Scaled
	// ceiling is, by cell, a cost from which every label is dominated.
	ceiling []partition.Scaled
	// waiting is, by bucket, the vertices that may have labels to settle, and queued says so by cell.
	waiting [mostBuckets][]int32
	queued  []bool
	// count is how many labels were ever stored.
	count int
}

const mostBuckets = 64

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
	rough bool
	// beam is the most labels in a cell.
	beam, mostLabels int
	// perBucket times an amount of the primary resource is its bucket, in 32 fractional bits.
	buckets   int
	perBucket packed
	// work is not yet spent.
	work int64
}

func (l *labeller) bucket(used packed) int { return int(used & primary * l.perBucket >> 32) }

func (l *labeller) cell(vertex int32, used packed) int { return int(vertex)*l.buckets + l.bucket(used) }

func (l *labeller) toll(triples tripleSet) (sum partition.Scaled) {
	for rest := triples[0]; rest != 0; rest &= rest - 1 {
		sum += l.tolls[bits.TrailingZeros64(rest)]
	}
	for rest := triples[1]; rest != 0; rest &= rest - 1 {
		sum += l.tolls[64+bits.TrailingZeros64(rest)]
	}
	return sum
}

// visit takes a label on to a node, as far as the triples go.
func (l *labeller) visit(cost partition.Scaled, odd tripleSet, node int32) (partition.Scaled, tripleSet) {
	in := l.in[node]
	odd = odd.and(l.remembered[node])
	return cost + l.toll(odd.and(in)), tripleSet{odd[0] ^ in[0], odd[1] ^ in[1]}
}

// dominates takes a label that costs no more than the other.
func (l *labeller) dominates(a, b *label) bool {
	if l.rough {
		return a.used.within(b.used | primary)
	}
	return a.memory&^b.memory == 0 && a.used.within(b.used) && a.cost+l.toll(a.odd.without(b.odd)) <= b.cost
}

func (l *labeller) dominated(s *side, vertex int32, b *label) bool {
	cell, work := l.cell(vertex, b.used), int64(0)
	if own := s.cells[cell]; len(own) >= l.beam && own[len(own)-1].cost <= b.cost {
		return true
	}
	for ; cell >= int(vertex)*l.buckets && s.cheapest[cell] <= b.cost; cell-- {
		labels := s.cells[cell]
		work += 4
		for i := 0; i < len(labels) && labels[i].cost <= b.cost; i++ {
			work += 4
			if l.dominates(&labels[i], b) {
				l.work += work
				return true
			}
		}
	}
	l.work += work
	return false
}

// store keeps a label that nothing dominates.
func (l *labeller) store(s *side, vertex int32, b *label) {
	cell, end := l.cell(vertex, b.used), int(vertex+1)*l.buckets
	labels, at := s.cells[cell], 0
	for at < len(labels) && labels[at].cost < b.cost {
		at++
	}
	kept := at
	for i := at; i < len(labels); i++ {
		if !l.dominates(b, &labels[i]) {
			labels[kept] = labels[i]
			kept++
		}
	}
	labels = append(labels[:kept], label{})
	copy(labels[at+1:], labels[at:])
	labels[at], s.cells[cell] = *b, labels[:min(len(labels), l.beam)]
	s.count++
	l.work += int64(60 + 4*len(labels))
	if !s.queued[cell] {
		queue := &s.waiting[l.bucket(b.used)]
		s.queued[cell], *queue = true, append(*queue, vertex)
	}
	lowerAll(s.cheapest[cell:end], b.cost)
	if least := s.windows[vertex].least; (b.memory <= 1 || l.rough) && b.used&^primary == least&^primary {
		if b.used != least && !l.rough {
			cell = l.cell(vertex, b.used-1) + 1
		}
		lowerAll(s.ceiling[cell:end], b.cost+l.toll(b.odd))
	}
}

// lowerAll takes costs that never rise.
func lowerAll(costs []partition.Scaled, to partition.Scaled) {
	for i := 0; i < len(costs) && costs[i] > to; i++ {
		costs[i] = to
	}
}

// meet returns the backward label at a vertex that completes a path at the least cost below a limit, or nil.
// The path's cost and use include the arc to the vertex, and its memory is in terms of the vertex's neighbourhood.
func (l *labeller) meet(vertex int32, path *label, below partition.Scaled) (best *label, total partition.Scaled) {
	s, room, work := &l.sides[backward], l.limit-path.used, int64(10)
	for cell := l.cell(vertex, room); cell >= int(vertex)*l.buckets && path.cost+s.cheapest[cell] < below; cell-- {
		labels := s.cells[cell]
		work += 4
		for i := 0; i < len(labels) && path.cost+labels[i].cost < below; i++ {
			work += 3
			if b := &labels[i]; b.memory&path.memory == 0 && b.used.within(room) {
				if sum := path.cost + b.cost + l.toll(path.odd.and(b.odd)); sum < below {
					best, below = b, sum
				}
			}
		}
	}
	l.work += work
	return best, below
}

// completion is a cost that no way from a vertex to a sink is below, as far as the backward labels know.
func (l *labeller) completion(vertex int32, used packed) partition.Scaled {
	return l.sides[backward].cheapest[l.cell(vertex, l.limit-used)]
}

// pass is what one labelling does with a path that it has taken along an arc.
type pass struct {
	direction int
	// half is the most of the primary resource that a label may use.
	half packed
	// below, if not nil, is by node a cost that paths through it must be able to stay below, with the backward labels.
	// Those past half must, and with marking all must. Found hears of those that can, by the step that they leave.
	below   []partition.Scaled
	marking bool
	found   func(from int32, to *pricedArc, rest *label, total partition.Scaled)
}

// run settles all labels of a pass. It reports whether it did, and kept its sums in range.
func (l *labeller) run(p *pass) bool {
	s := &l.sides[p.direction]
	l.reset(s, p.direction)
	for bucket := range l.buckets {
		for i := 0; i < len(s.waiting[bucket]); i++ {
			if !l.settleCell(p, s.waiting[bucket][i], bucket) {
				return false
			}
		}
	}
	return l.spend()
}

func (l *labeller) settleCell(p *pass, vertex int32, bucket int) bool {
	s, cell := &l.sides[p.direction], int(vertex)*l.buckets+bucket
	s.queued[cell] = false
	l.work += int64(10 + len(s.cells[cell]))
	for i := 0; i < len(s.cells[cell]); i++ {
		w := &s.cells[cell][i]
		if w.settled {
			continue
		}
		edges, dominated := l.edgesOver(s, vertex, w)
		if dominated {
			s.cells[cell] = slices.Delete(s.cells[cell], i, i+1)
			i--
			continue
		}
		if w.cost < -partition.Huge || w.cost > partition.Huge {
			return false
		}
		s.trail = append(s.trail, step{vertex, w.step})
		w.step, w.settled = int32(len(s.trail)-1), true
		l.extend(p, vertex, w, edges)
		if s.count > l.mostLabels || l.work > 1<<17 && !l.spend() {
			return false
		}
	}
	return true
}

// edges are what a label has over a few settled ones that dominate it in all but memory: for each of those, the
// neighbours that only that one remembers. The label is worth extending only along arcs that keep a neighbour of
// each such set in memory.
type edges [4]uint32

func (e *edges) keptBy(keeps uint32) bool {
	return e[0]&keeps != 0 && e[1]&keeps != 0 && e[2]&keeps != 0 && e[3]&keeps != 0
}

// edgesOver returns zeros if there is no such label.
func (l *labeller) edgesOver(s *side, vertex int32, b *label) (e edges, dominated bool) {
	count, used, work := 0, b.used, int64(0)
	if l.rough {
		used |= primary
	}
	for cell := l.cell(vertex, b.used); cell >= int(vertex)*l.buckets && s.cheapest[cell] <= b.cost; cell-- {
		labels := s.cells[cell]
		work += 4
		for i := 0; i < len(labels) && labels[i].cost <= b.cost; i++ {
			work += 6
			a := &labels[i]
			if !a.settled || !a.used.within(used) || !l.rough && a.cost+l.toll(a.odd.without(b.odd)) > b.cost {
				continue
			}
			edge := a.memory &^ b.memory
			if edge == 0 || l.rough {
				l.work += work
				return e, true
			}
			if count == 0 {
				e, count = edges{edge, edge, edge, edge}, 1
			} else if j := slices.IndexFunc(e[:count], func(x uint32) bool { return x&edge == x || x&edge == edge }); j >= 0 {
				e[j] &= edge
			} else if count < len(e) {
				e[count] = edge
				count++
			}
		}
	}
	l.work += work
	return e, false
}

func (l *labeller) spend() bool {
	// The counts are for data in the cache, and a half more covers the misses.
	work := l.work + l.work/2
	l.work = 0
	return l.host.Spend(work)
}

func resized[T any](items []T, count int) []T {
	return slices.Grow(items[:cap(items)], max(count-cap(items), 0))[:count]
}

func (l *labeller) reset(s *side, direction int) {
	count := len(l.vertices) * l.buckets
	s.windows, s.trail, s.count = l.windows[direction], s.trail[:0], 0
	s.cells, s.queued = resized(s.cells, count), resized(s.queued, count)
	s.cheapest, s.ceiling = resized(s.cheapest, count), resized(s.ceiling, count)
	for cell := range count {
		s.cells[cell], s.cheapest[cell], s.ceiling[cell] = s.cells[cell][:0], never, never
	}
	clear(s.queued)
	for bucket := range s.waiting {
		s.waiting[bucket] = s.waiting[bucket][:0]
	}
	roots := []int32{source}
	if direction == backward {
		roots = []int32{depotSink, endSink}
	}
	for _, root := range roots {
		l.store(s, root, &label{step: -1})
	}
	l.work += int64(3 * count)
}

func (l *labeller) extend(p *pass, vertex int32, w *label, e edges) {
	s, node := &l.sides[p.direction], l.vertices[vertex].node
	arcs, outdone, work := s.from(vertex), e[0] != 0, int64(40)
	if outdone {
		arcs = arcs[:s.close[vertex]]
	}
	for i := range arcs {
		a := &arcs[i]
		if outdone && !e.keptBy(a.keeps) {
			continue
		}
		cost, used, window := w.cost+a.reduced, w.used+a.use, s.windows[a.to]
		if !used.within(window.most) {
			continue
		}
		used = used.atLeast(window.least)
		stops := used&primary > p.half || a.to < terminalVertices
		meets := p.below != nil && (stops || p.marking)
		if meets && cost+l.completion(a.to, used) >= p.below[a.node] {
			continue
		} else if !meets && (stops || cost >= s.ceiling[l.cell(a.to, used)]) {
			continue
		}
		work += 20
		next := label{cost: cost, used: used, odd: w.odd, step: w.step}
		for rest := w.memory & a.keeps; rest != 0; rest &= rest - 1 {
			next.memory |= l.near.bit(a.node, l.near.members[node][bits.TrailingZeros32(rest)])
		}
		if next.memory&1 != 0 {
			continue
		}
		if meets {
			rest, total := l.meet(a.to, &next, p.below[a.node])
			if rest == nil {
				continue
			}
			p.found(w.step, a, rest, total)
			if stops {
				continue
			}
		}
		next.memory |= 1
		next.cost, next.odd = l.visit(cost, w.odd, a.node)
		if !l.dominated(s, a.to, &next) {
			l.store(s, a.to, &next)
		}
	}
	l.work += work + int64(5*len(arcs))
}

// nodeAt is where a forward step has come to.
func (l *labeller) nodeAt(step int32) int32 {
	return l.vertices[l.sides[forward].trail[step].vertex].node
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
