package server

import (
	"context"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/textproto"

	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

// writePicksForm writes every file of one plan. Separate requests could each end with another plan.
func writePicksForm(
	ctx context.Context, form *multipart.Writer, plan *picking.Plan, cellSize float64, warnings []string,
) error {
	const mostTripsListed = 200
	for _, file := range []struct {
		field, name, contentType string
		write                    func(io.Writer) error
	}{
		{"summary", "picks.txt", "text/plain; charset=utf-8", func(w io.Writer) error {
			return plan.WriteSummary(w, cellSize, mostTripsListed)
		}},
		{"warnings", "warnings.json", jsonType, func(w io.Writer) error {
			return json.NewEncoder(w).Encode(append([]string{}, warnings...))
		}},
		{"json", "picks.json", jsonType, func(w io.Writer) error { return plan.WriteJSON(w, cellSize) }},
		{"csv", "picks.csv", csvType, func(w io.Writer) error { return plan.WriteSpreadsheetCSV(w, false) }},
		{"xlsx", "picks.xlsx", workbook.ContentType, plan.WriteXLSX},
		{"html", "picks.html", htmlType, func(w io.Writer) error { return plan.WriteHTML(ctx, w, 0) }},
		{"heat", "heat.svg", "image/svg+xml", func(w io.Writer) error {
			return plan.WriteHeat(ctx, w, cellSize, render.HeatSVG)
		}},
	} {
		part, err := form.CreatePart(textproto.MIMEHeader{
			"Content-Disposition": {multipart.FileContentDisposition(file.field, file.name)}, "Content-Type": {file.contentType},
		})
		if err == nil {
			err = file.write(part)
		}
		if err != nil {
			return err
		}
	}
	return form.Close()
}
