package turning

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/buckets"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// seed is a pose and the cost of coming there.
type seed struct {
	Pose
	cost cost.Cost
}

// entry is a spot and a facing in a queue.
type entry struct {
	cost   cost.Cost
	spot   bitmap.Spot
	facing Facing
}

// label is the least cost known of being on a cell and having turned to each direction. It is held less cost.Limit,
// so that memory that was never touched means unreached.
type label [Directions]cost.Cost

// searcher is one goroutine's scratch memory.
type searcher struct {
	*Ground
	labels  []label
	touched []bitmap.Spot
	seeds   []seed
	seedsAt map[grid.Cell][]int
	queue   buckets.Queue[entry]
	// exits has, by spot, the directions of legal steps and the bit known.
	exits   []uint16
	offsets [Directions]bitmap.Spot
	// lengths is the cost of a step into a cell priced 1. It is set once such a step has been seen.
	lengths [Directions]cost.Cost
	corridor
}

const known = 1 << Directions

func (g *Ground) borrow() *searcher {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if last := len(g.idle) - 1; last >= 0 {
		s := g.idle[last]
		g.idle = g.idle[:last]
		return s
	}
	s := &searcher{Ground: g, labels: make([]label, g.Open.Spots()), exits: make([]uint16, g.Open.Spots())}
	for d, delta := range deltas {
		s.offsets[d] = bitmap.Spot(delta.X) + bitmap.Spot(delta.Y)*g.Open.Down()
	}
	return s
}

func (s *searcher) release() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, s)
}

func (s *searcher) spot(c grid.Cell) bitmap.Spot { return s.Open.Spot(c.X, c.Y) }

func (s *searcher) exitsAt(spot bitmap.Spot) uint8 {
	if s.exits[spot] == 0 {
		s.learnExits(spot)
	}
	return uint8(s.exits[spot])
}

func (s *searcher) learnExits(spot bitmap.Spot) {
	x, y := s.Open.Cell(spot)
	s.exits[spot] = known
	for d, delta := range deltas {
		if c := s.Engine.StepCost(grid.Cell{X: x, Y: y}, grid.Cell{X: x + delta.X, Y: y + delta.Y}); c != cost.None {
			s.exits[spot] |= 1 << d
			if s.lengths[d] == 0 {
				s.lengths[d] = c / cost.Cost(s.Prices.At(spot+s.offsets[d])) * s.Factor
			}
		}
	}
}

// search is Dijkstra's method over arrivals. It ends once every cost up to a margin above the dearest target's is
// final, or ctx ends. An arrival that is no cheaper than another and a turn is never queued.
func (s *searcher) search(ctx context.Context, seeds []seed, targets []Pose, margin cost.Cost) {
	const pollPeriod = 4096
	for _, spot := range s.touched {
		s.labels[spot] = label{}
	}
	s.touched, s.seeds, s.seedsAt = s.touched[:0], seeds, map[grid.Cell][]int{}
	shortest := cost.Cost(s.Engine.Unit()*float64(s.Prices.Quantum)/100) * cost.Cost(s.Prices.Cheapest) * s.Factor
	s.queue.Reset(uint(bits.Len64(uint64(shortest) / 2)))
	for i, from := range seeds {
		s.seedsAt[from.Cell] = append(s.seedsAt[from.Cell], i)
		s.arrive(entry{from.cost - cost.Limit, s.spot(from.Cell), from.Facing})
	}
	for pops, floor := 1, cost.Cost(-1); pops%pollPeriod != 0 || ctx.Err() == nil; pops++ {
		e, more := s.queue.Pop()
		if floor != s.queue.Floor() {
			for floor = s.queue.Floor(); len(targets) > 0; targets = targets[1:] {
				if c, _ := s.costTo(targets[0]); c >= floor-margin {
					break
				}
			}
		}
		if !more || len(targets) == 0 {
			return
		}
		s.expand(e)
	}
}

func (s *searcher) expand(e entry) {
	here, turns := &s.labels[e.spot], &s.Turns[e.facing]
	for rest := s.exitsAt(e.spot); rest != 0; rest &= rest - 1 {
		d := bits.TrailingZeros8(rest) & (Directions - 1)
		if e.cost+turns[d] != here[d] {
			continue
		}
		next := e.spot + s.offsets[d]
		if s.narrowed && !s.inside.Has(next) {
			continue
		}
		if c := here[d] + s.lengths[d]*cost.Cost(s.Prices.At(next)); c < s.labels[next][d] {
			s.arrive(entry{c, next, Facing(d)})
		}
	}
}

func (s *searcher) arrive(e entry) {
	here, turns := &s.labels[e.spot], &s.Turns[e.facing]
	if here[0] == 0 {
		s.touched = append(s.touched, e.spot)
	}
	for d := range here {
		here[d] = min(here[d], e.cost+turns[d])
	}
	s.queue.Push(e.cost+cost.Limit, e)
}

// arrival is the least cost known of a path whose last step enters a spot in a direction, or cost.None.
func (s *searcher) arrival(spot bitmap.Spot, d Facing) cost.Cost {
	from := spot - s.offsets[d]
	if s.labels[from][d] == 0 || s.exitsAt(from)>>d&1 == 0 {
		return cost.None
	}
	return s.labels[from][d] + cost.Limit + s.lengths[d]*cost.Cost(s.Prices.At(spot))
}

// costTo is the least cost known of a path of at least one step to a pose, and the direction of its last.
func (s *searcher) costTo(p Pose) (best cost.Cost, last Facing) {
	best = cost.None
	for d := range Facing(Directions) {
		if p.Facing == d || p.Facing == Terminal {
			if c := s.arrival(s.spot(p.Cell), d); c < best {
				best, last = c, d
			}
		}
	}
	return best, last
}

// trace returns the poses after each step of that path, and the index of the seed at which it begins.
func (s *searcher) trace(to Pose) (path []Pose, origin int) {
	_, to.Facing = s.costTo(to)
	for {
		path = append(path, to)
		cell, leaving := to.Behind(), to.Facing
		want := s.labels[s.spot(cell)][leaving] + cost.Limit
		for _, i := range s.seedsAt[cell] {
			if s.seeds[i].cost+s.Turns[s.seeds[i].Facing][leaving] == want {
				slices.Reverse(path)
				return path, i
			}
		}
		to.Cell = cell
		for cost.Plus(s.arrival(s.spot(cell), to.Facing), s.Turns[to.Facing][leaving]) != want {
			to.Facing = (to.Facing + 1) % Directions
		}
	}
}

// bestOrigin is the least cost of a pose, with or without a step, and the index of the seed that has it.
func (s *searcher) bestOrigin(to Pose) (best cost.Cost, origin int) {
	best, _ = s.costTo(to)
	origin = -1
	for _, i := range s.seedsAt[to.Cell] {
		if s.seeds[i].stays(to) && s.seeds[i].cost <= best {
			best, origin = s.seeds[i].cost, i
		}
	}
	if origin < 0 && best != cost.None {
		_, origin = s.trace(to)
	}
	return best, origin
}
