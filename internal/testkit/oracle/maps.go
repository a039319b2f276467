package oracle

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/grid"
)

// Trials runs a property on count seeded sources of randomness, and stops at the first seed that fails it.
// With -short it runs a tenth of them.
func Trials(t *testing.T, count int, property func(random *rand.Rand)) {
	t.Helper()
	if testing.Short() {
		count = (count + 9) / 10
	}
	seed := 0
	defer func() {
		if seed < count {
			t.Logf("with seed %d", seed)
		}
	}()
	for ; seed < count; seed++ {
		property(rand.New(rand.NewPCG(uint64(seed), 0)))
		if t.Failed() {
			return
		}
	}
}

// TooFew is true if a test's trials missed the cases that it is for, although all of them were run.
func TooFew(missed bool) bool { return missed && !testing.Short() }

// Draw builds a grid from rows of terrain characters.
func Draw(rows ...string) *grid.Grid {
	g, err := grid.New(len(rows[0]), len(rows), func(c grid.Cell) grid.Terrain { return grid.Terrain(rows[c.Y][c.X]) })
	if err != nil {
		panic(err)
	}
	return g
}

// Rows is the inverse of Draw.
func Rows(g *grid.Grid) string {
	var text strings.Builder
	for y := range g.Height() {
		for x := range g.Width() {
			text.WriteRune(rune(g.At(grid.Cell{X: x, Y: y})))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// Pick returns one of the choices.
func Pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// Map draws noise, blocks or corridors with at least one free cell. About a fifth of the floor takes one of the
// given terrains.
func Map(random *rand.Rand, width, height int, terrains string) *grid.Grid {
	cells := make([][]byte, height)
	for y := range cells {
		cells[y] = []byte(strings.Repeat(".", width))
	}
	Pick(random, scatter, scatter, stack, burrow)(random, cells)
	cells[random.IntN(height)][random.IntN(width)] = '.'
	rows := make([]string, height)
	for y, row := range cells {
		for x := range row {
			if row[x] == '.' && terrains != "" && random.IntN(5) == 0 {
				row[x] = terrains[random.IntN(len(terrains))]
			}
		}
		rows[y] = string(row)
	}
	return Draw(rows...)
}

func scatter(random *rand.Rand, cells [][]byte) {
	share := Pick(random, 0, 0.02, 0.1, 0.2, 0.35)
	for _, row := range cells {
		for x := range row {
			if random.Float64() < share {
				row[x] = '#'
			}
		}
	}
}

func stack(random *rand.Rand, cells [][]byte) {
	width, height := len(cells[0]), len(cells)
	for range 1 + width*height/40 {
		left, top, w, h := random.IntN(width), random.IntN(height), 1+random.IntN(7), 1+random.IntN(5)
		for _, row := range cells[top:min(height, top+h)] {
			copy(row[left:], strings.Repeat("#", w))
		}
	}
}

// burrow digs winding corridors one cell wide, with a few loops and rooms.
func burrow(random *rand.Rand, cells [][]byte) {
	width, height := len(cells[0]), len(cells)
	for _, row := range cells {
		copy(row, strings.Repeat("#", width))
	}
	loops := Pick(random, 0, 0.03, 0.2)
	var dig func(x, y int)
	dig = func(x, y int) {
		cells[y][x] = '.'
		for _, d := range random.Perm(4) {
			dx, dy := []int{1, 0, -1, 0}[d], []int{0, 1, 0, -1}[d]
			nx, ny := x+2*dx, y+2*dy
			if nx < 0 || ny < 0 || nx >= width || ny >= height {
				continue
			}
			if cells[ny][nx] == '#' {
				cells[y+dy][x+dx] = '.'
				dig(nx, ny)
			} else if random.Float64() < loops {
				cells[y+dy][x+dx] = '.'
			}
		}
	}
	dig(0, 0)
	for range random.IntN(1 + width*height/30) {
		cells[random.IntN(height)][random.IntN(width)] = Pick[byte](random, '.', '.', '#')
	}
}

// FreeCells draws free cells, with repeats.
func FreeCells(random *rand.Rand, g *grid.Grid, count int) []grid.Cell {
	cells := make([]grid.Cell, 0, count)
	for len(cells) < count {
		if c := (grid.Cell{X: random.IntN(g.Width()), Y: random.IntN(g.Height())}); g.Free(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// Moves draws the rules for moving, over all corner rules, with no costs.
func Moves(random *rand.Rand) grid.Rules {
	return grid.Rules{
		Moves:        Pick(random, 4, 8, 8),
		Corners:      Pick(random, grid.Strict, grid.Strict, grid.Strict, grid.Cut, grid.Squeeze),
		DiagonalCost: Pick(random, 0, 0, 0, 1, 1.5, 2, 1+random.Float64()),
	}
}

// Before draws up to most rules among some stops, with no cycle.
func Before(random *rand.Rand, stops, most int) (rules [][2]int32) {
	rank := random.Perm(stops)
	for range random.IntN(most + 1) {
		if a, b := random.IntN(stops), random.IntN(stops); a != b {
			rules = append(rules, [2]int32{int32(rank[min(a, b)]), int32(rank[max(a, b)])})
		}
	}
	return rules
}
