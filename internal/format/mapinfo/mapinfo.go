// Package mapinfo describes how a map was read.
package mapinfo

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/mapfile"
)

// Info is the output of the info command.
type Info struct {
	Format mapfile.Format `json:"format"`
	Width  int            `json:"width"`
	Height int            `json:"height"`
	// Units is "cells" or "metres". Resolution, Origin and Yaw are set for metres.
	Units      string      `json:"units"`
	Resolution float64     `json:"resolution,omitempty"`
	Origin     *grid.Point `json:"origin,omitempty"`
	Yaw        float64     `json:"yaw,omitempty"`
	// YDown says that y grows downwards on a map in metres.
	YDown bool `json:"y_down,omitempty"`
	// Extent is the least and the greatest position.
	Extent [2]grid.Point `json:"extent"`
	Moves  int           `json:"moves"`
	// Free, Occupied and Unknown count the cells as read.
	Free     int `json:"free"`
	Occupied int `json:"occupied"`
	Unknown  int `json:"unknown"`
	// Terrains counts the free cells of each character other than plain floor.
	Terrains map[string]int `json:"terrains,omitempty"`
	// Usable counts the cells that the radius, the keep-out mask and the rule for unknown cells leave.
	Usable int `json:"usable"`
	// Areas counts the connected areas of usable cells, as if no cell were one-way.
	Areas       int `json:"areas"`
	LargestArea int `json:"largest_area"`
	// Start, End and Stops are what the map draws.
	Start *grid.Point `json:"start,omitempty"`
	End   *grid.Point `json:"end,omitempty"`
	Stops int         `json:"stops"`
	// Places lists the first stops of a map that names its own, and WallLayers is a Tiled map's.
	Places     []Place  `json:"places,omitempty"`
	WallLayers []string `json:"wall_layers,omitempty"`
	Warnings   []string `json:"warnings,omitempty"`
}

// Place is a room or a named point.
type Place struct {
	Name string     `json:"name"`
	At   grid.Point `json:"at"`
}

const mostPlaces = 255

// Describe looks at a map under a problem's rules for moving and standing. The zero problem will do.
func Describe(m *mapfile.Map, p gridtour.Problem) Info {
	g, r := m.Grid, (*raster.Raster)(m.Grid)
	info := Info{
		Format: m.Format, Width: g.Width(), Height: g.Height(), Units: "cells", Moves: m.Moves, Free: r.Open().Count(),
		Start: m.Start, End: m.End, Stops: len(m.Stops), Warnings: m.Warnings, Terrains: map[string]int{},
		WallLayers: m.WallLayers,
	}
	low, high := g.Extent()
	for i, p := range [2]grid.Point{low, high} {
		info.Extent[i] = grid.Point{X: math.Round(p.X*1e9) / 1e9, Y: math.Round(p.Y*1e9) / 1e9}
	}
	if frame, placed := g.Frame(); placed {
		info.Units, info.Resolution, info.Origin, info.Yaw = "metres", frame.Resolution, &frame.Origin, frame.Yaw
		info.YDown = frame.YDown
	}
	if m.Format == mapfile.Tiled || m.Format == mapfile.Valetudo {
		for _, stop := range m.Stops[:min(len(m.Stops), mostPlaces)] {
			info.Places = append(info.Places, Place{stop.Name, stop.At})
		}
	}
	var counts [256]int
	for _, kind := range r.Kinds() {
		counts[kind]++
	}
	for kind, symbol := range r.Symbols() {
		if grid.Terrain(symbol) == grid.Unknown {
			info.Unknown = counts[kind]
		} else if kind > 0 {
			info.Terrains[string(symbol)] = counts[kind]
		}
	}
	info.Occupied = info.Width*info.Height - info.Free - info.Unknown
	if p.Rules.Moves != 0 {
		info.Moves = p.Rules.Moves
	}
	usable := (*raster.Raster)(site.New(g, problemspec.Ground(&p)).Layers().Usable).Open()
	areas := usable.AreaSizes(info.Moves == 8 && p.Rules.Corners == grid.Squeeze)
	info.Usable = usable.Count()
	info.Areas = len(areas)
	info.LargestArea = slices.Max(append(areas, 0))
	return info
}
