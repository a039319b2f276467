// Package price works out what it costs to enter each cell: its terrain's price or else its speed mask's,
// and on top of that a price for being near a wall.
package price

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// Settings are a problem's prices other than those of its terrains. The zero value changes nothing.
type Settings struct {
	// SpeedMask is sampled by position. It has a frame if and only if the map has.
	SpeedMask *grid.Grid
	// WallCost is added at a wall's centre, and falls evenly to 0 at WallDistance, in the map's units.
	WallCost, WallDistance float64
}

// Field is the price of each usable cell, in whole quanta. It is never changed.
type Field struct {
	// BySpot is nil if every price is one quantum.
	BySpot []uint32
	// Quantum is in hundredths, and as large as can be, since small numbers are quick to work with.
	Quantum uint32
	// No usable cell's price is below Cheapest or above Dearest.
	Cheapest, Dearest uint32
	// Sum is at least that of all their prices, and 0 if BySpot is nil.
	Sum float64
	ground
}

// At is the price of a usable cell.
func (f *Field) At(spot bitmap.Spot) uint32 {
	if f.BySpot == nil {
		return 1
	}
	return f.BySpot[spot]
}

// ground gives the prices apart from that of walls, in hundredths.
type ground struct {
	Settings
	terrain *grid.Grid
	byKind  [256]uint32
}

// Hundredths rounds a price.
func Hundredths(price float64) uint32 { return uint32(math.Round(100 * price)) }

// Lay needs valid rules and settings. It takes time linear in the cells, unless one price holds for all terrains.
func Lay(layers *clearance.Layers, rules grid.Rules, s Settings) *Field {
	r := (*raster.Raster)(layers.Usable)
	f := &Field{Cheapest: 1, Dearest: 1, ground: ground{Settings: s, terrain: layers.Usable}}
	for kind, symbol := range r.Symbols() {
		terrain := grid.Terrain(symbol)
		if kind == 0 || terrain == grid.Unknown {
			terrain = grid.Floor
		}
		f.byKind[kind] = Hundredths(rules.Price(terrain))
	}
	f.Quantum = f.byKind[0]
	prices := f.byKind[:len(r.Symbols())]
	if s.SpeedMask == nil && s.WallCost == 0 && slices.Min(prices) == slices.Max(prices) {
		return f
	}
	f.BySpot = make([]uint32, r.Open().Spots())
	if s.WallCost > 0 {
		f.layWallPrices(layers.Solid())
	}
	f.layGround(r.Open())
	return f
}

// layGround adds the ground's prices to those of the walls, and divides by their greatest common divisor.
func (f *Field) layGround(usable *bitmap.Bitmap) {
	var quantum, last uint32
	if f.WallCost > 0 {
		quantum = wallStep // a wall that is added later can then be priced too
	}
	cheapest, dearest, sum := uint32(math.MaxUint32), uint32(0), uint64(0)
	for i, word := range usable.Words {
		for ; word != 0; word &= word - 1 {
			spot := bitmap.Spot(64*i + bits.TrailingZeros64(word))
			price := f.BySpot[spot] + f.groundAt(spot)
			f.BySpot[spot], sum = price, sum+uint64(price)
			if price != last {
				quantum, cheapest, dearest, last = gcd(price, quantum), min(cheapest, price), max(dearest, price), price
			}
		}
	}
	if dearest == 0 || dearest == quantum && f.WallCost == 0 {
		f.BySpot, f.Quantum = nil, max(dearest, 1)
		return
	}
	f.Quantum, f.Cheapest, f.Dearest, f.Sum = quantum, cheapest/quantum, dearest/quantum, float64(sum/uint64(quantum))
	for spot := 0; spot < len(f.BySpot) && quantum > 1; spot++ {
		f.BySpot[spot] /= quantum
	}
}

func gcd(a, b uint32) uint32 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (g *ground) groundAt(spot bitmap.Spot) uint32 {
	r := (*raster.Raster)(g.terrain)
	if g.SpeedMask != nil {
		x, y := r.Open().Cell(spot)
		if by := clearance.Sample(g.terrain, g.SpeedMask, grid.Cell{X: x, Y: y}).Slowdown(); by > 0 {
			return uint32((20000/(100-by) + 1) / 2) // 100 / (100 - by), to two decimals
		}
	}
	if r.Kinds() == nil {
		return g.byKind[0]
	}
	return g.byKind[r.Kinds()[spot]]
}

// Of is the price of a usable cell, as users write it.
func (f *Field) Of(c grid.Cell) float64 {
	return float64(f.At((*raster.Raster)(f.terrain).Open().Spot(c.X, c.Y))*f.Quantum) / 100
}

// Distinct lists, in ascending order, the prices that some usable cells have, as users write them.
func (f *Field) Distinct(usable *grid.Grid) (prices []float64) {
	seen, last := map[uint32]bool{f.Cheapest: f.BySpot == nil}, uint32(0)
	for spot, price := range f.BySpot {
		if price != last && (*raster.Raster)(usable).Open().Has(bitmap.Spot(spot)) {
			seen[price], last = true, price
		}
	}
	for _, price := range slices.Sorted(maps.Keys(seen)) {
		if seen[price] {
			prices = append(prices, float64(price*f.Quantum)/100)
		}
	}
	return prices
}
