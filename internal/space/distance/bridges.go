package distance

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/minheap"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// bridgeSearch finds the four-move legs of a chain in one depth-first walk over the corridors of a map with few loops.
// A bridge is a corridor on no loop (Tarjan 1974), and a room is what bridges enclose. Every path from behind a bridge
// crosses it, so when the walk backs out of a room, the stops in it move to the bridge's near end and it is forgotten.
type bridgeSearch struct {
	corridors
	// forks holds the rooms that the walk is still in, in the order met, and links their inner corridors.
	forks []fork
	links []link
	rooms []room
	// buckets has the last fork of each hash, plus one.
	buckets []int32
	stops   []carried
	deepest int32 // the last fork with a stop
	legs    []cost.Cost

	marks []mark
	heap  minheap.Heap
}

// fork is a cell with over two exits, or a stop.
type fork struct {
	at padded
	// parent is the fork from which the walk came, in so many steps.
	parent, steps int32
	sameHash      int32 // the previous fork in the bucket, plus one
	untried       uint8 // exits
}

// room is the forks from first up to the next room's. Rooms merge when a loop joins them (Gabow 2000).
type room struct{ first, loops int32 }

type link struct {
	ends  [2]int32
	steps int32
}

// carried is a stop that lies so many steps behind a fork. The fork is -1 until the stop is met.
type carried struct{ fork, steps int32 }

// mark is a fork's state while its room is measured.
type mark struct {
	steps, degree int32
	arcs          [4]struct{ to, steps int32 }
}

// ChainOnce is [Engine.Chain] with four moves, for a plain map that is asked nothing else.
func ChainOnce(ctx context.Context, g *grid.Grid, cells []grid.Cell, threads int) (cost.Cost, error) {
	if total, done := chainByBridges(ctx, (*raster.Raster)(g).Open(), cells); done {
		return total, ctx.Err()
	}
	return New(g, grid.Rules{}).Chain(ctx, cells, threads)
}

// chainByBridges returns false if the map has too many loops, or ctx ends.
func chainByBridges(ctx context.Context, open *bitmap.Bitmap, cells []grid.Cell) (cost.Cost, bool) {
	s := &bridgeSearch{
		corridors: corridors{open: open}, buckets: make([]int32, 1<<bits.Len(uint(len(open.Words)/4))),
		forks: make([]fork, 0, len(open.Words)), links: make([]link, 0, len(open.Words)),
		rooms: make([]room, 0, len(open.Words)),
		stops: slices.Repeat([]carried{{fork: -1}}, len(cells)), legs: slices.Repeat([]cost.Cost{cost.None}, len(cells)-1),
	}
	for _, cell := range cells {
		s.haltAt(padded{int32(cell.X + 1), int32(cell.Y + 1)})
	}
	if !s.walk(ctx) {
		return cost.None, false
	}
	var total cost.Cost
	for _, leg := range s.legs {
		total = cost.Plus(total, leg)
	}
	return total, true
}

func (s *bridgeSearch) walk(ctx context.Context) bool {
	const forksPerPoll = 1 << 12
	limits := threshold.Of(ctx)
	loopsLeft := limits.LoopsPerWord * len(s.open.Words)
	for here, met := s.enter(s.halts[0], noDirection, -1, 0), 1; here >= 0; {
		f := &s.forks[here]
		if f.untried == 0 {
			parent := f.parent
			if last := len(s.rooms) - 1; s.rooms[last].first == here {
				s.rooms = s.rooms[:last]
				s.leaveRoom(here)
			} else {
				s.links = append(s.links, link{[2]int32{here, parent}, f.steps})
			}
			here = parent
			continue
		}
		at, back, steps := s.follow(f.at, direction(bits.TrailingZeros8(f.untried)))
		f.untried &= f.untried - 1
		if steps == 0 {
			continue
		}
		if known := s.find(at); known >= 0 {
			s.forks[known].untried &^= 1 << (back & 3)
			s.links = append(s.links, link{[2]int32{here, known}, steps})
			if loopsLeft--; loopsLeft < 0 || s.closeLoop(known) > limits.MostRoomLoops {
				return false
			}
			continue
		}
		if met++; met%forksPerPoll == 0 && ctx.Err() != nil {
			return false
		}
		here = s.enter(at, back, here, steps)
	}
	return true
}

// closeLoop merges the rooms from a fork's on, and returns the count of their loops.
func (s *bridgeSearch) closeLoop(known int32) int {
	last := len(s.rooms) - 1
	for ; s.rooms[last].first > known; last-- {
		s.rooms[last-1].loops += s.rooms[last].loops
	}
	s.rooms = s.rooms[:last+1]
	s.rooms[last].loops++
	return int(s.rooms[last].loops)
}

func (s *bridgeSearch) bucket(at padded) *int32 {
	return &s.buckets[(uint32(at.x)*0x9E3779B1+uint32(at.y)*0x85EBCA6B)>>12&uint32(len(s.buckets)-1)]
}

// find returns a fork's index, or -1 if it is new.
func (s *bridgeSearch) find(at padded) int32 {
	i := *s.bucket(at) - 1
	for i >= 0 && s.forks[i].at != at {
		i = s.forks[i].sameHash - 1
	}
	return i
}

func (s *bridgeSearch) enter(at padded, back direction, parent, steps int32) int32 {
	index, bucket := int32(len(s.forks)), s.bucket(at)
	s.forks = append(s.forks, fork{at, parent, steps, *bucket, s.exits(at) &^ (1 << (back & 15))})
	s.rooms = append(s.rooms, room{first: index})
	*bucket = index + 1
	if s.rows[uint(at.y)%uint(len(s.rows))] {
		for i, halt := range s.halts {
			if halt == at {
				s.stops[i].fork, s.deepest = index, index
			}
		}
	}
	return index
}

// leaveRoom drops the forks from first on, which are one room.
func (s *bridgeSearch) leaveRoom(first int32) {
	inner := len(s.links)
	for inner > 0 && s.links[inner-1].ends[0] >= first {
		inner--
	}
	if s.deepest >= first {
		s.carryOut(first, s.links[inner:])
	}
	for i := len(s.forks) - 1; i >= int(first); i-- {
		*s.bucket(s.forks[i].at) = s.forks[i].sameHash
	}
	s.forks, s.links = s.forks[:first], s.links[:inner]
}

// carryOut prices the legs between a room's stops, and moves those over its bridge.
func (s *bridgeSearch) carryOut(first int32, links []link) {
	s.marks = append(s.marks[:0], make([]mark, len(s.forks[first:]))...)
	for _, l := range links {
		for side, end := range l.ends {
			m := &s.marks[end-first]
			m.arcs[m.degree].to, m.arcs[m.degree].steps = l.ends[side^1]-first, l.steps
			m.degree++
		}
	}
	for i := range s.legs {
		if a, b := s.stops[i], s.stops[i+1]; s.legs[i] == cost.None && min(a.fork, b.fork) >= first {
			s.measure(a.fork-first, b.fork-first)
			s.legs[i] = cost.Cost(a.steps) + cost.Cost(s.marks[b.fork-first].steps) + cost.Cost(b.steps)
		}
	}
	s.measure(0, -1)
	bridge := &s.forks[first]
	s.deepest = -1
	for i, stop := range s.stops {
		if stop.fork >= first {
			s.stops[i] = carried{bridge.parent, stop.steps + s.marks[stop.fork-first].steps + bridge.steps}
		}
		s.deepest = max(s.deepest, s.stops[i].fork)
	}
}

// measure runs Dijkstra's method in a room, until it has settled the goal.
func (s *bridgeSearch) measure(from, goal int32) {
	for i := range s.marks {
		s.marks[i].steps = math.MaxInt32
	}
	s.marks[from].steps, s.heap = 0, s.heap[:0]
	for s.heap.Push(0, from); len(s.heap) > 0 && s.heap[0].Value != goal; {
		top := s.heap.Pop()
		m := &s.marks[top.Value]
		if int64(m.steps) != top.Key {
			continue
		}
		for _, arc := range m.arcs[:m.degree] {
			if steps := m.steps + arc.steps; steps < s.marks[arc.to].steps {
				s.marks[arc.to].steps = steps
				s.heap.Push(int64(steps), arc.to)
			}
		}
	}
}
