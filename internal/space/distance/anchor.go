package distance

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// anchor joins a cell to the graph of corners. A shortest path between two anchors
// either runs through their links or is direct.
type anchor struct {
	cell  grid.Cell
	links []cost.Arc
	// room is how far one can go in each direction.
	room [8]int32
	// corridor is the length of the longest ray from the cell that bends.
	corridor int
}

// anchor builds a cell's anchor, reusing the memory of links.
func (c *corners) anchor(cell grid.Cell, links []cost.Arc) anchor {
	a := anchor{cell: cell}
	a.links, a.corridor = c.scan(links[:0], cell, false)
	if spot := c.nodes.Spot(cell.X, cell.Y); c.nodes.Has(spot) {
		a.links = append(a.links, cost.Arc{To: c.rank(spot)})
	}
	for d := range direction(8) {
		if c.diagonals || !d.diagonal() {
			a.room[d] = int32(c.room(cell, d, noLimit))
		}
	}
	return a
}

// room counts the legal steps from a cell in one direction. It may stop counting at limit.
func (c *corners) room(from grid.Cell, d direction, limit int) int {
	if !d.diagonal() {
		return run(c.rows.open, c.columns.open, from, d, limit)
	}
	steps := 0
	for spot := c.nodes.Spot(from.X, from.Y); steps < limit && c.openSquare(spot, d); spot += c.offsets[d] {
		steps++
	}
	return steps
}

// stretch is a number of steps in one direction.
type stretch struct {
	heading direction
	steps   int
}

// elbow splits the way between two cells of an empty map into two stretches.
func (m *metric) elbow(from, to grid.Cell) (first, second stretch) {
	dx, dy := to.X-from.X, to.Y-from.Y
	first = stretch{toward(dx, 0), abs(dx)}
	if m.diagonals {
		first = stretch{toward(dx, dy), min(abs(dx), abs(dy))}
	}
	first.heading &= 7
	bend := stepped(from, first.heading, first.steps)
	dx, dy = to.X-bend.X, to.Y-bend.Y
	return first, stretch{toward(dx, dy) & 7, abs(dx) + abs(dy)}
}

// direct is the cost of a path that touches no node, or None. It is the shortest such path wherever that one is
// shortest of all.
func (c *corners) direct(from, to *anchor) cost.Cost {
	first, second := c.elbow(from.cell, to.cell)
	if first.steps <= int(from.room[first.heading]) && second.steps <= int(to.room[second.heading.opposite()]) {
		return c.spanBetween(from.cell, to.cell)
	}
	if min(from.corridor, to.corridor) < first.steps+second.steps {
		return cost.None
	}
	_, length := c.corridorTo(from.cell, to.cell)
	return length
}

// corridorTo finds the ray that comes to a cell soonest, and what that costs, or None.
func (c *corners) corridorTo(from, to grid.Cell) (best direction, length cost.Cost) {
	length = cost.None
	for d := range direction(4) {
		whole, _ := c.cast(from, d)
		for r, goesOn := (ray{at: from, heading: d}), true; goesOn && r.steps < whole.steps; {
			before := r
			goesOn = c.advance(&r)
			ahead := abs(to.X-before.at.X) + abs(to.Y-before.at.Y)
			if ahead <= r.steps-before.steps && stepped(before.at, before.heading, ahead) == to {
				if total := cost.Cost(before.steps+ahead) * c.straight; total < length {
					best, length = d, total
				}
				break
			}
		}
	}
	return best, length
}

// drawElbow goes on from a path's last cell as it would on an empty map, with at most one turn, if nothing is
// in the way.
func (c *corners) drawElbow(path []grid.Cell, to grid.Cell) ([]grid.Cell, bool) {
	from := path[len(path)-1]
	first, second := c.elbow(from, to)
	if last := len(path) - 2; last >= 0 && toward(from.X-path[last].X, from.Y-path[last].Y) == second.heading {
		first, second = second, first
	}
	for range 2 {
		if c.room(from, first.heading, first.steps) >= first.steps &&
			c.room(to, second.heading.opposite(), second.steps) >= second.steps {
			return walked(walked(path, first), second), true
		}
		first, second = second, first
	}
	return path, false
}

// draw goes on from a path's last cell along a link, an edge or a direct path.
func (c *corners) draw(path []grid.Cell, to grid.Cell) []grid.Cell {
	from := path[len(path)-1]
	path, drawn := c.drawElbow(path, to)
	if drawn {
		return path
	}
	heading, length := c.corridorTo(from, to)
	total := int(length / c.straight)
	for r := (ray{at: from, heading: heading}); r.steps < total; {
		before := r
		c.advance(&r)
		path = walked(path, stretch{before.heading, min(r.steps, total) - before.steps})
	}
	return path
}

// walked goes on from a path's last cell.
func walked(path []grid.Cell, s stretch) []grid.Cell {
	for at := path[len(path)-1]; s.steps > 0; s.steps-- {
		at = stepped(at, s.heading, 1)
		path = append(path, at)
	}
	return path
}
