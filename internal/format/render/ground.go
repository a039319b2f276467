package render

import (
	"image"
	"image/color"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/price"
)

// shade indexes the palette of a map's tiles. Of the shades in one tile, the greatest is shown.
type shade = uint8

// The number of steps in each graded shade.
const (
	priceSteps = 6
	wallSteps  = 4
	heatSteps  = 7
)

const (
	floorShade shade = iota
	openUnknownShade
	oneWayShade
	// bargainShade is for all prices below 1.
	bargainShade
	priceShade
	clearanceShade = iota + priceSteps - 1
	sweptShade
	unknownShade
	// missedShade is floor that a sweep leaves out, and beyondShade floor that none can cover.
	missedShade
	beyondShade
	keepOutShade
	blockedShade
	doorShade
	// voidShade is between and below floors.
	voidShade
	// thinWallShade is a tile that is partly wall; the steps up to wallShade are ever more so.
	thinWallShade
	wallShade  = thinWallShade + wallSteps - 1
	heatShade  = wallShade + 1
	shadeCount = heatShade + heatSteps
)

// ground tells the shade of each cell under a problem's rules.
type ground struct {
	*clearance.Layers
	field    *price.Field
	blocked  []grid.Cell
	doors    map[grid.Cell]bool
	floors   []*grid.Grid
	sweeping *sweeping
	// bargains and dear are the distinct prices of usable cells below and above 1, ascending.
	bargains, dear []float64
}

// newGround shows what any paths have swept.
func newGround(p *gridtour.Problem, paths ...[]grid.Cell) ground {
	s := problemspec.Site(p)
	g := ground{Layers: s.Layers(), field: s.Prices(), doors: map[grid.Cell]bool{}, floors: p.Grid.Floors()}
	if p.Cover != nil && len(paths) > 0 && len(paths[0]) > 0 {
		tool := problemspec.Tool(p.Cover)
		wanted, targets := s.Targets(tool, paths[0][0])
		g.sweeping = newSweeping(wanted, targets, tool.Reach(p.Grid), paths)
	}
	for _, door := range p.Doors {
		for _, position := range door.Cells {
			cell, _ := p.Grid.Locate(position)
			g.doors[cell] = g.Usable.Free(cell)
		}
	}
	for _, position := range p.Blocked {
		cell, _ := p.Grid.Locate(position)
		g.blocked = append(g.blocked, cell)
	}
	for _, price := range g.field.Distinct(g.Usable) {
		if price < 1 {
			g.bargains = append(g.bargains, price)
		} else if price > 1 {
			g.dear = append(g.dear, price)
		}
	}
	return g
}

func (g ground) isVoid(c grid.Cell) bool {
	floor, own := g.Map.FloorOfCell(c)
	return g.floors != nil && !g.floors[floor].Contains(own)
}

func (g ground) shade(c grid.Cell) shade {
	if g.isVoid(c) {
		return voidShade
	} else if g.doors[c] {
		return doorShade
	}
	switch g.At(c) {
	case clearance.Wall:
		return wallShade
	case clearance.Blocked:
		return blockedShade
	case clearance.KeptOut:
		return keepOutShade
	case clearance.Unknown:
		return unknownShade
	case clearance.TooNear, clearance.TooTight:
		return clearanceShade
	}
	terrain := g.Map.At(c)
	if price := g.field.Of(c); price > 1 {
		return g.priceShade(price)
	} else if price < 1 {
		return bargainShade
	}
	if terrain == grid.Unknown {
		return openUnknownShade
	}
	if dx, dy := terrain.Arrow(); dx != dy {
		return oneWayShade
	}
	return floorShade
}

// priceShade goes by rank. Neighbouring prices share a shade only when there are more than priceSteps.
func (g ground) priceShade(price float64) shade {
	rank, _ := slices.BinarySearch(g.dear, price)
	return priceShade + shade((2*rank+1)*priceSteps/(2*len(g.dear)))
}

// tiles shades every tile of a view.
func (g ground) tiles(v view) *image.Paletted {
	pixels := image.NewPaletted(image.Rectangle{Max: v.tiles()}, palette())
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			pixels.Pix[y*pixels.Stride+x] = g.tile(v.cellsOf(image.Pt(x, y)))
		}
	}
	for _, c := range g.blocked {
		if at := v.tileOf(c); image.Point(c).In(v.window) && g.At(c) == clearance.Blocked {
			pixels.SetColorIndex(at.X, at.Y, blockedShade)
		}
	}
	for c, usable := range g.doors {
		if at := v.tileOf(c); usable && image.Point(c).In(v.window) {
			pixels.SetColorIndex(at.X, at.Y, doorShade)
		}
	}
	return pixels
}

// tile counts every wall, so that none is too thin to show. For the other shades it
// follows one diagonal, which any line across the tile's width or height must meet.
func (g ground) tile(cells image.Rectangle) shade {
	width, height := cells.Dx(), cells.Dy()
	if g.isVoid(grid.Cell(cells.Min)) {
		return voidShade
	} else if walls := g.wallsIn(cells); walls > 0 {
		return thinWallShade + shade(walls*(wallSteps-1)/(width*height))
	}
	greatest := floorShade
	for i := range max(width, height) {
		c := grid.Cell{X: cells.Min.X + min(i, width-1), Y: cells.Min.Y + min(i, height-1)}
		greatest = max(greatest, g.sweeping.over(g.shade(c), c))
		if g.Usable == g.Map && (*raster.Raster)(g.Map).Kinds() == nil && g.field.BySpot == nil && g.sweeping == nil {
			break // All floor is alike.
		}
	}
	return greatest
}

func (g ground) wallsIn(cells image.Rectangle) (walls int) {
	r := (*raster.Raster)(g.Map)
	open, kinds, unknown := r.Open(), r.Kinds(), unknownKind(r)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x += 64 {
			spot := open.Spot(x, y)
			blocked := ^open.Window(spot) & (^uint64(0) >> max(0, x+64-cells.Max.X))
			for walls += bits.OnesCount64(blocked); unknown >= 0 && blocked != 0; blocked &= blocked - 1 {
				if int(kinds[int(spot)+bits.TrailingZeros64(blocked)]) == unknown {
					walls--
				}
			}
		}
	}
	return walls
}

func palette() color.Palette {
	tones := [shadeCount]tone{
		floorShade: floorTone, openUnknownShade: openUnknownTone, oneWayShade: oneWayTone,
		clearanceShade: clearanceTone, unknownShade: unknownTone, keepOutShade: keepOutTone,
		bargainShade: bargainTone, blockedShade: blockedTone, doorShade: doorTone, voidShade: voidTone,
		sweptShade: sweptTone, missedShade: missedTone, beyondShade: beyondTone,
	}
	for step := range shade(priceSteps) {
		tones[priceShade+step] = blend(float64(step)/(priceSteps-1), cheapTone, dearTone)
	}
	for step := range shade(wallSteps) {
		tones[thinWallShade+step] = blend(0.6+0.4*float64(step)/(wallSteps-1), floorTone, wallTone)
	}
	for step := range shade(heatSteps) {
		tones[heatShade+step] = heatTone(float64(step) / (heatSteps - 1))
	}
	colours := make(color.Palette, shadeCount)
	for i, t := range tones {
		colours[i] = t.solid()
	}
	return colours
}

// lightenBroadWalls pales the walls of a map that is largely wall, where they would drown the route.
func lightenBroadWalls(pixels *image.Paletted) {
	walls := 0
	for _, s := range pixels.Pix {
		if s >= thinWallShade && s <= wallShade {
			walls++
		}
	}
	if 8*walls < len(pixels.Pix) {
		return
	}
	for step := range shade(wallSteps) {
		pixels.Palette[thinWallShade+step] = blend(0.6+0.4*float64(step)/(wallSteps-1), floorTone, broadWallTone).solid()
	}
}
