package server

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/jsonapi"
	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/floorplan"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
	"github.com/gridtour/gridtour/mapfile"
)

func picksParameters() []string { return []string{"format", "time_limit", "gap", "seed", "threads"} }

func picksTypes() map[string]string {
	return map[string]string{
		"json": jsonType, "csv": csvType, "excel-csv": csvType, "xlsx": workbook.ContentType, "html": htmlType,
	}
}

func (s *Server) picks(x *exchange) error {
	query, err := x.query(picksParameters()...)
	if err != nil {
		return err
	}
	return s.sendFile(x, query, picksTypes(), func(ctx context.Context, options gridtour.Options, w io.Writer) error {
		request, err := s.readPicks(x)
		if err != nil {
			return err
		}
		request.Options = options
		plan, err := picking.Solve(ctx, request)
		if none, ok := errors.AsType[*picking.NoRouteError](err); ok {
			return &noResult{gridtour.Infeasible, none.Cause}
		} else if err != nil {
			return err
		}
		x.warn(append(plan.Doubts(), plan.Cautions()...)...)
		switch query.Get("format") {
		case "csv":
			return plan.WriteCSV(w)
		case "excel-csv":
			return plan.WriteSpreadsheetCSV(w, true)
		case "xlsx":
			return plan.WriteXLSX(w)
		case "html":
			return plan.WriteHTML(ctx, w, 0)
		}
		return plan.WriteJSON(w, request.CellSize)
	})
}

// readPicks does all that comes before the search.
func (s *Server) readPicks(x *exchange) (picking.Request, error) {
	b, err := parsePicks(x.r.Header.Get("Content-Type"), x.body)
	if err != nil {
		return picking.Request{}, err
	}
	m, err := s.picksMap(b)
	if err != nil {
		return picking.Request{}, err
	}
	var tables picking.Tables
	if m == nil {
		tables, err = b.sources.Read("", nil)
	} else {
		tables, err = b.sources.Read("map", m.Floor, m.Floor.Sheet)
	}
	if err != nil {
		return picking.Request{}, err
	} else if lines := tables.Orders.Lines(); lines > s.limits.Stops {
		return picking.Request{}, refuse(http.StatusRequestEntityTooLarge,
			"orders: %d lines are too many: the limit is %d (--max-stops)", lines, s.limits.Stops)
	}
	if m == nil {
		if m, err = s.drawFloor(x, b, tables); err != nil {
			return picking.Request{}, err
		}
	}
	// From here on the map is known, wherever it came from.
	service, request := s.service, b.request
	service.FindMap = func(string, mapfile.Options) (*jsonapi.Map, error) { return m, nil }
	b.spec.MapName, b.spec.Given = "map", b.spec.Given&^problemspec.Rows|problemspec.Map
	if _, request.Floor, err = service.Problem(s.newRequest(x), b.spec); err != nil {
		return request, err
	}
	if _, inMetres := request.Floor.Grid.Frame(); inMetres && request.CellSize > 0 {
		return request, refuse(http.StatusBadRequest, "cell_size: this map is in metres already")
	}
	request.Bins, request.Orders, x.stops = tables.Bins, tables.Orders, tables.Orders.Lines()
	warnings, err := tables.PlaceOn(request.Floor.Grid)
	x.warn(warnings...)
	return request, err
}

// picksMap is nil if the request has no map.
func (s *Server) picksMap(b *picksBody) (*jsonapi.Map, error) {
	switch named := b.spec.Has(problemspec.Map | problemspec.Rows); {
	case named && b.floor.Name != "":
		return nil, refuse(http.StatusBadRequest, "map: give a file, a loaded map's name or rows, and not two of them")
	case named:
		spec := b.spec
		return s.service.Resolve(&spec)
	case b.floor.Name == "":
		return nil, nil
	}
	options := b.spec.MapOptions()
	options.MaxCells, options.Sheets, options.Labels = s.limits.Cells, b.sources.Sheets, true
	floor, err := mapfile.Parse(b.floor.Name, b.floor.Data, options)
	if err != nil {
		return nil, err
	}
	return jsonapi.NewMap("", floor, nil), nil
}

// drawFloor tells in warnings of what it assumed.
func (s *Server) drawFloor(x *exchange, b *picksBody, tables picking.Tables) (*jsonapi.Map, error) {
	options := floorplan.Options{End: b.request.Settings.End, MaxCells: s.limits.Cells}
	if b.spec.Has(problemspec.Start) {
		options.Start = &b.spec.Start
	}
	plan, err := tables.Draw(options)
	if err != nil {
		return nil, err
	}
	x.warn("there is no map, so the floor is drawn from the bins")
	x.warn(append(plan.Assumed, plan.Doubts...)...)
	floor, err := plan.Map()
	if err != nil {
		return nil, err
	}
	return jsonapi.NewMap("", floor, nil), nil
}
