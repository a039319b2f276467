package distance

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/price"
)

// direction indexes deltas: four straight steps, then four diagonal ones.
type direction uint8

const (
	east direction = iota
	south
	west
	north
	noDirection direction = 8
)

var deltas = [8]struct{ x, y int }{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

func (d direction) opposite() direction { return d ^ 2 }
func (d direction) diagonal() bool      { return d >= 4 }

// toward is the direction with the signs of dx and dy.
func toward(dx, dy int) direction {
	return [3][3]direction{{6, north, 7}, {west, noDirection, east}, {5, south, 4}}[sign(dy)+1][sign(dx)+1]
}

func sign(n int) int { return max(-1, min(1, n)) }
func abs(n int) int  { return max(n, -n) }

func stepped(c grid.Cell, d direction, count int) grid.Cell {
	return grid.Cell{X: c.X + deltas[d].x*count, Y: c.Y + deltas[d].y*count}
}

// metric is a set of rules in whole numbers.
type metric struct {
	diagonals          bool
	narrow             bool // every passage is one cell wide
	sidesNeeded        int
	straight, diagonal cost.Cost
	offsets            [8]bitmap.Spot
	// exits maps the open bits of a 3x3 window to the directions that lead out of its centre.
	exits [512]uint8

	// lengths is by direction. A step costs its length times the price of the spot that it enters.
	lengths [8]cost.Cost
	prices  *price.Field
	arrows  *arrows // nil if there are none
}

func newMetric(r *raster.Raster, rules grid.Rules, prices *price.Field) *metric {
	m := &metric{straight: 1, diagonal: 2, sidesNeeded: 2, prices: prices}
	switch rules.Corners {
	case grid.Cut:
		m.sidesNeeded = 1
	case grid.Squeeze:
		m.sidesNeeded = 0
	}
	m.narrow = !hasOpenSquare(r.Open())
	m.diagonals = rules.Moves == 8 && (m.sidesNeeded < 2 || !m.narrow)
	if m.diagonals {
		m.diagonal, m.straight = fraction(rules.DiagonalCost)
	}
	for d, delta := range deltas {
		m.offsets[d] = bitmap.Spot(delta.x) + bitmap.Spot(delta.y)*r.Open().Down()
		m.lengths[d] = m.span(delta.x, delta.y)
	}
	for window := range m.exits {
		open := func(x, y int) int { return window >> ((y+1)*3 + x + 1) & 1 }
		for d, delta := range deltas {
			if d < 4 || m.diagonals && open(delta.x, 0)+open(0, delta.y) >= m.sidesNeeded {
				m.exits[window] |= uint8(open(delta.x, delta.y) << d)
			}
		}
	}
	m.arrows = newArrows(r, &m.offsets)
	return m
}

// fraction returns the first continued-fraction convergent that is at most length and
// within one part in ten million of it. For the square root of 2 that is 8119/5741.
func fraction(length float64) (numerator, denominator cost.Cost) {
	if length == 0 {
		length = math.Sqrt2
	}
	p, q, lastP, lastQ := 1.0, 0.0, 0.0, 1.0
	for rest := length; ; rest = 1 / (rest - math.Floor(rest)) {
		whole := math.Floor(rest)
		p, q, lastP, lastQ = whole*p+lastP, whole*q+lastQ, p, q
		if short := length - p/q; short >= 0 && short <= 1e-7*length {
			return cost.Cost(p), cost.Cost(q)
		}
		if q > 1e7 || rest-whole < 1e-7 {
			return cost.Cost(length * 1e7), 1e7
		}
	}
}

func hasOpenSquare(open *bitmap.Bitmap) bool {
	var carried uint64
	for i, below := range open.Words[open.Stride:] {
		both := open.Words[i] & below
		if both&(both<<1|carried) != 0 {
			return true
		}
		carried = both >> 63
	}
	return false
}

// Unit is the cost of one straight step into a cell priced 1. It need not be whole.
func (m *metric) Unit() float64 { return 100 * float64(m.straight) / float64(m.prices.Quantum) }

// Units returns the lengths of a straight and a diagonal step, and the hundredths that make a price of 1.
func (m *metric) Units() (straight, diagonal, quantum int64) {
	return int64(m.straight), int64(m.longestStep()), int64(m.prices.Quantum)
}

func (m *metric) longestStep() cost.Cost {
	if m.diagonals {
		return m.diagonal
	}
	return m.straight
}

// CheapestSteps returns the least that a straight and a diagonal step can cost.
func (m *metric) CheapestSteps() (straight, diagonal cost.Cost) {
	return m.straight * cost.Cost(m.prices.Cheapest), m.diagonal * cost.Cost(m.prices.Cheapest)
}

// DearestStep is the most that one step can cost.
func (m *metric) DearestStep() cost.Cost { return m.longestStep() * cost.Cost(m.prices.Dearest) }

// Overflows reports whether a walk of so many cheapest paths could reach [cost.Limit]. None enters a cell twice.
func (e *Engine) Overflows(legs int) bool {
	overflows := func(prices float64) bool { return float64(legs)*prices*float64(e.longestStep()) >= float64(cost.Limit) }
	if e.prices.BySpot != nil {
		return overflows(e.prices.Sum)
	}
	return overflows(float64(e.open.Spots())) && overflows(float64(e.open.Count()))
}

// Symmetric reports whether every path costs the same in both directions.
func (m *metric) Symmetric() bool { return m.prices.BySpot == nil && m.arrows == nil }

// OneWay reports whether some step may be legal in one direction only.
func (m *metric) OneWay() bool { return m.arrows != nil }

// Stride divides the difference in cost of any two walks with the same ends. With four
// moves and one price, the steps of such walks have the same parity.
func (m *metric) Stride() cost.Cost {
	if !m.diagonals && m.prices.BySpot == nil {
		return 2
	}
	return 1
}

// uniform reports whether the methods that go from corner to corner apply.
func (m *metric) uniform() bool { return m.Symmetric() && (!m.diagonals || m.sidesNeeded == 2) }

// byCorners reports whether a lone pair goes to corner search, which skips through corridors, and not to the flood.
func (m *metric) byCorners() bool { return m.diagonals || m.narrow }

// span is the length of a shortest path across an empty map.
func (m *metric) span(dx, dy int) cost.Cost {
	long, short := cost.Cost(max(abs(dx), abs(dy))), cost.Cost(min(abs(dx), abs(dy)))
	return (long-short)*m.straight + short*m.diagonal
}

func (m *metric) spanBetween(a, b grid.Cell) cost.Cost { return m.span(b.X-a.X, b.Y-a.Y) }

// floorBetween is at most the cost between two cells.
func (m *metric) floorBetween(a, b grid.Cell) cost.Cost {
	return m.spanBetween(a, b) * cost.Cost(m.prices.Cheapest)
}

// exitsAt lists the legal steps out of a spot, or the steps that legal ones into it come from.
func (e *Engine) exitsAt(s bitmap.Spot, backward bool) uint8 {
	down := e.offsets[south]
	exits := e.exits[e.open.Window(s-down-1)&7|e.open.Window(s-1)&7<<3|e.open.Window(s+down-1)&7<<6]
	switch {
	case e.arrows == nil:
		return exits
	case backward:
		return exits &^ uint8(e.arrows.barred[s]>>8)
	}
	return exits &^ uint8(e.arrows.barred[s])
}

// stepInto is the cost of a step in direction d, or the opposite one, that enters a spot.
func (m *metric) stepInto(entered bitmap.Spot, d direction) cost.Cost {
	return m.lengths[d&7] * cost.Cost(m.prices.At(entered))
}

// DiagonalLength is in straight steps.
func (m *metric) DiagonalLength() float64 { return float64(m.diagonal) / float64(m.straight) }

// StepCost is the cost of a step from an open cell, or None if that is not legal.
func (e *Engine) StepCost(from, to grid.Cell) cost.Cost {
	d := toward(to.X-from.X, to.Y-from.Y)
	if e.exitsAt(e.spot(from), false)>>d&1 == 0 || stepped(from, d, 1) != to {
		return cost.None
	}
	return e.stepInto(e.spot(to), d)
}
