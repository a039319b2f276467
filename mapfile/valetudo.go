//go:build !rowsonly

package mapfile

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/outline"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/valetudo"
)

// mostCanvas bounds the cells of a Valetudo map, and the pixels that its layers list.
const mostCanvas = 1 << 26

// dockReach is how far from the floor a dock may be, in metres.
const dockReach = 0.5

// home is a Valetudo map being turned into cells. Each cell is the pixel with the same coordinates.
type home struct {
	notes
	file         *valetudo.Map
	floor, walls outline.Canvas
}

func (s source) readValetudo(text []byte) (*Map, error) {
	file, err := valetudo.Parse(s.name, text)
	if err != nil {
		return nil, err
	}
	if err := checkCanvas(s.name, file); err != nil {
		return nil, err
	}
	r, err := s.newRaster(file.Width, file.Height)
	if err != nil {
		return nil, err
	}
	r.SetFrame(raster.Frame{Resolution: file.PixelSize / 100, YDown: true})
	h := &home{
		notes: newNotes(&Map{Grid: (*grid.Grid)(r), Format: Valetudo, Moves: 8, name: s.name}),
		file:  file, floor: outline.Canvas{Bitmap: r.Open()}, walls: outline.Canvas{Bitmap: r.Open().Blank()},
	}
	h.addLayers()
	h.addEntities()
	if err := cmp.Or(h.floor.Err(), h.walls.Err()); err != nil {
		return nil, textio.Errorf(s.name, 0, "%v", err)
	}
	h.markUnmapped(r)
	h.addRooms(h.findStart())
	return h.Map, nil
}

func checkCanvas(name string, file *valetudo.Map) error {
	listed := int64(0)
	for _, layer := range file.Layers {
		for _, run := range layer.Runs {
			listed += int64(run.Count)
		}
	}
	if int64(file.Width)*int64(file.Height) > mostCanvas {
		return textio.Errorf(name, 0, "a Valetudo map of %dx%d is too large: the limit is %d cells",
			file.Width, file.Height, mostCanvas)
	} else if listed > mostCanvas {
		return textio.Errorf(name, 0, "the layers list too many pixels: the limit is %d", mostCanvas)
	}
	return nil
}

func (h *home) addLayers() {
	for _, layer := range h.file.Layers {
		canvas := &h.floor
		if layer.Type == "wall" {
			canvas = &h.walls
		} else if layer.Type != "floor" && layer.Type != "segment" {
			h.warn(layer.Line, "a layer of the unknown type %s is ignored", textio.Excerpt(layer.Type))
			continue
		}
		for _, run := range layer.Runs {
			canvas.Run(int(run.Y), int(run.X), int(run.X+run.Count-1))
		}
	}
}

func (h *home) addEntities() {
	obstacles := 0
	for _, e := range h.file.Entities {
		switch e.Type {
		case "no_go_area":
			h.walls.Polygon(inCells(e.Points, h.file.PixelSize))
		case "virtual_wall":
			h.walls.Line(inCells(e.Points, h.file.PixelSize))
		case "obstacle":
			obstacles++
		case "charger_location", "robot_position", "go_to_target", "path", "predicted_path", "active_zone",
			"no_mop_area", "carpet", "ramp", "threshold", "curtain":
		default:
			h.warn(e.Line, "an entity of the unknown type %s is ignored", textio.Excerpt(e.Type))
		}
	}
	if obstacles > 0 {
		h.warn(0, "the obstacles that the robot has seen (%d) have no size, and block nothing; "+
			"--blocked can (in a problem, blocked)", obstacles)
	}
}

// markUnmapped takes the walls out of the floor, and makes unknown what is neither.
func (h *home) markUnmapped(r *raster.Raster) {
	unknown, _ := r.KindOf(rune(grid.Unknown)) // the first kind always fits
	for i, word := range h.walls.Words {
		h.floor.Words[i] &^= word
	}
	kinds := r.Kinds()
	for y := range h.floor.Height {
		for spot, end := h.floor.Spot(0, y), h.floor.Spot(h.floor.Width, y); spot < end; spot++ {
			if !h.floor.Has(spot) && !h.walls.Has(spot) {
				kinds[spot] = unknown
			}
		}
	}
}

// findStart starts at the dock, or else at the robot. It returns the cells that can be reached from there.
func (h *home) findStart() *bitmap.Bitmap {
	for _, kind := range [...]string{"charger_location", "robot_position"} {
		i := slices.IndexFunc(h.file.Entities, func(e valetudo.Entity) bool { return e.Type == kind })
		if i < 0 {
			continue
		}
		e, what := h.file.Entities[i], "dock"
		if kind == "robot_position" {
			what = "robot"
			h.warn(e.Line, "the map has no dock, so its start is where the robot stands")
		}
		given := grid.Point{X: e.Points[0].X / 100, Y: e.Points[0].Y / 100}
		h.Start = &given
		cell, area := h.floorNear(given)
		if area == nil {
			h.warn(e.Line, "the %s at %v is not on the floor, nor within %g m of any in sight; give a start",
				what, given, dockReach)
			break
		}
		if own, _ := h.Grid.Locate(given); own != cell {
			h.Start = new(h.centre(cell))
			h.warn(e.Line, "the %s at %v is not on the open floor, so the map's start is beside it, at %v",
				what, given, *h.Start)
		}
		return area
	}
	return h.floor.Bitmap
}

// floorNear returns a cell in sight of a point, and its connected area, or nil. It takes the nearest cell of the
// largest area, since a scan leaves specks of floor around a dock.
func (h *home) floorNear(p grid.Point) (nearest grid.Cell, largest *bitmap.Bitmap) {
	const mostAreas, roomy = 32, 1.0 // in square metres
	if _, inside := h.Grid.Locate(p); !inside {
		return nearest, nil
	}
	layers, tried, most := clearance.Apply(h.Grid, clearance.Settings{}), h.floor.Blank(), 0
	untried := func(c grid.Cell) bool { return !tried.Has(tried.Spot(c.X, c.Y)) }
	for range mostAreas {
		cells, _ := layers.Nearest(context.Background(), layers.Pyramid(), p, dockReach, untried)
		if cells == nil || float64(most)*h.Grid.CellSize()*h.Grid.CellSize() >= roomy {
			break
		}
		cell := cells[0]
		if own, _ := h.Grid.Locate(p); slices.Contains(cells, own) {
			cell = own
		}
		area := h.floor.Area(h.floor.Spot(cell.X, cell.Y), false)
		if size := area.Count(); size > most {
			nearest, largest, most = cell, area, size
		}
		for i, word := range area.Words {
			tried.Words[i] |= word
		}
	}
	return nearest, largest
}

// centre drops the noise of binary fractions.
func (h *home) centre(c grid.Cell) grid.Point {
	p := h.Grid.Centre(c)
	return grid.Point{X: math.Round(p.X*1e9) / 1e9, Y: math.Round(p.Y*1e9) / 1e9}
}

// addRooms makes a stop of each room, in the part of it that can be reached.
func (h *home) addRooms(reached *bitmap.Bitmap) {
	for i, layer := range h.file.Layers {
		if layer.Type != "segment" {
			continue
		}
		name := cmp.Or(strings.TrimSpace(layer.Name), "room "+cmp.Or(layer.ID, strconv.Itoa(i+1)))
		h.rooms = append(h.rooms, room{name, layer.Runs})
		cell, found := deepest(layer.Runs, reached)
		if !found {
			// The route will tell why it cannot be served, and may skip it.
			cell, found = deepest(layer.Runs, h.floor.Bitmap)
		}
		if found {
			h.addStop(name, h.centre(cell))
		} else {
			h.warn(layer.Line, "the room %s has no floor outside the no-go areas, and is not a stop", textio.Excerpt(name))
		}
	}
}
