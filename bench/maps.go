package main

import (
	"bytes"
	"math/rand/v2"

	"github.com/gridtour/gridtour/grid"
)

// floor is a text map's rows.
type floor [][]byte

// family is a kind of map that can be drawn at any size.
type family struct {
	name string
	draw func(random *rand.Rand, width, height int) floor
}

func families() []family {
	return []family{{"city", city}, {"rooms", rooms}, {"maze", maze}, {"warehouse", warehouse}, {"noise", noise(0.1)}}
}

func filled(width, height int, with byte) floor {
	f := make(floor, height)
	for y := range f {
		f[y] = bytes.Repeat([]byte{with}, width)
	}
	return f
}

func (f floor) paint(left, top, width, height int, with byte) {
	for y := max(top, 0); y < min(top+height, len(f)); y++ {
		for x := max(left, 0); x < min(left+width, len(f[y])); x++ {
			f[y][x] = with
		}
	}
}

func noise(share float64) func(*rand.Rand, int, int) floor {
	return func(random *rand.Rand, width, height int) floor {
		f := filled(width, height, '.')
		for _, line := range f {
			for x := range line {
				if random.Float64() < share {
					line[x] = '#'
				}
			}
		}
		return f
	}
}

// city has blocks at all angles to the grid, so that their sides are staircases.
func city(random *rand.Rand, width, height int) floor {
	f := filled(width, height, '.')
	for range width * height / 2500 {
		left := random.IntN(width)
		top := random.IntN(height)
		across := 10 + random.IntN(40)
		down := 10 + random.IntN(40)
		lean := 2*random.Float64() - 1
		for y := range down {
			f.paint(left+int(lean*float64(y)), top+y, across, 1, '#')
		}
	}
	return f
}

// rooms are 16 cells apart, with a door in most walls.
func rooms(random *rand.Rand, width, height int) floor {
	const side = 16
	f := filled(width, height, '#')
	for top := 0; top < height; top += side {
		for left := 0; left < width; left += side {
			f.paint(left+1, top+1, side-1, side-1, '.')
			if random.IntN(5) > 0 {
				f.paint(left, top+1+random.IntN(side-1), 1, 1, '.')
			}
			if random.IntN(5) > 0 {
				f.paint(left+1+random.IntN(side-1), top, 1, 1, '.')
			}
		}
	}
	return f
}

// maze has corridors one cell wide, and no loops.
func maze(random *rand.Rand, width, height int) floor {
	f := filled(width, height, '#')
	f[0][0] = '.'
	for trail := []grid.Cell{{}}; len(trail) > 0; {
		at, moved := trail[len(trail)-1], false
		for _, d := range random.Perm(4) {
			dx, dy := [4]int{1, 0, -1, 0}[d], [4]int{0, 1, 0, -1}[d]
			if x, y := at.X+2*dx, at.Y+2*dy; !moved && x >= 0 && y >= 0 && x < width && y < height && f[y][x] == '#' {
				f[y][x], f[at.Y+dy][at.X+dx], trail, moved = '.', '.', append(trail, grid.Cell{X: x, Y: y}), true
			}
		}
		if !moved {
			trail = trail[:len(trail)-1]
		}
	}
	return f
}

// warehouse has shelves of 10 by 2 cells, aisles two cells wide, and a clear strip at each side.
func warehouse(_ *rand.Rand, width, height int) floor {
	f := filled(width, height, '.')
	for top := 2; top+4 <= height; top += 4 {
		for left := width / 8; left+10 <= width-width/8; left += 12 {
			f.paint(left, top, 10, 2, '#')
		}
	}
	return f
}

func (f floor) String() string { return string(bytes.Join(f, []byte("\n"))) + "\n" }

func (f floor) grid() *grid.Grid {
	return must(grid.New(len(f[0]), len(f), func(c grid.Cell) grid.Terrain { return grid.Terrain(f[c.Y][c.X]) }))
}

// scatter returns distinct cells of the largest connected area that a few tries find.
func scatter(random *rand.Rand, g *grid.Grid, count int) []grid.Cell {
	plain := newPlain(g)
	var area []int32
	for try := 0; try < 50 && 3*len(area) < len(plain.open); try++ {
		if cell := (grid.Cell{X: random.IntN(g.Width()), Y: random.IntN(g.Height())}); g.Free(cell) {
			plain.breadthFirst(cell, nil)
			if len(plain.queue) > len(area) {
				area = append(area[:0], plain.queue...)
			}
		}
	}
	cells := make([]grid.Cell, min(count, len(area)))
	for i := range cells {
		pick := i + random.IntN(len(area)-i)
		area[i], area[pick] = area[pick], area[i]
		cells[i] = plain.cell(area[i])
	}
	return cells
}
