package server

import (
	"net/http"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

func (s *Server) listMaps(x *exchange) error {
	return sendJSON(x, http.StatusOK, map[string][]*loadedMap{"maps": s.store.list()})
}

func (s *Server) dropMap(x *exchange) error {
	name := x.r.PathValue("name")
	if s.store.given[name] != nil {
		return refuse(http.StatusBadRequest,
			"name: %s was given when the server started, and only uploaded maps can be deleted", textio.Excerpt(name))
	}
	if !s.store.remove(name) {
		return unknownMap("name", name)
	}
	x.mapName = name
	x.begin(http.StatusNoContent, jsonType)
	return nil
}

func unknownMap(field, name string) error {
	return refuse(http.StatusNotFound,
		"%s: no map is named %s; give a name from GET /v1/maps, never a path, or upload the map", field, textio.Excerpt(name))
}

// requestName stands for the request's body in messages, as a file's name would.
const requestName = "request"

// floorOf finds the maps that a spec names, sets its mask, and returns its map. Inline rows give a map that is
// in no store.
func (s *Server) floorOf(spec *problemspec.Spec) (*loadedMap, error) {
	if spec.MaskName != "" {
		mask := s.store.find(spec.MaskName)
		if mask == nil {
			return nil, unknownMap("keepout", spec.MaskName)
		}
		spec.KeepOut = mask.floor.Grid
	}
	if spec.Has(problemspec.Rows) {
		options := spec.MapOptions()
		options.MaxCells = s.limits.Cells
		floor, err := mapfile.FromRows(spec.Rows, options)
		if err != nil {
			return nil, err
		}
		return &loadedMap{floor: floor, planner: gridtour.NewPlanner(floor.Grid)}, nil
	}
	if spec.MapName == "" {
		return nil, refuse(http.StatusBadRequest,
			"map: the problem has no map; give a loaded map's name as map, or a text map as rows")
	}
	if spec.Walls+spec.Free != "" {
		return nil, refuse(http.StatusBadRequest,
			"walls and free go with rows; a loaded map is read already, "+
				"so give them to its upload, or as flags of serve")
	}
	if m := s.store.find(spec.MapName); m != nil {
		return m, nil
	}
	return nil, unknownMap("map", spec.MapName)
}

// problemOf lays a spec over what its map draws.
func (s *Server) problemOf(x *exchange, spec *problemspec.Spec) (gridtour.Problem, *loadedMap, error) {
	m, err := s.floorOf(spec)
	if err != nil {
		return gridtour.Problem{}, nil, err
	}
	problem, err := spec.On(m.floor)
	x.mapName, x.stops = m.Name, len(problem.Stops)
	if err == nil {
		err = s.checkStops(x.stops)
	}
	if err == nil {
		s.warn(x, spec, m)
	}
	return problem, m, err
}

func (s *Server) checkStops(count int) error {
	if count > s.limits.Stops {
		return refuse(http.StatusRequestEntityTooLarge, "stops: %d are too many: the limit is %d (--max-stops)",
			count, s.limits.Stops)
	}
	return nil
}
