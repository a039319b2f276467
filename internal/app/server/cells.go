package server

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/cellruns"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/mapfile"
)

// cells replies with a problem's map as its radius, size, mask, blocked cells and rule for unknown cells leave it.
func (s *Server) cells(x *exchange) error {
	if _, err := x.query(); err != nil {
		return err
	}
	var floor *mapfile.Map
	layers, err := withSlot(x.r.Context(), s.limiter, func(int) (*clearance.Layers, error) {
		spec, err := problemspec.Parse(requestName, x.body)
		if err != nil {
			return nil, err
		}
		m, err := s.service.Resolve(&spec)
		if err != nil {
			return nil, err
		}
		floor, x.mapName = m.Floor, m.Name
		if err := s.checkStops(len(floor.Stops)); err != nil {
			return nil, err
		}
		if err := spec.CheckGround(floor.Grid); err != nil {
			return nil, err
		}
		if err := x.reply.take(cellsBytes(floor)); err != nil {
			return nil, err
		}
		return site.New(floor.Grid, problemspec.Ground(&spec.Problem)).Layers(), nil
	})
	if err != nil {
		return err
	}
	x.begin(http.StatusOK, jsonType)
	if writeCells(bufio.NewWriterSize(x, cellsBuffer), layers, floor) != nil {
		x.status = statusClientLeft
	}
	return nil
}

const cellsBuffer = 64 << 10

// cellsBytes is about what a reply of cells keeps alive: the map, which the store may drop meanwhile, two more bits
// for each cell, and the text of the drawn stops.
func cellsBytes(floor *mapfile.Map) int {
	const perStop = 128
	return cellsBuffer + floorBytes(floor) + floor.Grid.Width()*floor.Grid.Height()/4 + perStop*len(floor.Stops)
}

// cellKind is what a cell holds, and why it cannot be used.
type cellKind struct {
	terrain  grid.Terrain
	obstacle clearance.Obstacle
}

func (k cellKind) MarshalJSON() ([]byte, error) {
	causes := [clearance.Obstacles]string{
		clearance.Wall: "wall", clearance.KeptOut: "keepout", clearance.Unknown: "unknown", clearance.TooNear: "radius",
		clearance.Blocked: "blocked", clearance.TooTight: "size",
	}
	return json.Marshal(struct {
		Terrain   string `json:"terrain"`
		BlockedBy string `json:"blocked_by,omitempty"`
	}{cellruns.Spell(k.terrain), causes[k.obstacle]})
}

// drawing is what a map draws, as a problem's fields.
type drawing struct {
	Start  *grid.Point `json:"start,omitempty"`
	End    *grid.Point `json:"end,omitempty"`
	Stops  []drawnStop `json:"stops,omitempty"`
	Before [][2]string `json:"before,omitempty"`
}

type drawnStop struct {
	Name string     `json:"name"`
	At   grid.Point `json:"at"`
}

func writeCells(w *bufio.Writer, layers *clearance.Layers, floor *mapfile.Map) error {
	drawn := drawing{Start: floor.Start, End: floor.End, Before: floor.Before}
	for _, stop := range floor.Stops {
		drawn.Stops = append(drawn.Stops, drawnStop{stop.Name, stop.At})
	}
	kindAt := func(c grid.Cell) cellKind { return cellKind{layers.Map.At(c), layers.At(c)} }
	if err := cellruns.Write(w, layers.Map, kindAt, map[string]drawing{"drawn": drawn}); err != nil {
		return err
	}
	fmt.Fprintln(w)
	return w.Flush()
}
