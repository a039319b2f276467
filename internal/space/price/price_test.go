package price

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// requireSpelledOut holds each usable cell's price, and the bounds on them all, to the definition.
func requireSpelledOut(t *testing.T, f *Field, layers *clearance.Layers, rules grid.Rules) {
	t.Helper()
	g, sum := layers.Usable, 0.0
	var walls, free []grid.Cell
	for i := range g.Width() * g.Height() {
		if cell := (grid.Cell{X: i % g.Width(), Y: i / g.Width()}); g.Free(cell) {
			free = append(free, cell)
		} else {
			walls = append(walls, cell)
		}
	}
	for _, cell := range free {
		squared := math.Inf(1)
		for _, wall := range walls {
			squared = min(squared, float64((wall.X-cell.X)*(wall.X-cell.X)+(wall.Y-cell.Y)*(wall.Y-cell.Y)))
		}
		want := rules.Price(g.At(cell)) + math.Round(10*f.WallCost*max(0, 1-math.Sqrt(squared)/f.WallDistance))/10
		quanta := f.At((*raster.Raster)(g).Open().Spot(cell.X, cell.Y))
		if math.Abs(f.Of(cell)-want) > 1e-3 || quanta < f.Cheapest || quanta > f.Dearest {
			t.Fatalf("%v costs %v, not %v, or its %d quanta are not from %d to %d, under %+v and %+v",
				cell, f.Of(cell), want, quanta, f.Cheapest, f.Dearest, rules, f.Settings)
		}
		sum += float64(quanta)
	}
	if f.BySpot != nil && f.Sum < sum {
		t.Fatalf("the prices add up to %v, not %v", sum, f.Sum)
	}
}

func TestPricesAndTheirBoundsMatchTheDefinition(t *testing.T) {
	oracle.Trials(t, 400, func(random *rand.Rand) {
		g := oracle.Map(random, 1+random.IntN(70), 1+random.IntN(12), oracle.Pick(random, "", "~"))
		drawPrice := func() float64 { return oracle.Pick(random, 0.01, 0.37, 1, 6, 999_999.99, 1e6) }
		rules := grid.Rules{Prices: map[grid.Terrain]float64{'~': drawPrice(), grid.Floor: drawPrice()}}
		s := Settings{WallCost: oracle.Pick(random, 0, 0.1, 7, 1e6), WallDistance: oracle.Pick(random, 0.5, 2, 3.7, 1e9)}
		layers := clearance.Apply(g, clearance.Settings{})
		f := Lay(layers, rules, s)
		requireSpelledOut(t, f, layers, rules)
		added := oracle.FreeCells(random, g, 1+random.IntN(4))
		blocked := layers.Block(added)
		requireSpelledOut(t, f.WithWalls(blocked, added), blocked, rules)
		requireSpelledOut(t, f, layers, rules)
	})
}

func TestTheTallestMapHasNoWallThatIsNotThere(t *testing.T) {
	solid := raster.New(1, raster.MaxSide).Open()
	g, _ := grid.New(1, 1, func(grid.Cell) grid.Terrain { return grid.Floor })
	f := Field{BySpot: make([]uint32, solid.Spots()), ground: ground{Settings: Settings{WallCost: 1, WallDistance: 2}}}
	f.terrain = g
	f.layWallPrices(solid)
	for y := range solid.Height {
		if price := f.BySpot[solid.Spot(0, y)]; price != 0 {
			t.Fatalf("row %d costs %d hundredths more", y, price)
		}
	}
}
