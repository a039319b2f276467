package render

import (
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
)

// sides is a set of the eight directions, one bit each, in the order of arrows.
type sides uint8

const (
	east sides = 1 << iota
	south
	west
	north
	upright = east | south | west | north
)

const (
	arrows = "→↓←↑↘↙↖↗"
	// junctions is indexed by a set of upright sides.
	junctions = " ╶╷╭╴─╮┬╵╰│├╯┴┤┼"
	// arrowEvery is the least number of steps from one arrow on a straight line to the next.
	arrowEvery = 3
)

// sideOf is empty for cells that are not neighbours.
func sideOf(from, to grid.Cell) sides {
	for i, step := range [...]grid.Cell{
		{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1},
	} {
		if (grid.Cell{X: from.X + step.X, Y: from.Y + step.Y}) == to {
			return 1 << i
		}
	}
	return 0
}

// pathGlyphs draws some paths with box-drawing lines. Arrows stand on diagonals, on one-way
// cells, and now and then on straight lines that are walked in one direction only.
func pathGlyphs(g *grid.Grid, paths ...[]grid.Cell) map[grid.Cell]glyph {
	joined, left := map[grid.Cell]sides{}, map[grid.Cell]sides{}
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			from, to := path[i-1], path[i]
			left[from] |= sideOf(from, to)
			joined[from] |= sideOf(from, to)
			joined[to] |= sideOf(to, from)
		}
	}
	glyphs, sinceArrow := map[grid.Cell]glyph{}, arrowEvery-2
	for _, cell := range slices.Concat(paths...) {
		if _, drawn := glyphs[cell]; drawn {
			continue
		}
		links, exits := joined[cell], left[cell]
		oneExit, straight := bits.OnesCount8(uint8(exits)) == 1, links == east|west || links == north|south
		dx, dy := g.At(cell).Arrow()
		mark, rendition := []rune(junctions)[links&upright], ansiRoute
		sinceArrow++
		switch {
		case oneExit && (links > upright || straight && (dx != dy || sinceArrow >= arrowEvery)):
			mark = []rune(arrows)[bits.TrailingZeros8(uint8(exits))]
			sinceArrow = 0
		case links > upright:
			mark = diagonal(links)
		}
		if dx != dy {
			rendition = ansiRule
		}
		text := string(mark) + " "
		if links&east != 0 {
			text = string(mark) + "─"
		}
		glyphs[cell] = glyph{text, rendition}
	}
	return glyphs
}

func diagonal(links sides) rune {
	const falling, rising = (east | west) << 4, (south | north) << 4
	switch {
	case links&rising == 0:
		return '╲'
	case links&falling == 0:
		return '╱'
	}
	return '╳'
}
