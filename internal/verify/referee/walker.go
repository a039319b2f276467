package referee

import (
	"math"

	"github.com/gridtour/gridtour/grid"
)

// Links has the cost, in the map's units, of the cheapest link from one cell to another.
type Links map[[2]grid.Cell]float64

// With adds a link in one direction. The links may be nil.
func (l Links) With(from, to grid.Cell, cost float64) Links {
	if l == nil {
		l = Links{}
	}
	if known, linked := l[[2]grid.Cell{from, to}]; !linked || cost < known {
		l[[2]grid.Cell{from, to}] = cost
	}
	return l
}

// Walker keeps a traveller's heading along a path.
type Walker struct {
	// TurnCost is for a right angle.
	TurnCost float64
	// heading is in radians, anticlockwise as the map is drawn, if faces. last is the step before, if there is one.
	heading       float64
	faces, landed bool
	last          grid.Cell
}

// Face gives the heading at the start.
func (w *Walker) Face(radians float64) { w.heading, w.faces = radians, true }

// Landed reports whether the last move was by a link.
func (w *Walker) Landed() bool { return w.landed }

// Move prices a step or a link between free cells, whichever is cheaper, in the map's units and with its turn.
// Neither a link nor the step after one is a turn.
func (w *Walker) Move(r Referee, from, to grid.Cell) (cost float64, turned bool, objection string) {
	cost, objection = r.Step(from, to)
	cost *= r.Grid.CellSize()
	if fare, linked := r.Links[[2]grid.Cell{from, to}]; linked && (objection != "" || fare < cost*(1-1e-9)) {
		w.faces, w.landed, w.last = false, true, grid.Cell{}
		return fare, false, ""
	}
	step := grid.Cell{X: to.X - from.X, Y: to.Y - from.Y}
	turned = w.last != grid.Cell{} && w.last != step
	if w.TurnCost > 0 && step != w.last {
		heading := math.Atan2(float64(-step.Y), float64(step.X))
		if w.faces {
			cost += w.TurnCost * math.Abs(math.Remainder(heading-w.heading, 2*math.Pi)) / (math.Pi / 2)
		}
		w.Face(heading)
	}
	w.landed, w.last = false, step
	return cost, turned, objection
}
