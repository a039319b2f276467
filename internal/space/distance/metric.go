package distance

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/raster"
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

	kinds []raster.Kind // nil where no terrain changes a step's cost or legality
	// terrains is by kind. A kind's class indexes prices, the distinct costs of entering a cell.
	terrains [256]struct{ allowed, class uint8 }
	prices   []cost.Cost
	oneWay   bool
}

func newMetric(r *raster.Raster, rules grid.Rules) metric {
	m := metric{straight: 1, diagonal: 2, sidesNeeded: 2}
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
	}
	for window := range m.exits {
		open := func(x, y int) int { return window >> ((y+1)*3 + x + 1) & 1 }
		for d, delta := range deltas {
			if d < 4 || m.diagonals && open(delta.x, 0)+open(0, delta.y) >= m.sidesNeeded {
				m.exits[window] |= uint8(open(delta.x, delta.y) << d)
			}
		}
	}
	m.priceTerrains(r, rules.Costs)
	return m
}

func (m *metric) priceTerrains(r *raster.Raster, costs map[grid.Terrain]int) {
	for kind, symbol := range r.Symbols() {
		terrain := grid.Terrain(symbol)
		if kind == 0 || terrain == grid.Unknown {
			terrain = grid.Floor
		}
		price := cost.Cost(max(costs[terrain], 1))
		if !slices.Contains(m.prices, price) {
			m.prices = append(m.prices, price)
		}
		m.terrains[kind].class = uint8(slices.Index(m.prices, price))
		arrowX, arrowY := terrain.Arrow()
		m.oneWay = m.oneWay || arrowX != 0 || arrowY != 0
		for d, delta := range deltas {
			if delta.x*arrowX+delta.y*arrowY >= 0 {
				m.terrains[kind].allowed |= 1 << d
			}
		}
	}
	if m.oneWay || len(m.prices) > 1 {
		m.kinds = r.Kinds()
	}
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
	for s := open.Down(); int(s+open.Down())+64 < open.Spots(); s += 63 {
		if both := open.Window(s) & open.Window(s+open.Down()); both&(both>>1) != 0 {
			return true
		}
	}
	return false
}

// Unit is the cost of one straight step into a cell priced 1.
func (m *metric) Unit() cost.Cost { return m.straight }

// DearestStep is the most that one step can cost.
func (m *metric) DearestStep() cost.Cost {
	if m.diagonals {
		return m.diagonal * slices.Max(m.prices)
	}
	return slices.Max(m.prices)
}

// Symmetric reports whether every path costs the same in both directions.
func (m *metric) Symmetric() bool { return m.kinds == nil }

// OneWay reports whether some step is legal in one direction only.
func (m *metric) OneWay() bool { return m.oneWay }

// Stride divides the difference in cost of any two walks with the same ends. With four
// moves and one price, the steps of such walks have the same parity.
func (m *metric) Stride() cost.Cost {
	if !m.diagonals && len(m.prices) == 1 {
		return 2 * m.prices[0]
	}
	var divisor cost.Cost
	for _, price := range m.prices {
		for price != 0 {
			divisor, price = price, divisor%price
		}
	}
	return divisor
}

// uniform reports whether the methods other than the plain one apply.
func (m *metric) uniform() bool {
	return m.kinds == nil && m.prices[0] == 1 && (!m.diagonals || m.sidesNeeded == 2)
}

// byCorners reports whether a lone pair goes to corner search, which skips through corridors, and not to the flood.
func (m *metric) byCorners() bool { return m.diagonals || m.narrow }

// span is the length of a shortest path across an empty map.
func (m *metric) span(dx, dy int) cost.Cost {
	long, short := cost.Cost(max(abs(dx), abs(dy))), cost.Cost(min(abs(dx), abs(dy)))
	return (long-short)*m.straight + short*m.diagonal
}

func (m *metric) spanBetween(a, b grid.Cell) cost.Cost { return m.span(b.X-a.X, b.Y-a.Y) }

// exitsAt lists the legal steps out of a spot, or the steps that legal ones into it come from.
func (e *Engine) exitsAt(s bitmap.Spot, backward bool) uint8 {
	down := e.offsets[south]
	exits := e.exits[e.open.Window(s-down-1)&7|e.open.Window(s-1)&7<<3|e.open.Window(s+down-1)&7<<6]
	if e.oneWay {
		here := e.terrains[e.kinds[s]].allowed
		for d := range direction(8) {
			heading := d
			if backward {
				heading = d.opposite()
			}
			if exits>>d&1 != 0 && (here&e.terrains[e.kinds[s+e.offsets[d]]].allowed)>>heading&1 == 0 {
				exits &^= 1 << d
			}
		}
	}
	return exits
}

// stepClass numbers the distinct costs that a step in direction d into a spot can have.
func (m *metric) stepClass(entered bitmap.Spot, d direction) int {
	if m.kinds == nil {
		return int(d >> 2)
	}
	return int(m.terrains[m.kinds[entered]].class)*2 + int(d>>2)
}

func (m *metric) classCost(class int) cost.Cost {
	if class&1 == 0 {
		return m.prices[class/2] * m.straight
	}
	return m.prices[class/2] * m.diagonal
}

// StepCost is the cost of a step from an open cell, or None if that is not legal.
func (e *Engine) StepCost(from, to grid.Cell) cost.Cost {
	d := toward(to.X-from.X, to.Y-from.Y)
	if e.exitsAt(e.spot(from), false)>>d&1 == 0 || stepped(from, d, 1) != to {
		return cost.None
	}
	return e.classCost(e.stepClass(e.spot(to), d))
}
