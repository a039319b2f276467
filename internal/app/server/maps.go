package server

import (
	"net/http"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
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

// warningHeader carries what the command line writes to standard error, so that a result's bytes are the same in both.
const warningHeader = "Gridtour-Warning"

func (s *Server) findMap(name string, options mapfile.Options) (*jsonapi.Map, error) {
	if options.Keys {
		return nil, refuse(http.StatusBadRequest,
			"keys: a loaded map cannot be read as a puzzle; drop keys, or send a text map's lines as rows")
	} else if options.Walls+options.Free != "" || len(options.WallLayers) > 0 {
		return nil, refuse(http.StatusBadRequest,
			"walls and free go with rows; a loaded map is read already, "+
				"so give them, or wall_layers, to its upload, or as flags of serve")
	}
	if m := s.store.find(name); m != nil {
		return m.served, nil
	}
	return nil, unknownMap("map", name)
}

func (s *Server) findMask(field problemspec.Field, name string) (problemspec.Mask, error) {
	if m := s.store.find(name); m != nil {
		return problemspec.Mask{Name: name, Map: m.floor}, nil
	}
	return problemspec.Mask{}, unknownMap(field.Name(), name)
}

// newRequest holds an exchange's problem to the limit on stops and, if it passes, sends its warnings as headers.
func (s *Server) newRequest(x *exchange) jsonapi.Request {
	var warnings []string
	return jsonapi.Request{
		Name: requestName,
		Warn: func(warning string) { warnings = append(warnings, warning) },
		Admit: func(m *jsonapi.Map, problem gridtour.Problem) error {
			x.mapName, x.stops = m.Name, len(problem.Stops)
			if err := s.checkStops(x.stops); err != nil {
				return err
			}
			x.warn(warnings...)
			return nil
		},
	}
}

func (s *Server) checkStops(count int) error {
	if count > s.limits.Stops {
		return refuse(http.StatusRequestEntityTooLarge, "stops: %d are too many: the limit is %d (--max-stops)",
			count, s.limits.Stops)
	}
	return nil
}
