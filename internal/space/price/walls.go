package price

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// wallStep is the hundredths to which the price of walls is rounded. Finer steps would only make the numbers large.
const wallStep = 10

// wallPrice is in hundredths, for the square of a distance in cells.
func (g *ground) wallPrice(squared int64) uint32 {
	share := 1 - float64(math.Sqrt(float64(squared))*g.terrain.CellSize())/g.WallDistance
	return wallStep * uint32(math.Round(100/wallStep*g.WallCost*max(share, 0)))
}

// reach is a count of cells at which walls have no price any more, or that spans the map.
func (g *ground) reach() int {
	return int(min(g.WallDistance/g.terrain.CellSize(), float64(g.terrain.Width()+g.terrain.Height()))) + 1
}

// layWallPrices is an exact distance transform in linear time (Felzenszwalb and Huttenlocher 2012).
// It first leaves in BySpot how many rows away the nearest solid cell of each column is.
func (f *Field) layWallPrices(solid *bitmap.Bitmap) {
	const far = 4 * raster.MaxSide // past any reach
	row := func(y int) []uint32 { return f.BySpot[solid.Spot(0, y):][:solid.Width] }
	none := slices.Repeat([]uint32{far}, solid.Width)
	for y, above := 0, none; y < solid.Height; y++ {
		for x := range row(y) {
			if !solid.Has(solid.Spot(x, y)) {
				row(y)[x] = above[x] + 1
			}
		}
		above = row(y)
	}
	for y := solid.Height - 2; y >= 0; y-- {
		for x, below := range row(y + 1) {
			row(y)[x] = min(row(y)[x], below+1)
		}
	}
	var lowest []parabola
	for y := range solid.Height {
		lowest = f.priceRow(row(y), lowest[:0])
	}
}

// parabola is the squared distance to one solid cell along a row. It is the lowest of all from the column first on.
type parabola struct{ column, height, first int64 }

func (p parabola) at(x int64) int64 { return (x-p.column)*(x-p.column) + p.height }

// priceRow turns a row's distances along columns into prices. It returns its scratch memory.
func (f *Field) priceRow(row []uint32, lowest []parabola) []parabola {
	reach := uint32(f.reach())
	for x, away := range row {
		if away > reach {
			continue
		}
		p := parabola{column: int64(x), height: int64(away) * int64(away)}
		for len(lowest) > 0 {
			last := lowest[len(lowest)-1]
			if p.at(last.first) > last.at(last.first) {
				p.first = 1 + (p.at(0)-last.at(0))/(2*(p.column-last.column))
				break
			}
			lowest = lowest[:len(lowest)-1]
		}
		if p.first < int64(len(row)) {
			lowest = append(lowest, p)
		}
	}
	clear(row)
	for i, p := range lowest {
		end := int64(len(row))
		if i+1 < len(lowest) {
			end = lowest[i+1].first
		}
		for x := max(p.first, p.column-int64(reach)); x < min(end, p.column+int64(reach)); x++ {
			row[x] = f.wallPrice(p.at(x))
		}
	}
	return lowest
}

// WithWalls returns the prices of the cells that stay usable once some more are solid. It is f itself unless walls
// have a price. No price falls, and the quantum stays.
func (f *Field) WithWalls(layers *clearance.Layers, added []grid.Cell) *Field {
	if f.WallCost == 0 || f.BySpot == nil {
		return f
	}
	usable, reach, next := (*raster.Raster)(layers.Usable).Open(), f.reach(), *f
	next.BySpot = make([]uint32, len(f.BySpot))
	if float64(len(added))*4*float64(reach)*float64(reach) > float64(len(f.BySpot)) {
		next.layWallPrices(layers.Solid())
		for spot, wall := range next.BySpot {
			next.BySpot[spot] = f.BySpot[spot]
			next.raise(usable, bitmap.Spot(spot), wall)
		}
		return &next
	}
	copy(next.BySpot, f.BySpot)
	for _, wall := range added {
		for y := max(0, wall.Y-reach); y <= min(usable.Height-1, wall.Y+reach); y++ {
			for x := max(0, wall.X-reach); x <= min(usable.Width-1, wall.X+reach); x++ {
				dx, dy := int64(x-wall.X), int64(y-wall.Y)
				next.raise(usable, usable.Spot(x, y), f.wallPrice(dx*dx+dy*dy))
			}
		}
	}
	return &next
}

func (f *Field) raise(usable *bitmap.Bitmap, spot bitmap.Spot, wallPrice uint32) {
	if wallPrice == 0 || !usable.Has(spot) {
		return
	}
	if price := (f.groundAt(spot) + wallPrice) / f.Quantum; price > f.BySpot[spot] {
		f.Sum += float64(price - f.BySpot[spot])
		f.BySpot[spot], f.Dearest = price, max(f.Dearest, price)
	}
}
