// Package cover sweeps a floor with a round tool. It knows nothing of ordering.
//
// A sweep is made of strokes: lanes, and passes along walls. This package lays them, gives the costs of joining their
// ends, reshapes a whole path by annealing, and bounds what any sweep must cost.
//
// One idea makes all of that cheap. A step brings only a crescent of cells under the tool, so a path covers the disc
// at its start and the crescents of its steps.
package cover

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/distance"
	"github.com/gridtour/gridtour/internal/space/turning"
)

// Job is what to sweep, and how.
type Job struct {
	// Engine has no one-way cells.
	Engine *distance.Engine
	// Reached has the cells that the path may use, and Targets those that the tool can cover from them and should.
	Reached, Targets *bitmap.Bitmap
	// Reach is half the tool's width, in cells.
	Reach float64
	// Share of the targets is enough.
	Share float64
	// Starts and Ends are where a path may begin and finish. All but the bound take the first of each.
	// With no Ends, it finishes anywhere.
	Starts, Ends []grid.Cell
	// Rivalled says that a start outside Reached would do as well. Nothing is then proven.
	Rivalled bool
	// Factor is how many units of cost make one of the engine's. Turns is nil if they are free.
	Factor cost.Cost
	Turns  *turning.Turns
}

// Floor is a job, laid out for quick work. It implements [space.Sweep], and never changes.
type Floor struct {
	Job
	tool
	// reached and targets have a margin in which the tool always fits. Every spot in this package is one of theirs.
	reached, targets *bitmap.Bitmap
	// touching has the spots at which the tool is over some target.
	touching func() *bitmap.Bitmap
	margin   int
	offsets  [8]bitmap.Spot
	// exits is by spot, with a bit for each direction.
	exits []uint8
	// Lengths and prices steer, in units of the cheapest straight step. Prices is by spot, or nil if all are 1.
	lengths [8]float64
	prices  []float32
	unit    cost.Cost
	// turns is by the direction before and after. The first step's is against the heading, if there is one.
	turns   [noDirection + 1][noDirection]cost.Cost
	heading direction
	// directions is 4 or 8, and count that of the targets, of which spare may be left.
	directions, count, spare int
	// whole, if not nil, has targets that this floor leaves out, and so has the bound.
	whole *Floor
}

// direction goes round in eighths of a turn, so the straight ones are even.
type direction uint8

const noDirection direction = 8

var deltas = [8]grid.Cell{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}}

// toward is the direction with the signs of dx and dy.
func toward(dx, dy int) direction {
	return [3][3]direction{{5, 6, 7}, {4, noDirection, 0}, {3, 2, 1}}[sign(dy)+1][sign(dx)+1]
}

func between(from, to grid.Cell) direction { return toward(to.X-from.X, to.Y-from.Y) }

// eighths is the angle of a turn.
func eighths(from, to direction) int {
	if from == noDirection || to == noDirection {
		return 0
	}
	return int(min((from-to)&7, (to-from)&7))
}

func sign(n int) int { return max(-1, min(1, n)) }
func abs(n int) int  { return max(n, -n) }

// New takes time linear in the cells. The error is ctx's.
func New(ctx context.Context, job Job) (*Floor, error) {
	f := &Floor{Job: job, margin: clearance.HalfWidth(job.Reach, 0) + 1, count: job.Targets.Count(), directions: 4}
	f.spare = f.count - Enough(f.count, job.Share)
	f.reached = f.padded(job.Reached)
	f.aim(f.padded(job.Targets))
	for d, delta := range deltas {
		f.offsets[d] = f.offset(delta)
	}
	f.tool = f.newTool()
	f.laySteps(ctx)
	f.layTurns()
	return f, ctx.Err()
}

func (f *Floor) aim(targets *bitmap.Bitmap) {
	f.targets = targets
	f.touching = sync.OnceValue(func() *bitmap.Bitmap { return clearance.Grown(targets, f.Reach) })
}

func (f *Floor) layTurns() {
	f.heading = noDirection
	if f.Turns == nil {
		return
	}
	facing := func(d int) turning.Facing { return turning.Toward(grid.Cell{}, deltas[d]) }
	for to := range deltas {
		for from := range deltas {
			f.turns[from][to] = f.Turns[facing(from)][facing(to)]
		}
		f.turns[noDirection][to] = f.Turns[turning.Terminal][facing(to)]
	}
	if first := f.turns[noDirection][:]; slices.Max(first) > 0 {
		f.heading = direction(slices.Index(first, slices.Min(first)))
	}
}

// stepCost is None if the step is not legal.
func (f *Floor) stepCost(from, to grid.Cell) cost.Cost {
	if c := f.Engine.StepCost(from, to); c != cost.None {
		return c * f.Factor
	}
	return cost.None
}

// Enough is the fewest of some cells that make a share of them.
func Enough(count int, share float64) int {
	enough := int(math.Ceil(share*float64(count))) - 1
	for enough < count && (enough < 0 || float64(enough)/float64(count) < share) {
		enough++
	}
	return enough
}

func (f *Floor) padded(cells *bitmap.Bitmap) *bitmap.Bitmap {
	padded := bitmap.New(cells.Width+2*f.margin, cells.Height+2*f.margin)
	for y := range cells.Height {
		for x := 0; x < cells.Width; x += 64 {
			padded.Merge(padded.Spot(x+f.margin, y+f.margin), cells.Span(x, y, cells.Width-1))
		}
	}
	return padded
}

func (f *Floor) laySteps(ctx context.Context) {
	f.exits = make([]uint8, f.reached.Spots())
	entering := make([]float32, len(f.exits))
	var dearest cost.Cost
	f.unit, f.lengths = cost.None, [8]float64{1, 0, 1, 0, 1, 0, 1, 0}
	for spot := range f.reached.All(ctx) {
		from := f.cell(spot)
		for d, delta := range deltas {
			back := f.offsets[d]
			if !f.reached.Has(spot + back) {
				continue
			}
			c := f.stepCost(grid.Cell{X: from.X + delta.X, Y: from.Y + delta.Y}, from)
			if c == cost.None {
				continue
			}
			f.exits[spot] |= 1 << d
			if d%2 == 0 {
				entering[spot] = float32(c)
				f.unit, dearest = min(f.unit, c), max(dearest, c)
			} else {
				f.directions = 8
			}
		}
	}
	for d := 1; d < len(f.lengths); d += 2 {
		f.lengths[d] = f.Engine.DiagonalLength()
	}
	if f.unit == cost.None {
		f.unit = 1
	} else if dearest > f.unit {
		for spot := range entering {
			entering[spot] = max(1, entering[spot]/float32(f.unit))
		}
		f.prices = entering
	}
}

func (f *Floor) offset(delta grid.Cell) bitmap.Spot {
	return bitmap.Spot(delta.X) + bitmap.Spot(delta.Y)*f.reached.Down()
}

func (f *Floor) spot(c grid.Cell) bitmap.Spot { return f.reached.Spot(c.X+f.margin, c.Y+f.margin) }

func (f *Floor) cell(spot bitmap.Spot) grid.Cell {
	x, y := f.reached.Cell(spot)
	return grid.Cell{X: x - f.margin, Y: y - f.margin}
}

// Open implements [space.Sweep].
func (f *Floor) Open() bool { return len(f.Ends) == 0 }

// Cost implements [space.Sweep].
func (f *Floor) Cost(path []grid.Cell) cost.Cost {
	total := f.Running(path)[len(path)-1]
	if total == cost.None || path[0] != f.Starts[0] || !f.Open() && path[len(path)-1] != f.Ends[0] {
		return cost.None
	} else if _, enough := f.Covered(path); !enough {
		return cost.None
	}
	return total
}

// Running returns the exact cost of a path up to each of its cells, which is None from any step that is not legal.
func (f *Floor) Running(path []grid.Cell) []cost.Cost {
	running, heading := make([]cost.Cost, len(path)), noDirection
	for i := 1; i < len(path); i++ {
		d := between(path[i-1], path[i])
		if running[i] = cost.None; d != noDirection && running[i-1] != cost.None {
			running[i] = cost.Plus(running[i-1]+f.turns[heading][d], f.stepCost(path[i-1], path[i]))
		}
		heading = d
	}
	return running
}

// turnPrices is what the search charges for each angle. Beside the true price it has a little for any turn, so that
// lanes stay straight where that costs nothing.
func (f *Floor) turnPrices() (prices [5]float64) {
	const anyTurn = 0.03 // of the tool's width
	for angle := 1; angle < len(prices); angle++ {
		prices[angle] = float64(f.turns[0][angle])/float64(f.unit) + anyTurn*float64(f.width)
	}
	return prices
}

// Covered returns the share of the targets that some paths cover, and whether that is enough.
func (f *Floor) Covered(paths ...[]grid.Cell) (share float64, enough bool) {
	t := f.newTally()
	for _, path := range paths {
		t.addPath(path)
	}
	return float64(f.count-t.missed) / float64(f.count), t.missed <= f.spare
}
