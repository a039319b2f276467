package certificate

import (
	"context"
	"math"

	"github.com/gridtour/gridtour/grid"
)

// cell counts a map's cells in reading order.
type cell int32

// directions lists the straight ones first.
var directions = [8][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// ground is the legal steps and their costs in whole units.
type ground struct {
	*Problem
	ctx           context.Context
	width, height int
	// prices is by cell, and unusable for one that no route may be on. exits has a bit for each direction.
	prices []int32
	exits  []uint8
	// offsets and lengths are by direction.
	offsets [8]cell
	lengths [8]int64
	// chequered is true if every step is straight and costs 1.
	chequered bool
}

const unusable = -1

func newGround(ctx context.Context, p *Problem, straight, diagonal, quantum int64) *ground {
	g := &ground{Problem: p, ctx: ctx, width: p.Map.Width(), height: p.Map.Height(), chequered: straight == 1}
	for d, step := range directions {
		g.offsets[d], g.lengths[d] = g.number(grid.Cell{X: step[0], Y: step[1]}), straight
		if d >= 4 {
			g.lengths[d] = diagonal
		}
	}
	g.prices, g.exits = make([]int32, g.width*g.height), make([]uint8, g.width*g.height)
	solid := make([]bool, len(g.prices))
	g.eachCell(func(c grid.Cell, i cell) {
		solid[i] = p.Map.At(c) == grid.Wall || g.under(p.KeepOut, c) == grid.Wall
		g.prices[i] = g.price(c, quantum)
	})
	for _, position := range p.Blocked {
		c, _ := p.Map.Locate(position)
		solid[g.number(c)] = true
	}
	g.keepClearOf(solid)
	g.eachCell(func(c grid.Cell, i cell) {
		for d, step := range directions {
			if g.usable(c.X, c.Y) && g.legal(c, step[0], step[1]) {
				g.exits[i] |= 1 << d
				g.chequered = g.chequered && d < 4 && g.prices[i+g.offsets[d]] == 1
			}
		}
	})
	return g
}

func (g *ground) number(c grid.Cell) cell { return cell(c.Y*g.width + c.X) }

func (g *ground) numbers(cells []grid.Cell) (numbers []cell) {
	for _, c := range cells {
		numbers = append(numbers, g.number(c))
	}
	return numbers
}

// cellsOf reads pairs of x and y.
func (g *ground) cellsOf(numbers []int64) (cells []cell) {
	if len(numbers)%2 == 1 {
		refuse("a cell has an x and no y")
	}
	for i := 0; i < len(numbers); i += 2 {
		cells = append(cells, g.number(grid.Cell{X: index(numbers[i], g.width, "x"), Y: index(numbers[i+1], g.height, "y")}))
	}
	return cells
}

func (g *ground) eachCell(visit func(grid.Cell, cell)) {
	for y := range g.height {
		poll(g.ctx)
		for x := range g.width {
			visit(grid.Cell{X: x, Y: y}, cell(y*g.width+x))
		}
	}
}

// under is what a mask, which may be nil, has at a cell's centre.
func (g *ground) under(mask *grid.Grid, c grid.Cell) grid.Terrain {
	if mask != nil {
		if at, inside := mask.Locate(g.Map.Centre(c)); inside {
			return mask.At(at)
		}
	}
	return grid.Floor
}

func (g *ground) price(c grid.Cell, quantum int64) int32 {
	terrain := g.Map.At(c)
	if terrain == grid.Unknown && !g.UnknownFree {
		return unusable
	} else if terrain == grid.Unknown {
		terrain = grid.Floor
	}
	hundredths := int64(math.Round(100 * g.Rules.Price(terrain)))
	if speed := int64(100 - g.under(g.SpeedMask, c).Slowdown()); speed < 100 {
		hundredths = (2*10000 + speed) / (2 * speed)
	}
	return int32(hundredths / quantum)
}

// chord is the greatest dx for which (dx, dy) is within a distance in the map's units, or -1 if there is none.
func (g *ground) chord(distance float64, dy int) int {
	cells := min(distance/g.Map.CellSize(), 1<<21) * (1 + 1e-9)
	if room := int64(cells*cells) - int64(dy)*int64(dy); room >= 0 {
		return int(math.Sqrt(float64(room)))
	}
	return -1
}

// keepClearOf makes the cells within the radius of a solid one unusable. It passes down the rows and then up,
// and takes from each column the last solid cell that it has passed.
func (g *ground) keepClearOf(solid []bool) {
	const long = 1 << 22
	for _, pass := range [2]struct{ first, step int }{{0, 1}, {g.height - 1, -1}} {
		away := make([]int, g.width)
		for x := range away {
			away[x] = long
		}
		for y := pass.first; y >= 0 && y < g.height; y += pass.step {
			poll(g.ctx)
			changes := make([]int, g.width+1) // in the count of discs over a cell
			for x := range away {
				away[x]++
				if solid[y*g.width+x] {
					away[x] = 0
				}
				if half := g.chord(g.Radius, away[x]); half >= 0 {
					changes[max(0, x-half)]++
					changes[min(g.width, x+half+1)]--
				}
			}
			for x, discs := 0, 0; x < g.width; x++ {
				discs += changes[x]
				if discs > 0 {
					g.prices[y*g.width+x] = unusable
				}
			}
		}
	}
}

func (g *ground) usable(x, y int) bool {
	return x >= 0 && y >= 0 && x < g.width && y < g.height && g.prices[y*g.width+x] != unusable
}

// legal judges a step from a usable cell.
func (g *ground) legal(from grid.Cell, dx, dy int) bool {
	to := grid.Cell{X: from.X + dx, Y: from.Y + dy}
	against := func(c grid.Cell) bool {
		x, y := g.Map.At(c).Arrow()
		return x*dx+y*dy < 0
	}
	straight := dx == 0 || dy == 0
	if !straight && g.Rules.Moves != 8 || !g.usable(to.X, to.Y) || against(from) || against(to) {
		return false
	}
	first, second := g.usable(to.X, from.Y), g.usable(from.X, to.Y)
	return straight || first && second || g.Rules.Corners == grid.Cut && (first || second) ||
		g.Rules.Corners == grid.Squeeze
}

// around lists the usable cells within a distance of the cells of some positions.
func (g *ground) around(positions []grid.Point, distance float64) (cells []cell) {
	for _, position := range positions {
		poll(g.ctx)
		centre, _ := g.Map.Locate(position)
		rows := g.chord(distance, 0)
		for y := max(0, centre.Y-rows); y <= min(g.height-1, centre.Y+rows); y++ {
			half := g.chord(distance, y-centre.Y)
			for x := max(0, centre.X-half); x <= min(g.width-1, centre.X+half); x++ {
				if g.usable(x, y) {
					cells = append(cells, cell(y*g.width+x))
				}
			}
		}
	}
	return cells
}
