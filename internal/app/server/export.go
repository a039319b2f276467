package server

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/format/pose"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// exportFormat is one of the files that the solve command writes.
type exportFormat struct {
	contentType string
	write       func(io.Writer, render.Scene) error
}

func exportFormats() map[string]exportFormat {
	return map[string]exportFormat{
		"svg": {"image/svg+xml", render.SVG},
		"png": {"image/png", render.PNG},
		"csv": {csvType, func(w io.Writer, s render.Scene) error {
			return routefile.CSV(w, s.Problem, s.Result, nil)
		}},

		"nav2-waypoints": nav2Format(routefile.Nav2Waypoints),
		"nav2-goal":      nav2Format(routefile.Nav2Goal),
		"nav2-path":      nav2Format(routefile.Nav2Path),

		routefile.ValetudoFormat: {"application/jsonl", func(w io.Writer, s render.Scene) error {
			return routefile.ValetudoGoals(w, s.Problem, s.Result)
		}},
	}
}

func nav2Format(write func(io.Writer, gridtour.Problem, gridtour.Result, []pose.Orientation) error) exportFormat {
	return exportFormat{
		"application/yaml", func(w io.Writer, s render.Scene) error { return write(w, s.Problem, s.Result, nil) },
	}
}

// export writes a route that the client already has, so that the file shows that route and not another as good.
func (s *Server) export(x *exchange) error {
	query, err := x.query("format", "vehicle")
	if err != nil {
		return err
	}
	format, known := exportFormats()[query.Get("format")]
	if !known {
		names := strings.Join(slices.Sorted(maps.Keys(exportFormats())), ", ")
		return refuse(http.StatusBadRequest, "format: %s is not one of %s", textio.Excerpt(query.Get("format")), names)
	}
	file, err := withSlot(x.r.Context(), s.limiter, func(int) ([][]byte, error) {
		scene, err := s.sceneOf(x)
		if err != nil {
			return nil, err
		}
		if query.Has("vehicle") {
			if scene, err = forVehicle(scene, query.Get("format"), query.Get("vehicle")); err != nil {
				return nil, err
			}
		}
		file := replyBuffer{reservation: reservation{share: &x.reply}}
		buffered := bufio.NewWriterSize(&file, 64<<10)
		written := format.write(buffered, scene)
		err = cmp.Or(buffered.Flush(), written)
		return file.pieces, err
	})
	if err == nil {
		x.send(http.StatusOK, format.contentType, file...)
	}
	return err
}

// forVehicle keeps one robot's part of a scene.
func forVehicle(s render.Scene, format, name string) (render.Scene, error) {
	vehicles := fleetview.Vehicles(&s.Problem)
	index := slices.IndexFunc(vehicles, func(v fleetview.Vehicle) bool { return v.Name == name })
	if !routefile.ForOneRobot(format) {
		return s, refuse(http.StatusBadRequest, "vehicle: only a robot's file is for one vehicle; %s shows them all", format)
	} else if index < 0 {
		return s, refuse(http.StatusBadRequest, "vehicle: none is named %s", textio.Excerpt(name))
	}
	s.Problem, s.Result = fleetview.Alone(s.Problem, s.Result, index, vehicles[index])
	return s, nil
}

// sceneOf refuses a result that is not a legal route for its problem: a robot may be sent along it.
func (s *Server) sceneOf(x *exchange) (scene render.Scene, err error) {
	spec, resultText, err := parseExport(x.body)
	if err != nil {
		return scene, err
	}
	_, problem, err := s.service.Problem(s.newRequest(x), spec)
	if err != nil {
		return scene, err
	}
	result, err := routefile.ParseResultToShow("result", resultText, problem.Grid)
	if err != nil {
		return scene, err
	} else if !result.HasRoute() {
		return scene, refuse(http.StatusBadRequest, "result: it has no route to export")
	}
	err = gridtour.Check(problem, result)
	if fault, ok := errors.AsType[*gridtour.FaultError](err); ok {
		return scene, refuse(http.StatusBadRequest, "result: %v", fault)
	}
	return render.Scene{Problem: problem, Result: result, Clock: spec.Clock}, err
}

func parseExport(body []byte) (spec problemspec.Spec, resultText []byte, err error) {
	text, err := textio.Decode(requestName, body)
	if err != nil {
		return spec, nil, err
	}
	r := jsondoc.New(requestName, 1, text)
	r.Object(func(key []byte) {
		switch string(key) {
		case "problem":
			r.Object(func(key []byte) { spec.ReadField(r, key) })
		case "result":
			resultText = r.Raw()
		default:
			r.Fail("unknown field; the fields are problem and result")
		}
	})
	if spec.Given == 0 || resultText == nil {
		r.Fail("give both problem and result")
	}
	return spec, resultText, r.Err()
}
