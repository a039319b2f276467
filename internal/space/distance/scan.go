package distance

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
)

const noLimit = math.MaxInt32

// run counts the set bits past a cell in a straight direction, in whichever of the two bitmaps has that axis.
func run(rows, columns *bitmap.Bitmap, from grid.Cell, d direction, limit int) int {
	along, spot := rows, rows.Spot(from.X, from.Y)
	if d&1 != 0 {
		along, spot = columns, columns.Spot(from.Y, from.X)
	}
	return along.Run(spot, 1-int(d&2), limit)
}

// ray follows a straight direction, and any corridor's bends, to a node or a wall.
type ray struct {
	at      grid.Cell
	heading direction
	steps   int
	node    int32 // -1 unless the ray ended at a node
}

// advance moves the ray to the end of its straight run, and reports whether it turned there and goes on.
func (c *corners) advance(r *ray) bool {
	length := run(c.rows.clearOfAll, c.columns.clearOfAll, r.at, r.heading, noLimit)
	open := c.rows.open
	end := stepped(r.at, r.heading, length+1)
	spot := open.Spot(end.X, end.Y)
	if !open.Has(spot) {
		r.at = stepped(r.at, r.heading, length)
		r.steps += length
		return false
	}
	r.at, r.steps = end, r.steps+length+1
	if c.nodes.Has(spot) {
		r.node = c.rank(spot)
		return false
	}
	right := (r.heading + 1) & 3
	r.heading = right ^ direction(^open.Words[(spot+c.offsets[right])>>6]>>((spot+c.offsets[right])&63)&1)<<1
	return true
}

// cast follows a ray to its end. It also returns the steps taken if the ray bent, and 0 if not.
func (c *corners) cast(from grid.Cell, d direction) (r ray, bent int) {
	r = ray{at: from, heading: d, node: -1}
	if !c.advance(&r) {
		return r, 0
	}
	// A ring of corridor may have no node; the ray then meets its first bend again.
	for first := r.at; c.advance(&r) && r.at != first; {
	}
	return r, r.steps
}

// scan appends the nodes that a cell reaches with no other node between. From a node, taut
// limits the scan to the node's own slopes. It also returns the length of the longest bent ray.
func (c *corners) scan(arcs []cost.Arc, from grid.Cell, taut bool) (_ []cost.Arc, corridor int) {
	open := c.rows.open
	spot := open.Spot(from.X, from.Y)
	for d := range direction(4) {
		if open.Has(spot + c.offsets[d]) {
			r, bent := c.cast(from, d)
			corridor = max(corridor, bent)
			if r.node >= 0 {
				arcs = append(arcs, cost.Arc{To: r.node, Cost: cost.Cost(r.steps) * c.straight})
			}
		}
	}
	return c.scanAreas(arcs, from, taut), corridor
}

// scanAreas is the part of scan that looks between the four rays.
func (c *corners) scanAreas(arcs []cost.Arc, from grid.Cell, taut bool) []cost.Arc {
	if c.narrow {
		return arcs
	}
	spot := c.nodes.Spot(from.X, from.Y)
	for d := direction(4); d < 8; d++ {
		if !c.openSquare(spot, d) || taut && c.rows.clear[slopeOf(deltas[d].x, deltas[d].y)].Has(spot) {
			continue
		}
		if c.diagonals {
			arcs = c.scanOctants(arcs, from, d)
		} else {
			arcs = c.scanQuadrant(arcs, spot, d)
		}
	}
	return arcs
}

// openSquare reports whether a strict diagonal step from a spot would be legal.
func (c *corners) openSquare(s bitmap.Spot, d direction) bool {
	open, across := c.rows.open, bitmap.Spot(deltas[d].x)
	return open.Has(s+c.offsets[d]) && open.Has(s+across) && open.Has(s+c.offsets[d]-across)
}

// scanQuadrant finds the nodes that span an empty rectangle with the spot.
func (c *corners) scanQuadrant(arcs []cost.Arc, spot bitmap.Spot, d direction) []cost.Arc {
	dx := deltas[d].x
	clear, nextRow := c.rows.clear[slopeOf(dx, deltas[d].y)], c.offsets[d]-bitmap.Spot(dx)
	width := clear.Run(spot, dx, noLimit)
	for rows := 1; width > 0; rows++ {
		spot += nextRow
		if !clear.Has(spot) {
			break
		}
		if length := clear.Run(spot, dx, width); length < width {
			width = length
			if end := spot + bitmap.Spot(dx*(length+1)); c.nodes.Has(end) {
				arcs = append(arcs, cost.Arc{To: c.rank(end), Cost: cost.Cost(rows + length + 1)})
			}
		}
	}
	return arcs
}

// scanOctants finds the nodes that span an empty parallelogram with the cell, on either side of a diagonal.
func (c *corners) scanOctants(arcs []cost.Arc, at grid.Cell, d direction) []cost.Arc {
	s := slopeOf(deltas[d].x, deltas[d].y)
	rows, columns := c.rows.clear[s], c.columns.clear[s]
	sides := [2]direction{toward(deltas[d].x, 0), toward(0, deltas[d].y)}
	widths := [2]int{run(rows, columns, at, sides[0], noLimit), run(rows, columns, at, sides[1], noLimit)}
	var sofar cost.Cost
	for spot := rows.Spot(at.X, at.Y); c.openSquare(spot, d); {
		at = stepped(at, d, 1)
		spot += c.offsets[d]
		sofar += c.diagonal
		if !rows.Has(spot) {
			return append(arcs, cost.Arc{To: c.rank(spot), Cost: sofar})
		}
		for i, side := range sides {
			if widths[i] == 0 {
				continue
			}
			if length := run(rows, columns, at, side, widths[i]); length < widths[i] {
				widths[i] = length
				if end := spot + c.offsets[side]*bitmap.Spot(length+1); c.nodes.Has(end) {
					arcs = append(arcs, cost.Arc{To: c.rank(end), Cost: sofar + cost.Cost(length+1)*c.straight})
				}
			}
		}
	}
	return arcs
}
