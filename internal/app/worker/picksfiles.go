package worker

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

func extensionOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

func (c *call) admitPicksFiles() error {
	for _, name := range c.Outputs {
		if !slices.Contains([]string{".html", ".xlsx", ".csv", ".svg", ".png"}, extensionOf(name)) {
			return textio.Errorf(name, 0, "an output's name must end in .html for pick sheets, .xlsx or .csv for a "+
				"pick list, or .svg or .png for the heat map")
		} else if err := c.admitOutput("output", name); err != nil {
			return err
		}
	}
	return nil
}

// writePicksFiles writes them even for a search that was stopped, since its plan is returned too.
func (c *call) writePicksFiles(ctx context.Context, plan *picking.Plan, cellSize float64) error {
	ctx = context.WithoutCancel(ctx)
	for _, name := range c.Outputs {
		fill := func(w io.Writer) error { return writePicksFile(ctx, w, extensionOf(name), plan, cellSize) }
		if err := c.writeOutput("output", name, fill); err != nil {
			return err
		}
	}
	return nil
}

func writePicksFile(ctx context.Context, w io.Writer, extension string, plan *picking.Plan, cellSize float64) error {
	switch extension {
	case ".html":
		return plan.WriteHTML(ctx, w, 0)
	case ".xlsx":
		return plan.WriteXLSX(w)
	case ".csv":
		return plan.WriteSpreadsheetCSV(w, false)
	case ".png":
		return plan.WriteHeat(ctx, w, cellSize, render.HeatPNG)
	}
	return plan.WriteHeat(ctx, w, cellSize, render.HeatSVG)
}
