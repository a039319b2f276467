// Package ladder prices the shortest trip through any set of points in parallel aisles that a few cross aisles join,
// in time linear in the aisles (Ratliff and Rosenthal 1983; for more than two cross aisles, Cambazard and Catusse
// 2018).
//
// A trip is taken as a connected multiset of edges whose degrees are even but at its two ends. Where aisles are
// one-way, that is only a lower bound: an aisle with a point in it is passed from end to end, in whichever direction.
package ladder

import (
	"math/bits"
	"slices"
)

// The largest layout.
const (
	MostAisles, MostCrossings = 100, 4
	// MostLength bounds every coordinate.
	MostLength = 1 << 16
)

// infinite is above every trip's length, and two of it can be added.
const infinite = 1 << 29

// Way says how a segment, which is an aisle between two neighbouring cross aisles, can be passed.
type Way uint8

// The ways. Up is towards greater coordinates.
const (
	Both Way = iota
	Up
	Down
	Closed
)

// Junction is where an aisle meets a cross aisle, by their indexes.
type Junction struct{ Aisle, Crossing int }

// Layout is the aisles. There are at least two cross aisles, and one can walk along them both ways.
type Layout struct {
	// Aisles and Crossings are coordinates that rise strictly.
	Aisles, Crossings []int32
	// Ways are by segment: aisle by aisle, and upwards within each.
	Ways       []Way
	Start, End Junction
}

// Point lies in a segment, at a distance from its lower end that is above 0 and below its length.
type Point struct {
	Segment int
	Offset  int32
}

// Ladder is a layout made ready. It is safe for concurrent use.
type Ladder struct {
	Layout
	steps []step
	// between holds the distances among junctions.
	between [][]int32
}

// New takes a layout within the limits, in which the start has a way to the end.
func New(layout Layout) *Ladder {
	l := &Ladder{Layout: layout}
	l.steps = compile(&layout)
	l.measure()
	return l
}

func (l *Layout) blocks() int { return len(l.Crossings) - 1 }

func (l *Layout) length(segment int) int32 {
	block := segment % l.blocks()
	return l.Crossings[block+1] - l.Crossings[block]
}

func (l *Layout) node(j Junction) int { return j.Aisle*len(l.Crossings) + j.Crossing }

// foot is the node at a segment's lower end. The next is at its upper end.
func (l *Layout) foot(segment int) int { return segment + segment/l.blocks() }

// measure is Floyd and Warshall's method.
func (l *Ladder) measure() {
	height := len(l.Crossings)
	d := make([][]int32, len(l.Aisles)*height)
	for a := range d {
		d[a] = slices.Repeat([]int32{infinite}, len(d))
		d[a][a] = 0
		if a >= height {
			width := l.Aisles[a/height] - l.Aisles[a/height-1]
			d[a][a-height], d[a-height][a] = width, width
		}
	}
	for segment, way := range l.Ways {
		foot := l.foot(segment)
		if way == Both || way == Up {
			d[foot][foot+1] = l.length(segment)
		}
		if way == Both || way == Down {
			d[foot+1][foot] = l.length(segment)
		}
	}
	for via := range d {
		for _, row := range d {
			for b, onward := range d[via] {
				row[b] = min(row[b], row[via]+onward)
			}
		}
	}
	l.between = d
}

// door is a junction's node, and the distance between it and some place.
type door struct {
	node     int
	distance int32
}

// doors are the two ends of a point's segment. The way through the one that is barred is infinite.
func (l *Ladder) doors(p Point, leaving bool) [2]door {
	foot := l.foot(p.Segment)
	doors := [2]door{{foot, p.Offset}, {foot + 1, l.length(p.Segment) - p.Offset}}
	if way := l.Ways[p.Segment]; way != Both && (way == Up) == leaving {
		doors[0].distance = infinite
	} else if way != Both {
		doors[1].distance = infinite
	}
	return doors
}

// Distance is the length of the shortest way between two points. A nil point is the start, or else the end.
// It returns false if there is no way.
func (l *Ladder) Distance(from, to *Point) (int32, bool) {
	start, end := door{node: l.node(l.Start)}, door{node: l.node(l.End)}
	exits, entries, least := [2]door{start, start}, [2]door{end, end}, int32(infinite)
	if from != nil {
		exits = l.doors(*from, true)
	}
	if to != nil {
		entries = l.doors(*to, false)
	}
	if from != nil && to != nil && from.Segment == to.Segment {
		if rise, way := to.Offset-from.Offset, l.Ways[to.Segment]; rise >= 0 && way != Down || rise <= 0 && way != Up {
			least = max(rise, -rise)
		}
	}
	for _, exit := range exits {
		for _, entry := range entries {
			least = min(least, exit.distance+l.between[exit.node][entry.node]+entry.distance)
		}
	}
	return least, least < infinite
}

// Pricer prices sets of some points, for one goroutine. A set has a word for each segment.
type Pricer struct {
	*Ladder
	// offsets are by segment and bit, and rise.
	offsets [][64]int32
	counts  []int
	passes  [mostOptions]int32
	values  [2][mostStates]int32
}

// NewPricer takes points in segments that are not closed. Of more than 64 in one, it keeps an even choice.
func (l *Ladder) NewPricer(points []Point) *Pricer {
	p := &Pricer{Ladder: l, offsets: make([][64]int32, len(l.Ways)), counts: make([]int, len(l.Ways))}
	all := make([][]int32, len(l.Ways))
	for _, point := range points {
		all[point.Segment] = append(all[point.Segment], point.Offset)
	}
	for segment, offsets := range all {
		slices.Sort(offsets)
		offsets = slices.Compact(offsets)
		p.counts[segment] = min(len(offsets), 64)
		for bit := range p.counts[segment] {
			p.offsets[segment][bit] = offsets[bit*(len(offsets)-1)/max(p.counts[segment]-1, 1)]
		}
	}
	return p
}

// Mark adds a point to a set, unless it is one that was not kept.
func (p *Pricer) Mark(set []uint64, point Point) {
	if bit, kept := slices.BinarySearch(p.offsets[point.Segment][:p.counts[point.Segment]], point.Offset); kept {
		set[point.Segment] |= 1 << bit
	}
}

// Work is that of one call of [Pricer.Length], in about nanoseconds.
func (l *Ladder) Work() (work int64) {
	for _, s := range l.steps {
		work += 12
		for _, moves := range s.moves {
			work += int64(len(moves))
		}
	}
	return work
}

// Length is that of the shortest trip from the start through a set of points to the end.
func (p *Pricer) Length(set []uint64) int32 {
	now, next := &p.values[0], &p.values[1]
	now[0] = 0
	for i := range p.steps {
		p.advance(&p.steps[i], set, now, next)
		now, next = next, now
	}
	return now[0]
}

func (p *Pricer) advance(s *step, set []uint64, now, next *[mostStates]int32) {
	lengths := p.lengthsOf(s, set)
	for state := range s.states {
		next[state] = infinite
	}
	for option, moves := range s.moves {
		if length := lengths[option]; length < infinite {
			for _, m := range moves {
				next[m.to] = min(next[m.to], now[m.from]+length)
			}
		}
	}
}

// lengthsOf gives that of each option of a step, until the next call.
func (p *Pricer) lengthsOf(s *step, set []uint64) *[mostOptions]int32 {
	if s.segment < 0 || set[s.segment] == 0 {
		return &s.lengths
	}
	lengths, points, length, offsets := &p.passes, set[s.segment], s.lengths[once], &p.offsets[s.segment]
	*lengths = s.lengths
	if lengths[skip] = infinite; p.Ways[s.segment] != Both {
		return lengths
	}
	last, widest := offsets[bits.TrailingZeros64(points)&63], int32(0)
	lengths[fromAbove] = 2 * (length - last)
	for points &= points - 1; points != 0; points &= points - 1 {
		offset := offsets[bits.TrailingZeros64(points)&63]
		last, widest = offset, max(widest, offset-last)
	}
	lengths[fromBelow] = 2 * last
	if widest > 0 {
		lengths[fromBoth] = 2 * (length - widest)
	}
	return lengths
}
