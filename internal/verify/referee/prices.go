package referee

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
)

func (r Referee) price(c grid.Cell) float64 {
	terrain := r.Grid.At(c)
	if terrain == grid.Unknown {
		terrain = grid.Floor
	}
	price := r.Rules.Price(terrain)
	if by := under(r.Grid, r.SpeedMask, c).Slowdown(); by > 0 {
		price = math.Round(100*100/float64(100-by)) / 100
	}
	if r.Walls != nil {
		price += r.Walls.price(c)
	}
	return price
}

// under is what a mask, which may be nil, has at the centre of a map's cell.
func under(g, mask *grid.Grid, c grid.Cell) grid.Terrain {
	if mask != nil {
		if at, inside := mask.Locate(g.Centre(c)); inside {
			return mask.At(at)
		}
	}
	return grid.Floor
}

// Walls prices the nearness of a map's walls, keep-out cells and blocked cells. It is for one goroutine.
type Walls struct {
	// Map is as it was read. KeepOut may be nil.
	Map, KeepOut   *grid.Grid
	Blocked        []grid.Point
	Cost, Distance float64
	// columns lists, in order, the solid cells of each row that has been looked at.
	columns map[int][]int
	blocked map[grid.Cell]bool
}

func (w *Walls) price(c grid.Cell) float64 {
	if w.Cost == 0 {
		return 0
	}
	nearest, reach := math.Inf(1), w.Distance/w.Map.CellSize()
	for away := 0; away < w.Map.Height() && float64(away) < min(nearest, reach); away++ {
		for _, y := range [2]int{c.Y - away, c.Y + away} {
			columns := w.row(y)
			i, _ := slices.BinarySearch(columns, c.X)
			for _, x := range columns[max(i-1, 0):min(i+1, len(columns))] {
				nearest = min(nearest, math.Sqrt(float64(x-c.X)*float64(x-c.X)+float64(away)*float64(away)))
			}
		}
	}
	share := 1 - float64(nearest*w.Map.CellSize())/w.Distance
	return math.Round(10*w.Cost*max(share, 0)) / 10
}

func (w *Walls) row(y int) []int {
	if w.columns == nil {
		w.columns, w.blocked = map[int][]int{}, map[grid.Cell]bool{}
		for _, position := range w.Blocked {
			cell, _ := w.Map.Locate(position)
			w.blocked[cell] = true
		}
	}
	columns, known := w.columns[y]
	for x := 0; !known && w.Map.Contains(grid.Cell{X: x, Y: y}); x++ {
		if c := (grid.Cell{X: x, Y: y}); w.Map.At(c) == grid.Wall || w.blocked[c] || under(w.Map, w.KeepOut, c) == grid.Wall {
			columns = append(columns, x)
		}
	}
	w.columns[y] = columns
	return columns
}
