// Package jsonpicks is the one way from a warehouse's picks in JSON to a [picking.Request]. Like jsonapi, on
// which it finds its map, it opens no file and knows no transport.
package jsonpicks

import (
	"cmp"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/floorplan"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/mapfile"
)

// Job is a request for picks. Set any files that come beside the JSON, call [Job.Parse], and then [Job.Prepare].
type Job struct {
	Spec    problemspec.Spec
	Sources picking.Sources
	// Floor is a map that comes as a file's content.
	Floor picking.File
	// AdmitLines, if not nil, sees the count of order lines before a floor is drawn for them.
	AdmitLines func(int) error
	// request has the cart, the settings and the cell size.
	request picking.Request
}

// Prepare does all that comes before the search. The floor is a problem to the service, under the request.
// warn hears of the tables, and of what was assumed in drawing a floor.
func (j *Job) Prepare(
	service jsonapi.Service, request jsonapi.Request, warn func(...string),
) (picking.Request, error) {
	picks := j.request
	m, err := j.findMap(&service)
	if err != nil {
		return picks, err
	}
	var tables picking.Tables
	if m == nil {
		tables, err = j.Sources.Read("", nil)
	} else {
		tables, err = j.Sources.Read(cmp.Or(j.Spec.MapName, "map"), m.Floor, m.Floor.Sheet)
	}
	if err == nil && j.AdmitLines != nil {
		err = j.AdmitLines(tables.Orders.Lines())
	}
	if err == nil && m == nil {
		m, err = j.drawFloor(tables, service.MaxCells, warn)
	}
	if err != nil {
		return picks, err
	}
	spec := j.Spec
	service.Pin(m, &spec)
	if _, picks.Floor, err = service.Problem(request, spec); err != nil {
		return picks, err
	}
	if _, inMetres := picks.Floor.Grid.Frame(); inMetres && picks.CellSize > 0 {
		return picks, &gridtour.InputError{Field: "cell_size", Cause: "this map is in metres already"}
	}
	picks.Bins, picks.Orders, picks.Options = tables.Bins, tables.Orders, request.Options
	warnings, err := tables.PlaceOn(picks.Floor.Grid)
	warn(warnings...)
	return picks, err
}

// findMap returns nil if the job has no map.
func (j *Job) findMap(service *jsonapi.Service) (*jsonapi.Map, error) {
	switch named := j.Spec.Has(problemspec.Map | problemspec.Rows); {
	case named && j.Floor.Name != "":
		return nil, &gridtour.InputError{Field: "map", Cause: "give a file, a loaded map's name or rows, and not two of them"}
	case named:
		spec := j.Spec
		return service.Resolve(&spec)
	case j.Floor.Name == "":
		return nil, nil
	}
	options := j.Spec.MapOptions()
	options.MaxCells, options.Sheets, options.Labels = service.MaxCells, j.Sources.Sheets, true
	floor, err := mapfile.Parse(j.Floor.Name, j.Floor.Data, options)
	if err != nil {
		return nil, err
	}
	return jsonapi.NewMap("", floor, nil), nil
}

func (j *Job) drawFloor(tables picking.Tables, maxCells int, warn func(...string)) (*jsonapi.Map, error) {
	options := floorplan.Options{End: j.request.Settings.End, MaxCells: maxCells, Spelling: j.Sources.Spelling}
	if j.Spec.Has(problemspec.Start) {
		options.Start = &j.Spec.Start
	}
	plan, err := tables.Draw(options)
	if err != nil {
		return nil, err
	}
	warn("there is no map, so the floor is drawn from the bins")
	warn(append(plan.Assumed, plan.Doubts...)...)
	floor, err := plan.Map()
	if err != nil {
		return nil, err
	}
	return jsonapi.NewMap("", floor, nil), nil
}
