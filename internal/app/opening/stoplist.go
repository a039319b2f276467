package opening

import (
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/stopfile"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// StopList is a file of stops. What its times and floors mean depends on the problem that takes it.
type StopList struct {
	file  File
	lines []int
}

// ReadStops fails if a file is no stop list.
func ReadStops(file File) (*StopList, error) {
	s := &StopList{file: file}
	_, err := s.parse(false)
	if err != nil {
		if _, onClock := s.parse(true); onClock == nil {
			return s, nil
		}
	}
	return s, err
}

func (s *StopList) parse(clock bool) (stopfile.List, error) {
	list, err := stopfile.Parse(s.file.Path, s.file.Data, stopfile.Columns{Clock: clock})
	s.lines = list.Lines
	return list, err
}

// lineOf is 0 unless the fault is in one of the list's stops. The list may be nil.
func (s *StopList) lineOf(fault *gridtour.InputError) int {
	if field, index := (*valid.Fault)(fault).Place(); s != nil && field == "stops" && index >= 0 {
		return s.lines[index]
	}
	return 0
}

func review(list stopfile.List, g *grid.Grid) (warnings []string, err error) {
	_, inMetres := g.Frame()
	if g.Floors() == nil {
		warnings = list.OneMapWarnings
	}
	return slices.Concat(warnings, list.Warnings), list.CheckUnits(inMetres)
}

// Stops are a list's, as a problem's field has them.
type Stops struct {
	Stops    []stop   `json:"stops"`
	Warnings []string `json:"warnings,omitempty"`
}

// On reads the list for a problem whose maps a service knows.
func (s *StopList) On(service *jsonapi.Service, problem problemspec.Spec) (*Stops, error) {
	list, err := s.parse(problem.Clock)
	if err != nil {
		return nil, err
	}
	listed := specOf(list)
	spec := listed.Over(problem)
	m, err := service.Resolve(&spec)
	if err != nil {
		return nil, blame(err, s.file.Path, s)
	}
	warnings, err := review(list, m.Floor.Grid)
	if err == nil {
		err = blame(spec.CheckDefaults(m.Floor.Grid), s.file.Path, s)
	}
	return &Stops{notation{m.Floor.Grid, spec.Clock}.stops(spec.Stops), warnings}, err
}
