package cli

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/floorplan"
	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

type layoutFlags struct {
	bins, savedBins string
	sources         picking.Sources
	racks           floorplan.Racks
	options         floorplan.Options
}

// The formats of --save-bins.
const binsCSV, binsXLSX = "bins .csv", "bins .xlsx"

func (c *console) layoutCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "layout {--bins FILE | --aisles N --bays N}",
		Short: "Draw a warehouse's floor plan from its bins' positions, or from a count of aisles",
		Long: `Draw a floor plan in metres that can be edited and then given to picks, and say
what was assumed. An .xlsx or .csv plan has the bins' names in its cells, so that
picks needs no --bins. A .txt plan has only the floor. An .svg or a .png is a
preview.`,
		Example: `  gridtour layout --bins bins.xlsx -o floor.xlsx -o floor.png
  gridtour layout --aisles 8 --bays 20 --cross-aisles 1 --one-way -o floor.xlsx --save-bins bins.csv`,
		Args: cobra.MaximumNArgs(1),
	}
	own := addLayoutFlags(command)
	outputs := addOutputFlags(command, format{"text", []string{".txt"}}, format{"csv", []string{".csv"}},
		format{"xlsx", []string{".xlsx"}}, format{"svg", []string{".svg"}}, format{"png", []string{".png"}})
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) > 0 && own.bins != "" {
			return exitWith(exitBadInput, "unexpected argument %q beside --bins; name a file to write with -o", args[0])
		} else if len(args) > 0 {
			own.bins = args[0]
		}
		if err := own.check(command); err != nil {
			return err
		}
		planned, err := own.planOutputs(outputs)
		if err != nil {
			return err
		}
		plan, err := c.drawLayout(own)
		if err != nil {
			return blameFlag(err)
		}
		c.tell("note: the floor is drawn as follows\n  %s", strings.Join(plan.Assumed, "\n  "))
		c.warnOf(plan.Doubts)
		return c.write(planned, func(w io.Writer, o output) error { return c.writeLayout(w, o, plan) })
	}
	return command
}

func addLayoutFlags(command *cobra.Command) *layoutFlags {
	own, flags := new(layoutFlags), command.Flags()
	flags.SortFlags = false
	addBinFlags(command, &own.bins, &own.sources)
	addSheetFlag(command, &own.sources.Sheets)
	o, r := &own.options, &own.racks
	flags.StringVar(&o.Along, "aisles-along", "", "the axis, `x|y`, that the aisles follow (default: told from the bins)")
	flags.Float64Var(&o.MinAisle, "min-aisle", 0,
		"rows of bins at least so many `METRES` apart have an aisle between them; nearer ones stand back to back")
	flags.Float64Var(&o.MinCrossAisle, "min-cross-aisle", 0,
		"a gap of at least so many `METRES` between bins, in all rows, is a cross aisle")
	flags.IntVar(&r.Aisles, "aisles", 0, "with no bins, draw `N` aisles with a rack on both sides")
	flags.IntVar(&r.Bays, "bays", 0, "give each of those racks `N` bays")
	flags.IntVar(&r.CrossAisles, "cross-aisles", 0, "cut them by `N` cross aisles, besides those at the ends")
	flags.Float64Var(&r.AisleWidth, "aisle-width", 3, "the `METRES` between two racks")
	flags.Float64Var(&r.BayWidth, "bay-width", 1, "the `METRES` of a bay along its aisle")
	flags.Float64Var(&r.RackDepth, "rack-depth", 1, "the `METRES` from a rack's face to its back")
	flags.BoolVar(&o.OneWay, "one-way", false, "make the aisles one-way, up and down by turns")
	flags.Float64Var(&o.CellSize, "cell-size", 0,
		"draw cells with a side of `METRES` (default: a third of an aisle or less)")
	flags.Var(optionalPoint(&o.Start), "start", "where trips start, in metres (default: the bottom left corner)")
	flags.Var(optionalPoint(&o.End), "end", "make the floor reach to where trips end, in metres")
	flags.StringVar(&own.savedBins, "save-bins", "", "write a table of the bins to `FILE`, a .csv or an .xlsx")
	completeFrom(command, "aisles-along", "x", "y")
	return own
}

func optionalPoint(at **grid.Point) parsed {
	return parsed{"X,Y", func(text string) (err error) {
		*at = new(grid.Point)
		**at, err = parsePoint(text)
		return err
	}}
}

func (f *layoutFlags) check(command *cobra.Command) error {
	given := command.Flags().Changed
	ofCounts := []string{"aisles", "bays", "cross-aisles", "aisle-width", "bay-width", "rack-depth"}
	ofBins := []string{"aisles-along", "min-aisle", "min-cross-aisle", "sheet", "only", "unit", "side-column",
		"name-column", "x-column", "y-column", "position-column"}
	switch counts, bins := slices.IndexFunc(ofCounts, given), slices.IndexFunc(ofBins, given); {
	case f.bins != "" && counts >= 0:
		return exitWith(exitBadInput, "--%s is for a floor with no --bins; to steer one that is drawn from bins, "+
			"give --aisles-along, --min-aisle or --min-cross-aisle", ofCounts[counts])
	case f.bins == "" && (!given("aisles") || !given("bays")):
		return exitWith(exitBadInput, "give --bins, a table with the columns bin, x and y; or else --aisles and --bays")
	case f.bins == "" && bins >= 0:
		return exitWith(exitBadInput, "--%s is for a floor that is drawn from --bins", ofBins[bins])
	}
	return nil
}

func (f *layoutFlags) planOutputs(flags *outputFlags) ([]output, error) {
	outputs, err := flags.plan([]string{f.bins}, "")
	if err != nil || f.savedBins == "" {
		return outputs, err
	}
	bins := output{path: f.savedBins, format: "bins " + strings.ToLower(filepath.Ext(f.savedBins))}
	if bins.format != binsCSV && bins.format != binsXLSX {
		return nil, exitWith(exitBadInput, "--save-bins %s: the name must end in .csv or .xlsx", f.savedBins)
	} else if slices.ContainsFunc(outputs, func(o output) bool { return o.path == f.savedBins }) {
		return nil, exitWith(exitBadInput, "--save-bins %s: -o names that file too", f.savedBins)
	}
	return append(outputs, bins), checkDestination("--save-bins", f.savedBins, []string{f.bins})
}

func (c *console) drawLayout(own *layoutFlags) (plan *floorplan.Plan, err error) {
	if own.bins == "" {
		return own.racks.Draw(own.options)
	}
	if own.sources.Bins, err = c.readTable(own.bins); err != nil {
		return nil, err
	}
	tables, err := own.sources.Read("", nil)
	if err != nil {
		return nil, err
	}
	c.warnOf(tables.Bins.Warnings)
	return tables.Draw(own.options)
}

func (c *console) writeLayout(w io.Writer, o output, plan *floorplan.Plan) error {
	unnamed := slices.IndexFunc(plan.Bins, func(b floorplan.Bin) bool { return !floorplan.CanLabel(b.Name) })
	if unnamed >= 0 && (o.format == "csv" || o.format == "xlsx") {
		c.tell("warning: a cell cannot hold a name such as %s, so give picks the --bins too",
			textio.Excerpt(plan.Bins[unnamed].Name))
	}
	switch o.format {
	case "text":
		_, err := w.Write(plan.Text())
		return err
	case "csv":
		return plan.WriteCSV(w)
	case "xlsx":
		return plan.WriteXLSX(w)
	case binsCSV, binsXLSX:
		return plan.WriteBins(w, o.format == binsXLSX)
	}
	scene, err := plan.Scene()
	if err != nil {
		return err
	} else if o.format == "svg" {
		return render.SVG(w, scene)
	}
	return render.PNG(w, scene)
}

// blameFlag names the flag behind a fault in drawing a floor.
func blameFlag(err error) error {
	if bad, ok := errors.AsType[*gridtour.InputError](err); ok {
		return exitWith(exitBadInput, "--%s: %s", flagOf(bad.Field), bad.Cause)
	}
	return err
}
