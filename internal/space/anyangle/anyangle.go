// Package anyangle finds the truly shortest lines among blocked squares, which may be touched but not entered.
//
// Such a line bends only at the outer corners of walls, and is taut there: it wraps around the corner. So from a corner
// only two quadrants matter, and in them only the corners that the line would graze in turn (Oh and Leong 2017). Those
// are found by a sweep over the rows, when a search first needs them, and kept in the order of the bend.
//
// Lengths are added up in fine units, and a leg's sum is rounded up to a cost once. That keeps a detour from ever
// costing less than the direct way.
package anyangle

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/space"
)

// Unit is the cost of a line as long as a cell's side. A leg's cost is its length, rounded up.
const Unit = 1 << 21

// fineBits is how many more bits a length has than a cost.
const fineBits = 11

// halfCell is a length.
const halfCell = Unit << fineBits / 2

// Point is a position in half cells, so that the corners of cells are even and their centres odd.
// A place is the centre of an open cell.
type Point struct{ X, Y int32 }

// Centre is that of a cell.
func Centre(c grid.Cell) Point { return Point{int32(2*c.X + 1), int32(2*c.Y + 1)} }

// Cell is the one of which p is the centre, or the top left corner.
func (p Point) Cell() grid.Cell { return grid.Cell{X: int(p.X >> 1), Y: int(p.Y >> 1)} }

// Distance is in cells.
func (p Point) Distance(q Point) float64 { return hypot(q.X-p.X, q.Y-p.Y) / 2 }

// Straight reports whether a line through three points keeps its direction.
func Straight(a, b, c Point) bool {
	inX, inY, outX, outY := int64(b.X-a.X), int64(b.Y-a.Y), int64(c.X-b.X), int64(c.Y-b.Y)
	return inX*outY == inY*outX && inX*outX+inY*outY > 0
}

func hypot(dx, dy int32) float64 {
	return math.Sqrt(float64(int64(dx)*int64(dx) + int64(dy)*int64(dy)))
}

// lengthOf a segment is in fine units. It rounds up the shortest whole step in that direction, so that a line
// is exactly as long as its parts.
func lengthOf(dx, dy int32) cost.Cost {
	steps, rest := uint32(max(dx, -dx)), uint32(max(dy, -dy))
	for rest != 0 {
		steps, rest = rest, steps%rest
	}
	if steps == 0 {
		return 0
	}
	return cost.Cost(steps) * cost.Cost(math.Ceil(hypot(dx/int32(steps), dy/int32(steps))*halfCell))
}

func costOf(length cost.Cost) cost.Cost {
	if length == cost.None {
		return cost.None
	}
	return (length + 1<<fineBits - 1) >> fineBits
}

// Ground implements [space.Ground] on the open cells of a bitmap.
type Ground struct {
	open  *bitmap.Bitmap
	graph func() *graph
	idle  sync.Pool
}

// New does no work yet.
func New(open *bitmap.Bitmap) *Ground {
	return &Ground{open: open, graph: sync.OnceValue(func() *graph { return newGraph(open) })}
}

// Sees reports whether one straight line joins two places.
func (g *Ground) Sees(a, b Point) bool {
	from, to := a.Cell(), b.Cell()
	return g.open.Sees(from.X, from.Y, to.X, to.Y)
}

// Traits implements [space.Ground].
func (g *Ground) Traits() space.Traits { return space.Traits{Symmetric: true, Stride: 1} }

// Sketch implements [space.Ground].
func (g *Ground) Sketch(p Point) (x, y int) { return p.Cell().X, p.Cell().Y }

// WalkWork implements [space.Ground].
func (g *Ground) WalkWork(legs int, _ cost.Cost) int64 {
	const perLeg, perCorner = 100e3, 1000
	return int64(legs)*perLeg + int64(len(g.graph().corners))*perCorner
}

// Matrix implements [space.Ground]. It takes the places along the map's longer side, and searches from each for those
// after it, so that each search can leave out what lies behind it.
func (g *Ground) Matrix(ctx context.Context, places []Point, threads int) (*cost.Matrix, error) {
	order := make([]int, len(places))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		if g.open.Width < g.open.Height {
			return cmp.Compare(places[a].Y, places[b].Y)
		}
		return cmp.Compare(places[a].X, places[b].X)
	})
	anchors := make([]anchor, len(places))
	err := parallel.Each(ctx, threads, len(places), func(_, i int) {
		s := g.borrow()
		defer g.idle.Put(s)
		anchors[i] = s.anchorAt(places[order[i]])
	})
	if err != nil {
		return nil, err
	}
	m := cost.NewMatrix(len(places), len(places))
	return m, parallel.Each(ctx, threads, len(places)-1, func(_, i int) {
		s := g.borrow()
		defer g.idle.Put(s)
		for k, found := range s.search(ctx, &anchors[i], anchors[i+1:]) {
			m.Set(order[i], order[i+1+k], costOf(found.length))
			m.Set(order[i+1+k], order[i], costOf(found.length))
		}
	})
}

// Walk implements [space.Ground]. Its path has the places, and the corners at which the line bends.
func (g *Ground) Walk(ctx context.Context, places []Point, threads int) (space.Walk[Point], error) {
	bends, costs := make([][]Point, len(places)-1), make([]cost.Cost, len(places)-1)
	err := parallel.Each(ctx, threads, len(bends), func(_, i int) {
		s := g.borrow()
		defer g.idle.Put(s)
		bends[i], costs[i] = s.leg(ctx, places[i], places[i+1])
	})
	if err != nil {
		return space.Walk[Point]{}, err
	}
	return space.Join(ctx, places[0], bends, costs)
}
