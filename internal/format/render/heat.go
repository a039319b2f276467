package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
)

// mostStarts is the most distinct starts that a heat map marks.
const mostStarts = 12

func (h *Heat) layout() *page {
	g := newGround(&h.Problem)
	p := newPage(&h.Problem, window(h.Problem.Grid, nil, h.Paths...), h.Title, h.caption())
	tiles, passes := g.tiles(p.view), countPasses(p.view, h.Paths)
	if p.zoom < 3 {
		passes = widened(passes, tiles)
	}
	tops := bandTops(slices.Max(passes))
	shadeOf := func(band int) shade { return heatShade + shade((band+1)*heatSteps/len(tops)-1) }
	var present [heatSteps]bool
	for i, count := range passes {
		if count > 0 {
			band, _ := slices.BinarySearch(tops, count)
			tiles.Pix[i] = shadeOf(band)
			present[band] = true
		}
	}
	p.drawTerrain(g, tiles)
	m := p.layMarkers(h.starts(), 0)
	p.explainMarkers(m, "start")
	p.drawMarkers(m)
	low, unit := 1, " pass"
	for band, top := range tops {
		if top > 1 {
			unit = " passes"
		}
		if present[band] {
			p.explain(ruleEntries, span(low, int(top))+unit, swatch(tiles.Palette[shadeOf(band)].(color.NRGBA)))
		}
		low = int(top) + 1
	}
	return p.finish()
}

func (h *Heat) caption() string {
	steps, length := 0, 0.0
	for _, path := range h.Paths {
		for i := 1; i < len(path); i++ {
			steps, length = steps+1, length+point{float64(path[i].X - path[i-1].X), float64(path[i].Y - path[i-1].Y)}.length()
		}
	}
	walked := counted(steps, "step")
	if frame, placed := h.Problem.Grid.Frame(); placed {
		walked = measure(&h.Problem, length*frame.Resolution)
	} else if h.CellSize > 0 {
		walked = walk(&h.Problem, h.CellSize, length)
	}
	return counted(len(h.Paths), "trip") + " · " + walked + " walked"
}

func (h *Heat) starts() (sites []*site) {
	for _, path := range h.Paths {
		if len(path) > 0 && !slices.ContainsFunc(sites, func(s *site) bool { return s.cell == path[0] }) {
			sites = append(sites, &site{cell: path[0], start: true})
			if len(sites) > mostStarts {
				return nil
			}
		}
	}
	return sites
}

// countPasses counts, in reading order, how often a path starts in or enters each tile.
func countPasses(v view, paths [][]grid.Cell) []int32 {
	size := v.tiles()
	passes := make([]int32, size.X*size.Y)
	for _, path := range paths {
		for i, cell := range path {
			if tile := v.tileOf(cell); image.Point(cell).In(v.window) && (i == 0 || tile != v.tileOf(path[i-1])) {
				passes[tile.Y*size.X+tile.X]++
			}
		}
	}
	return passes
}

// widened spreads each count to the tiles around it that are not walls, since a line one pixel wide shows no colour.
func widened(passes []int32, tiles *image.Paletted) []int32 {
	wide, width := slices.Clone(passes), tiles.Rect.Dx()
	for i, count := range passes {
		if count == 0 {
			continue
		}
		around := image.Rect(-1, -1, 2, 2).Add(image.Pt(i%width, i/width)).Intersect(tiles.Rect)
		for y := around.Min.Y; y < around.Max.Y; y++ {
			for j := y*width + around.Min.X; j < y*width+around.Max.X; j++ {
				if tiles.Pix[j] < thinWallShade {
					wide[j] = max(wide[j], count)
				}
			}
		}
	}
	return wide
}

// bandTops cuts the counts from 1 to most into at most heatSteps bands that grow geometrically, and returns
// each band's greatest.
func bandTops(most int32) (tops []int32) {
	for top, left := int32(0), heatSteps; top < most; left-- {
		base := float64(max(top, 1))
		next := base * math.Pow(float64(most)/base, 1/float64(left))
		unit := math.Pow(10, max(0, math.Floor(math.Log10(next/2))))
		top = min(most, max(top+1, int32(math.Round(next/unit)*unit)))
		if left == 1 {
			top = most
		}
		tops = append(tops, top)
	}
	return tops
}
