package picking

import (
	"slices"
	"sort"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/carts/ladder"
)

// aisles is the floor seen as parallel aisles between cross aisles. It only steers: rules of thumb are priced on the
// floor itself, and a bound checks the ladder against the floor's costs.
type aisles struct {
	// turned says that the aisles are rows of the map. Cells are then transposed, so that here they are columns.
	turned             bool
	columns, crossings bands
	// ways are by aisle and then by block, which is what lies between two neighbouring cross aisles.
	ways []ladder.Way
	// ladder is nil if the floor is too large for one.
	ladder func() *ladder.Ladder
	// inLadder is the index there of each aisle.
	inLadder []int
}

// bands are disjoint ranges of a coordinate, in rising order.
type bands []struct{ first, last int }

func findBands(first, last int, open func(at int) bool) (found bands) {
	for at := first; at <= last; at++ {
		if n := len(found); !open(at) {
			continue
		} else if n > 0 && found[n-1].last == at-1 {
			found[n-1].last = at
		} else {
			found = append(found, bands{{at, at}}...)
		}
	}
	return found
}

// search returns the index of the first band that does not end before a coordinate, and whether that is in it.
func (b bands) search(at int) (index int, inside bool) {
	index = sort.Search(len(b), func(i int) bool { return b[i].last >= at })
	return index, index < len(b) && b[index].first <= at
}

func (b bands) nearest(at int) int {
	i, _ := b.search(at)
	if i == len(b) || i > 0 && at-b[i-1].last < b[i].first-at {
		return i - 1
	}
	return i
}

// around keeps the bands that reach into a range, and the next beyond each end that lies in none.
func (b bands) around(first, last int) bands {
	low, inside := b.search(first)
	if !inside {
		low = max(low-1, 0)
	}
	high, _ := b.search(last)
	return b[low:min(high+1, len(b))]
}

// squeeze gives a coordinate as if every band were one cell wide.
func (b bands) squeeze(at int) int32 {
	squeezed := at
	for _, band := range b {
		squeezed -= max(0, min(at, band.last)-band.first)
	}
	return int32(squeezed)
}

func (a *aisles) turn(c grid.Cell) grid.Cell {
	if a.turned {
		return grid.Cell{X: c.Y, Y: c.X}
	}
	return c
}

func (a *aisles) blocks() int { return len(a.crossings) - 1 }

// segment returns the aisle and the block nearest to a cell of the map, and whether it is in them.
func (a *aisles) segment(c grid.Cell) (aisle, block int, inside bool) {
	c = a.turn(c)
	_, inAisle := a.columns.search(c.X)
	above, inCrossing := a.crossings.search(c.Y)
	block = max(0, min(above-1, a.blocks()-1))
	return a.columns.nearest(c.X), block, inAisle && !inCrossing && block == above-1
}

// findAisles returns nil unless most spots are in aisles, of which there are several.
func (f *floor) findAisles() (best *aisles) {
	most := len(f.spots) * 3 / 4
	for _, turned := range [...]bool{false, true} {
		a, held := f.traceAisles(turned), 0
		if a == nil {
			continue
		}
		for _, cells := range f.spots {
			if slices.ContainsFunc(cells, func(c grid.Cell) bool { _, _, inside := a.segment(c); return inside }) {
				held++
			}
		}
		if held > most {
			best, most = a, held
		}
	}
	if best != nil {
		f.traceWays(best)
		best.ladder = sync.OnceValue(func() *ladder.Ladder { return best.newLadder(f.start, f.end) })
	}
	return best
}

// traceAisles takes as cross aisles the rows that are nearly clear all along the spots, and as aisles the columns that
// are mostly clear between those.
func (f *floor) traceAisles(turned bool) *aisles {
	a, usable := &aisles{turned: turned}, f.site.Layers().Usable
	size := a.turn(grid.Cell{X: usable.Width(), Y: usable.Height()})
	low, high := size, grid.Cell{}
	for _, cells := range f.spots {
		for _, c := range cells {
			c = a.turn(c)
			low, high = grid.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}, grid.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
		}
	}
	// Looking at so many cells of a line tells enough.
	const mostLooked = 512
	clearShare := func(first, last int, cell func(at int) (_ grid.Cell, counts bool)) float64 {
		free, all, count := 0, 0, min(last-first+1, mostLooked)
		for i := range count {
			if c, counts := cell(first + i*(last-first+1)/count); counts {
				all++
				if usable.Free(a.turn(c)) {
					free++
				}
			}
		}
		return float64(free) / float64(max(all, 1))
	}
	a.crossings = findBands(0, size.Y-1, func(y int) bool {
		return clearShare(low.X, high.X, func(x int) (grid.Cell, bool) { return grid.Cell{X: x, Y: y}, true }) >= 0.95
	}).around(low.Y, high.Y)
	if len(a.crossings) == 0 {
		return nil
	}
	// Dead ends are taken as joined.
	if a.crossings[0].first > low.Y {
		a.crossings = append(bands{{low.Y - 1, low.Y - 1}}, a.crossings...)
	}
	if a.crossings[a.blocks()].last < high.Y {
		a.crossings = append(a.crossings, bands{{high.Y + 1, high.Y + 1}}...)
	}
	a.columns = findBands(0, size.X-1, func(x int) bool {
		return clearShare(a.crossings[0].last+1, a.crossings[a.blocks()].first-1, func(y int) (grid.Cell, bool) {
			_, crosses := a.crossings.search(y)
			return grid.Cell{X: x, Y: y}, !crosses
		}) >= 0.5
	}).around(low.X-1, high.X+1)
	if len(a.columns) < 2 {
		return nil
	}
	return a
}

// traceWays lets a segment be passed in a direction if, from each of its rows, some cell has a step that way.
func (f *floor) traceWays(a *aisles) {
	for _, column := range a.columns {
		passes := func(block, step int) bool {
			for y := a.crossings[block].last + 1; y < a.crossings[block+1].first; y++ {
				steps := false
				for x := column.first; x <= column.last && !steps; x++ {
					from := a.turn(grid.Cell{X: x, Y: y})
					steps = f.site.Layers().Usable.Free(from) &&
						f.site.Engine().StepCost(from, a.turn(grid.Cell{X: x, Y: y + step})) != cost.None
				}
				if !steps {
					return false
				}
			}
			return true
		}
		for block := range a.blocks() {
			switch up, down := passes(block, 1), passes(block, -1); {
			case up == down:
				a.ways = append(a.ways, ladder.Both)
			case up:
				a.ways = append(a.ways, ladder.Up)
			default:
				a.ways = append(a.ways, ladder.Down)
			}
		}
	}
}

// newLadder squeezes every aisle to a line. A start or an end that is in no aisle gets one that is closed.
func (a *aisles) newLadder(start, end grid.Cell) *ladder.Ladder {
	var layout ladder.Layout
	for _, c := range a.crossings {
		layout.Crossings = append(layout.Crossings, a.crossings.squeeze(c.first))
	}
	start, end = a.turn(start), a.turn(end)
	layout.Aisles = []int32{a.columns.squeeze(start.X), a.columns.squeeze(end.X)}
	for _, c := range a.columns {
		layout.Aisles = append(layout.Aisles, a.columns.squeeze(c.first))
	}
	slices.Sort(layout.Aisles)
	layout.Aisles = slices.Compact(layout.Aisles)
	if len(layout.Aisles) > ladder.MostAisles || len(layout.Crossings) > ladder.MostCrossings ||
		max(slices.Max(layout.Aisles), slices.Max(layout.Crossings)) > ladder.MostLength {
		return nil
	}
	index := func(x int) int { return slices.Index(layout.Aisles, a.columns.squeeze(x)) }
	layout.Start = ladder.Junction{Aisle: index(start.X), Crossing: a.crossings.nearest(start.Y)}
	layout.End = ladder.Junction{Aisle: index(end.X), Crossing: a.crossings.nearest(end.Y)}
	layout.Ways = slices.Repeat([]ladder.Way{ladder.Closed}, len(layout.Aisles)*a.blocks())
	for aisle, c := range a.columns {
		a.inLadder = append(a.inLadder, index(c.first))
		copy(layout.Ways[index(c.first)*a.blocks():], a.ways[aisle*a.blocks():][:a.blocks()])
	}
	return ladder.New(layout)
}

// points has each cell's on the ladder, which has been made, or nil.
func (a *aisles) points(cells []grid.Cell) []*ladder.Point {
	points := make([]*ladder.Point, len(cells))
	for i, c := range cells {
		if aisle, block, inside := a.segment(c); inside {
			offset := a.turn(c).Y - a.crossings[block].last
			points[i] = &ladder.Point{Segment: a.inLadder[aisle]*a.blocks() + block, Offset: int32(offset)}
		}
	}
	return points
}
