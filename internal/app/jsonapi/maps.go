package jsonapi

import (
	"sync"
	"weak"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/base/lru"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/mapfile"
)

// Map is a map with what its requests share.
type Map struct {
	// Name is empty for a map that requests cannot name.
	Name    string
	Floor   *mapfile.Map
	planner func() *gridtour.Planner
	// maskWarnings saves a pass over the cells for each request.
	maskWarnings *lru.Cache[maskUse, func() []string]
}

type maskUse struct {
	kind int
	name string
	// content tells a mask from the one that had its name before, and keeps neither alive.
	content weak.Pointer[mapfile.Map]
}

// NewMap returns a map whose searches each call planner or, if that is nil, share one of the map's own.
func NewMap(name string, floor *mapfile.Map, planner func() *gridtour.Planner) *Map {
	const mostMasks = 8
	if planner == nil {
		own := gridtour.NewPlanner(floor.Grid)
		planner = func() *gridtour.Planner { return own }
	}
	return &Map{Name: name, Floor: floor, planner: planner, maskWarnings: lru.New[maskUse, func() []string](mostMasks)}
}

// Planner is the one to use for a search.
func (m *Map) Planner() *gridtour.Planner { return m.planner() }

func (m *Map) warningsOf(kind int, mask problemspec.Mask) []string {
	if mask.Map == nil {
		return nil
	}
	return m.maskWarnings.Get(maskUse{kind, mask.Name, weak.Make(mask.Map)}, func() func() []string {
		return sync.OnceValue(func() []string { return problemspec.MaskKinds[kind].Warnings(mask, m.Floor.Grid) })
	})()
}

// Problem does all that comes before a search: it resolves names, warns, lays
// the spec over the defaults and what the map draws, and calls the request's Admit.
func (s *Service) Problem(request Request, spec problemspec.Spec) (*Map, gridtour.Problem, error) {
	if s.Floor != nil {
		request.warn(request.Name+": ", spec.Warnings(s.Floor.Floor))
	}
	m, err := s.Resolve(&spec)
	if err != nil {
		return nil, gridtour.Problem{}, err
	}
	if s.Floor == nil {
		request.warn("", m.Floor.Warnings)
		request.warn("", spec.Warnings(m.Floor))
	}
	for kind, mask := range spec.Masks {
		request.warn("", m.warningsOf(kind, mask))
	}
	whole := spec.Over(s.Defaults)
	problem, err := whole.On(m.Floor)
	if err == nil && request.Admit != nil {
		err = request.Admit(m, problem)
	}
	return m, problem, err
}

func (r *Request) warn(prefix string, warnings []string) {
	if r.Warn == nil {
		return
	}
	for _, warning := range warnings {
		r.Warn(prefix + warning)
	}
}

// Resolve loads a spec's masks, places its positions on any floors, and returns its map.
func (s *Service) Resolve(spec *problemspec.Spec) (*Map, error) {
	if err := spec.LoadMasks(s.findMask); err != nil {
		return nil, err
	}
	options := spec.MapOptions()
	options.MaxCells = s.MaxCells
	if spec.Has(problemspec.Floors) {
		building, err := spec.LoadFloors(options, func(field problemspec.Field, name string) (*mapfile.Map, error) {
			if field != problemspec.Map {
				mask, err := s.findMask(field, name)
				return mask.Map, err
			}
			m, err := s.findMap(&problemspec.Spec{MapName: name}, options)
			if err != nil {
				return nil, err
			}
			return m.Floor, nil
		})
		if err != nil {
			return nil, err
		}
		return NewMap("", building, nil), nil
	}
	m, err := s.findMap(spec, options)
	if err != nil {
		return nil, err
	}
	return m, spec.Place(m.Floor.Grid)
}

// Pin makes a map the one that a spec has, wherever it came from. Call it on a copy of a shared service.
func (s *Service) Pin(m *Map, spec *problemspec.Spec) {
	s.FindMap = func(string, mapfile.Options) (*Map, error) { return m, nil }
	spec.MapName, spec.Given = "map", spec.Given&^problemspec.Rows|problemspec.Map
}

func (s *Service) findMap(spec *problemspec.Spec, options mapfile.Options) (*Map, error) {
	switch {
	case s.Floor != nil:
		return s.Floor, nil
	case spec.Has(problemspec.Rows):
		floor, err := mapfile.FromRows(spec.Rows, options)
		if err != nil {
			return nil, err
		}
		return NewMap("", floor, nil), nil
	case spec.MapName == "":
		return nil, &gridtour.InputError{
			Field: "map", Cause: "the problem has no map; give a loaded map's name as map, or a text map as rows",
		}
	case s.FindMap == nil:
		return nil, nothingLoaded(problemspec.Map)
	}
	return s.FindMap(spec.MapName, options)
}

func (s *Service) findMask(field problemspec.Field, name string) (problemspec.Mask, error) {
	if s.FindMask == nil {
		return problemspec.Mask{}, nothingLoaded(field)
	}
	return s.FindMask(field, name)
}

func nothingLoaded(field problemspec.Field) error {
	return &gridtour.InputError{Field: field.Name(), Cause: "no maps are loaded, so none can be named"}
}
