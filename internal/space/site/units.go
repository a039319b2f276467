package site

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space/anyangle"
)

// Position is a cell's centre, without the noise of binary fractions.
func (s *Site) Position(c grid.Cell) grid.Point { return s.tidy(s.Map.Centre(c)) }

// PositionOf is [Site.Position] for a point of a straight line.
func (s *Site) PositionOf(p anyangle.Point) grid.Point {
	return s.tidy(s.Map.Position(float64(p.X-1)/2, float64(p.Y-1)/2))
}

func (s *Site) tidy(p grid.Point) grid.Point {
	if s.Map.CellSize() < 1e-4 {
		return p
	}
	return grid.Point{X: Tidy(p.X), Y: Tidy(p.Y)}
}

// Tidy rounds to nine decimals, where that loses less than one part in a million or the value is as good as zero.
func Tidy(value float64) float64 {
	if size := math.Abs(value); size > 1e6 || size < 1e-2 && size > 1e-13 {
		return value
	}
	return math.Round(value*1e9)/1e9 + 0
}

// Overflow says why the cost of a route through some stops might reach [cost.Limit], or is empty if it cannot.
// No leg has more steps than the map has cells.
func (s *Site) Overflow(stops int) (cause string) {
	if s.Engine().Overflows(stops + 2) {
		return "with so many stops and cells a route's cost could overflow the limit of 2^60 units; " +
			"lower the costs, or give diagonal_cost fewer digits"
	}
	return ""
}

// Scale turns the engine's whole numbers into the map's units.
type Scale struct{ unit, cellSize float64 }

// Scale needs the engine.
func (s *Site) Scale() Scale { return s.ScaleOf(s.Engine().Unit()) }

// ScaleOf is for a ground on which a cell's side costs unit.
func (s *Site) ScaleOf(unit float64) Scale { return Scale{unit, s.Map.CellSize()} }

// Length drops the decimals past one part in a million. It rounds down, so that a bound stays true
// and is still equal to the cost that it proves. Only the noise of binary fractions is forgiven.
func (s Scale) Length(c cost.Cost) float64 { return s.Real(float64(c)) }

// Real is [Scale.Length] for a cost that need not be whole.
func (s Scale) Real(c float64) float64 {
	const noise = 1 + 1e-15
	value, parts := c/s.unit*s.cellSize, 1e6
	switch {
	case value > 1e8 || value < 1e-2:
		return value
	case value < 1:
		parts = 1e9
	case value < 2:
		parts = 1e7
	}
	return math.Floor(value*parts*noise) / parts
}
