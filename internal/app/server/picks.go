package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"mime/multipart"
	"net/http"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

func picksParameters() []string { return []string{"format", "time_limit", "gap", "seed", "threads"} }

func picksTypes(boundary string) map[string]string {
	return map[string]string{
		"json": jsonType, "csv": csvType, "excel-csv": csvType, "xlsx": workbook.ContentType, "html": htmlType,
		"all": "multipart/form-data; boundary=" + boundary,
	}
}

func (s *Server) picks(x *exchange) error {
	query, err := x.query(picksParameters()...)
	if err != nil {
		return err
	}
	var warnings []string
	warn := func(more ...string) {
		warnings = append(warnings, more...)
		x.warn(more...)
	}
	boundary := rand.Text()
	types := picksTypes(boundary)
	return s.sendFile(x, query, types, func(ctx context.Context, options gridtour.Options, w io.Writer) error {
		request, err := s.readPicks(x, warn)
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
		warn(append(plan.Doubts(), plan.Cautions()...)...)
		switch query.Get("format") {
		case "csv":
			return plan.WriteCSV(w)
		case "excel-csv":
			return plan.WriteSpreadsheetCSV(w, true)
		case "xlsx":
			return plan.WriteXLSX(w)
		case "html":
			return plan.WriteHTML(ctx, w, 0)
		case "all":
			form := multipart.NewWriter(w)
			return cmp.Or(form.SetBoundary(boundary), writePicksForm(ctx, form, plan, request.CellSize, warnings))
		}
		return plan.WriteJSON(w, request.CellSize)
	})
}

// readPicks does all that comes before the search.
func (s *Server) readPicks(x *exchange, warn func(...string)) (picking.Request, error) {
	job, err := parsePicks(x.r.Header.Get("Content-Type"), x.body)
	if err != nil {
		return picking.Request{}, err
	}
	job.AdmitLines = func(lines int) error {
		if lines > s.limits.Stops {
			return refuse(http.StatusRequestEntityTooLarge,
				"orders: %d lines are too many: the limit is %d (--max-stops)", lines, s.limits.Stops)
		}
		return nil
	}
	floor := s.newRequest(x)
	floor.Warn = func(warning string) { warn(warning) }
	request, err := job.Prepare(s.service, floor, warn)
	if err == nil {
		x.stops = request.Orders.Lines()
	}
	return request, err
}
