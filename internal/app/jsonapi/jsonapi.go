// Package jsonapi is the one way from a problem in JSON to its result in JSON. It opens no file and knows
// no transport: its caller says what the names of maps and masks stand for.
package jsonapi

import (
	"context"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/resultjson"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

// Service is what requests share. It is safe for concurrent use if its functions are.
// The zero value solves problems that give their map as rows.
type Service struct {
	// Floor, if set, is the map of every request. Requests are then jobs: lines of a file, with
	// no map of their own and an optional id, whose errors and warnings name that file.
	Floor *Map
	// Defaults lie under each request's fields. They name no map, and their masks are loaded.
	Defaults problemspec.Spec
	// FindMap returns the map that a request names, given the request's walls and free.
	FindMap func(name string, options mapfile.Options) (*Map, error)
	// FindMask returns the mask that a field names. Masks share a planner's indexes only if they are one grid.
	FindMask func(field problemspec.Field, name string) (problemspec.Mask, error)
	// MaxCells, if not zero, limits a map that is given as rows.
	MaxCells int
	// NoPath leaves path and waypoints out of the results.
	NoPath bool
}

// Request is what goes with one problem. Its functions may be nil, and an error from one ends the request.
type Request struct {
	// Name and, for a job, Line place the problem's text in messages.
	Name string
	Line int
	// Options steer the search. [ProgressJSON] encodes what their Progress hears.
	Options gridtour.Options
	// Warn hears of each warning before the search.
	Warn func(warning string)
	// Admit sees the problem before the search.
	Admit func(*Map, gridtour.Problem) error
	// Review sees the search's outcome before it is encoded. Its error replaces the search's.
	Review func(gridtour.Result, error) error
}

// Reply is the answer to a request. After an error it has only the ID.
type Reply struct {
	// ID is a job's id as it was written, a JSON string or number, or nil.
	ID     []byte
	JSON   []byte
	Status gridtour.Status
}

// Solve answers a problem in JSON. Having no route is a result, not an error.
func (s *Service) Solve(ctx context.Context, request Request, text []byte) (Reply, error) {
	id, spec, err := s.parse(request, text)
	if err != nil {
		return Reply{ID: id}, err
	}
	reply, err := s.SolveSpec(ctx, request, spec)
	reply.ID = id
	return reply, err
}

func (s *Service) parse(request Request, text []byte) (id []byte, spec problemspec.Spec, err error) {
	if s.Floor != nil {
		return parseJob(request.Name, request.Line, text)
	}
	spec, err = problemspec.Parse(request.Name, text)
	return nil, spec, err
}

// SolveSpec is [Service.Solve] for a problem that has been read from another notation.
func (s *Service) SolveSpec(ctx context.Context, request Request, spec problemspec.Spec) (Reply, error) {
	result, err := s.search(ctx, request, spec)
	if err != nil && s.Floor != nil {
		return Reply{}, textio.Errorf(request.Name, request.Line, "%v", err)
	} else if err != nil {
		return Reply{}, err
	}
	if s.NoPath {
		result.Path, result.Waypoints = nil, nil
		for i := range result.Routes {
			result.Routes[i].Path, result.Routes[i].Waypoints = nil, nil
		}
	}
	text, err := result.MarshalJSON()
	return Reply{JSON: text, Status: result.Status}, err
}

func (s *Service) search(ctx context.Context, request Request, spec problemspec.Spec) (gridtour.Result, error) {
	m, problem, err := s.Problem(request, spec)
	if err != nil {
		return gridtour.Result{}, err
	}
	result, err := m.planner().Solve(ctx, problem, request.Options)
	if request.Review != nil {
		err = request.Review(result, err)
	}
	return result, err
}

// ProgressJSON encodes the state of a search, without its route.
func ProgressJSON(p gridtour.Progress) []byte {
	object := resultjson.NewObject(80)
	object.Number("cost", p.Cost)
	if p.Objective != p.Cost {
		object.Number("objective", p.Objective)
	}
	object.Number("lower_bound", p.LowerBound)
	object.Number("gap", p.Gap)
	return object.Close()
}
