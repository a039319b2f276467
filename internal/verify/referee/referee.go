// Package referee states the rules of movement a second time, plainly and in floating
// point, so that results can be checked with none of the search code.
package referee

import (
	"cmp"
	"iter"
	"math"

	"github.com/gridtour/gridtour/grid"
)

// Referee judges steps on one map.
type Referee struct {
	Grid  *grid.Grid
	Rules grid.Rules
	// SpeedMask and Walls may be nil.
	SpeedMask *grid.Grid
	Walls     *Walls
	Links     Links
}

// Step returns the cost in cells of a step between two free cells, or an objection to it.
func (r Referee) Step(from, to grid.Cell) (cost float64, objection string) {
	length, objection := r.length(from, to)
	if objection != "" {
		return 0, objection
	}
	return length * r.price(to), ""
}

func (r Referee) length(from, to grid.Cell) (length float64, objection string) {
	dx, dy := to.X-from.X, to.Y-from.Y
	if max(dx, -dx, dy, -dy) != 1 {
		return 0, "does not go to a neighbouring cell"
	}
	for _, cell := range [2]grid.Cell{from, to} {
		if x, y := r.Grid.At(cell).Arrow(); x*dx+y*dy < 0 {
			return 0, "goes against a one-way cell"
		}
	}
	if dx == 0 || dy == 0 {
		return 1, ""
	}
	if r.Rules.Moves != 8 {
		return 0, "is diagonal, and the problem has 4 moves"
	}
	first, second := r.Grid.Free(grid.Cell{X: to.X, Y: from.Y}), r.Grid.Free(grid.Cell{X: from.X, Y: to.Y})
	if first && second || r.Rules.Corners == grid.Cut && (first || second) || r.Rules.Corners == grid.Squeeze {
		return cmp.Or(r.Rules.DiagonalCost, math.Sqrt2), ""
	}
	return 0, "passes a blocked corner that the corner rule forbids"
}

// Between returns a test for the cells that start reaches and that reach the first of ends, if there are any.
func (r Referee) Between(start grid.Cell, ends []grid.Cell) func(grid.Cell) bool {
	floods, want := make([]uint8, r.Grid.Width()*r.Grid.Height()), uint8(1)
	for cell := range r.Reach(start, false) {
		floods[r.index(cell)]++
	}
	if len(ends) > 0 {
		want++
		for cell := range r.Reach(ends[0], true) {
			floods[r.index(cell)]++
		}
	}
	return func(c grid.Cell) bool { return floods[r.index(c)] == want }
}

func (r Referee) index(c grid.Cell) int { return c.Y*r.Grid.Width() + c.X }

// Reach yields, once each, the cells that can be reached from a cell or, backward, that can reach it.
func (r Referee) Reach(source grid.Cell, backward bool) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		seen := make([]bool, r.Grid.Width()*r.Grid.Height())
		seen[r.index(source)] = true
		linked := map[grid.Cell][]grid.Cell{}
		for ends := range r.Links {
			if backward {
				ends[0], ends[1] = ends[1], ends[0]
			}
			linked[ends[0]] = append(linked[ends[0]], ends[1])
		}
		for queue := []grid.Cell{source}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			for _, next := range linked[queue[0]] {
				if r.Grid.Free(next) && !seen[r.index(next)] {
					seen[r.index(next)] = true
					queue = append(queue, next)
				}
			}
			for k := range 9 {
				next := grid.Cell{X: queue[0].X + k%3 - 1, Y: queue[0].Y + k/3 - 1}
				if !r.Grid.Free(next) || seen[r.index(next)] {
					continue
				}
				from, to := queue[0], next
				if backward {
					from, to = to, from
				}
				if _, objection := r.length(from, to); objection == "" {
					seen[r.index(next)] = true
					queue = append(queue, next)
				}
			}
		}
	}
}
