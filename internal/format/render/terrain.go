package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/gridtour/gridtour/grid"
)

// drawTerrain draws the map's tiles and whatever helps to read them.
func (p *page) drawTerrain(g ground, tiles *image.Paletted) {
	lightenBroadWalls(tiles)
	area := p.box()
	p.add(func(c canvas) {
		c.fill(outline.solid(), area.grown(1).polygon())
		c.cells(p.corner, p.zoom, tiles)
	})
	p.drawGridLines()
	if _, placed := g.Map.Frame(); placed {
		p.drawScaleBar(g.Map.CellSize())
	} else {
		p.drawCoordinates()
	}
	p.drawFloorNames()
	p.explainShades(g, tiles)
	p.drawOneWays(g.Map)
}

func (p *page) drawGridLines() {
	if p.zoom < 10 {
		return
	}
	area, step := p.box(), float64(p.zoom)
	var lines [][]point
	for x := area.low.x + step; x < area.high.x; x += step {
		lines = append(lines, box{point{x, area.low.y}, point{x + 1, area.high.y}}.polygon())
	}
	for y := area.low.y + step; y < area.high.y; y += step {
		lines = append(lines, box{point{area.low.x, y}, point{area.high.x, y + 1}}.polygon())
	}
	p.add(func(c canvas) { c.fill(muted.faded(0.12), lines...) })
}

// roundUp returns the least of 1, 2 and 5 times a power of ten that is at least value.
func roundUp(value float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(value)))
	for _, factor := range [...]float64{1, 2, 5} {
		if factor*power >= value {
			return factor * power
		}
	}
	return 10 * power
}

// drawCoordinates numbers columns above the map and rows to its left.
func (p *page) drawCoordinates() {
	area, s := p.box(), style{size: 10, tone: muted, centred: true}
	every := int(roundUp(max(1, 44/p.scale())))
	if p.zoom >= 24 {
		every = 1
	}
	write := func(at point, words string) {
		p.space.claim(boxAround(at, point{s.width(words), s.size}), pointed)
		p.add(func(c canvas) { c.text(at, s, words) })
	}
	floors := p.problem.Grid.Floors()
	for x := p.window.Min.X; x < p.window.Max.X; x++ {
		floor, own := p.problem.Grid.FloorOfCell(grid.Cell{X: x})
		if own.X%every == 0 && (floors == nil || floors[floor].Contains(own)) {
			write(point{p.centre(grid.Cell{X: x}).x, area.low.y - 11}, strconv.Itoa(own.X))
		}
	}
	for y := (p.window.Min.Y + every - 1) / every * every; y < p.window.Max.Y; y += every {
		words := strconv.Itoa(y)
		write(point{area.low.x - 7 - s.width(words)/2, p.centre(grid.Cell{Y: y}).y}, words)
	}
}

// drawScaleBar draws a round number of metres above the map.
func (p *page) drawScaleBar(cellSize float64) {
	metres := roundUp(60 / p.scale() * cellSize)
	from := p.box().low.plus(point{0, -9})
	to, tick := from.plus(point{metres / cellSize * p.scale(), 0}), point{0, -5}
	p.space.claim(box{from.plus(point{0, -10}), to.plus(point{50, 3})}, taken)
	p.add(func(c canvas) {
		c.stroke(ink.solid(), 1.5, []point{from.plus(tick), from, to, to.plus(tick)})
		c.text(to.plus(point{7, -3}), style{size: 12, tone: ink}, amount(metres)+" m")
	})
}

// drawOneWays gives each one-way cell an arrow, or where cells are too small, one cell in each square of them.
func (p *page) drawOneWays(g *grid.Grid) {
	every := 1
	if p.scale() < 9 {
		every = int(math.Ceil(16 / p.scale()))
	}
	length := min(0.62*float64(every)*p.scale(), 34)
	var arrows [][]point
	for y := p.window.Min.Y; y < p.window.Max.Y; y += every {
		for x := p.window.Min.X; x < p.window.Max.X; x += every {
			for i := range every {
				// Starting in the middle of the square's diagonal keeps neighbours' arrows apart.
				cell := grid.Cell{X: x + (i+every/2)%every, Y: y + (i+every/2)%every}
				if dx, dy := g.At(cell).Arrow(); dx != dy {
					arrows = append(arrows, thinArrow(p.centre(cell), point{float64(dx), float64(dy)}, length)...)
					break
				}
			}
		}
	}
	if len(arrows) == 0 {
		return
	}
	p.add(func(c canvas) { c.stroke(oneWayArrowTone.solid(), max(1, length/16), arrows...) })
	p.explain(mapEntries, "one way", func(c canvas, at point) {
		swatch(oneWayTone.solid())(c, at)
		c.stroke(oneWayArrowTone.solid(), 1.2, thinArrow(at, point{1, 0}, 10)...)
	})
}

func (p *page) explainShades(g ground, tiles *image.Paletted) {
	var present [shadeCount]bool
	for _, s := range tiles.Pix {
		present[s] = true
	}
	present[wallShade] = slices.Contains(present[thinWallShade:heatShade], true)
	explain := func(s shade, words string) {
		if present[s] {
			p.explain(mapEntries, words, swatch(tiles.Palette[s].(color.NRGBA)))
		}
	}
	explain(wallShade, "wall")
	explain(unknownShade, "unknown")
	explain(openUnknownShade, "unknown, taken as free")
	explain(keepOutShade, "keep-out zone")
	if size := p.problem.Size; size > 1 {
		explain(clearanceShade, "no room for size "+strconv.Itoa(size))
	} else {
		explain(clearanceShade, "clearance "+p.measure(p.problem.Radius))
	}
	explain(blockedShade, "blocked")
	explain(doorShade, "door")
	explain(sweptShade, "swept")
	explain(missedShade, "left out")
	explain(beyondShade, "cannot be reached")
	if len(g.bargains) > 0 {
		explain(bargainShade, "cost "+span(g.bargains[0], g.bargains[len(g.bargains)-1]))
	}
	for first, last := 0, 0; last < len(g.dear); last++ {
		if s := g.priceShade(g.dear[last]); last+1 == len(g.dear) || g.priceShade(g.dear[last+1]) != s {
			explain(s, "cost "+span(g.dear[first], g.dear[last]))
			first = last + 1
		}
	}
}
