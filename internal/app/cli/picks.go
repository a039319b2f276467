package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/floorplan"
	"github.com/gridtour/gridtour/internal/format/routefile"
)

// picksFlags are those that only picks has.
type picksFlags struct {
	bins, orders, heat string
	sources            picking.Sources
	cart, trip         int
	cellSize           float64
	settings           picking.Settings
}

func (c *console) picksCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "picks [MAP] --bins FILE --orders FILE",
		Short: "Group warehouse orders into carts, and put each cart's picks in walking order",
		Long: `Group orders into carts so that the walking is short, and find the shortest trip
from the start for each cart. A bin is picked from its cell or a free one beside
it, unless it names a side.

The bins file has the columns bin, x and y. The orders file has a line for each
thing to pick, with its order and its bin; other columns are kept in the output.
--bins can be left out if the map names the bins, or the orders have positions.
With no MAP, the floor is drawn from the bins, as the command layout draws it.

The time limit and Ctrl-C both end the search with the best plan so far.`,
		Example: `  gridtour picks --bins bins.xlsx --orders orders.xlsx --cart 8 -o picks.html -o picks.xlsx
  gridtour picks floor.txt --bins bins.csv --orders orders.csv --cart 8 --wave-column date --cell-size 1.2
  gridtour picks floor.xlsx --orders orders.csv --cart-limit kg=80 --trip 3 -o trip.png --heat heat.png`,
		Args: func(command *cobra.Command, args []string) error {
			return arguments([]string{"MAP"}[:min(1, len(args))]...)(command, args)
		},
	}
	own := addPicksFlags(command)
	flags := addMapFlags(command)
	flags.moreTables, flags.spec.Labels = true, true
	flags.addStartFlags()
	options := addSearchFlags(command, "the whole run")
	outputs := addOutputFlags(command,
		format{"text", []string{".txt"}}, format{"json", []string{".json"}}, format{"csv", []string{".csv"}},
		format{"excel-csv", []string{".csv"}}, format{"xlsx", []string{".xlsx"}}, format{"html", []string{".html", ".htm"}},
		format{"svg", []string{".svg"}}, format{"png", []string{".png"}})
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := own.check(command, inputPath(args)); err != nil {
			return err
		}
		in, tables, err := c.loadWarehouse(inputPath(args), flags, own)
		if err != nil {
			return err
		}
		if err := checkOptions(*options); err != nil {
			return in.blame(err)
		}
		planned, err := own.planOutputs(outputs, append(in.files, own.bins, own.orders))
		if err != nil {
			return err
		}
		request, err := c.placePicks(in, tables, own)
		if err != nil {
			return err
		}
		request.Options = *options
		plan, err := c.planPicks(command.Context(), request)
		if err != nil {
			return c.writeNoPlan(in.blame(own.blame(err)), planned)
		}
		return c.writePicks(command.Context(), plan, own, planned)
	}
	return command
}

func addPicksFlags(command *cobra.Command) *picksFlags {
	own, flags := &picksFlags{}, command.Flags()
	addBinFlags(command, &own.bins, &own.sources)
	flags.StringVar(&own.orders, "orders", "", "read the order lines from `FILE`, or - for standard input")
	flags.StringVar(&own.sources.Columns.Order, "order-column", "",
		"the `HEADING` of the orders file's order numbers, if it is not a usual one")
	flags.StringVar(&own.sources.Columns.Bin, "bin-column", "",
		"the `HEADING` of the orders file's bins, if it is not a usual one")
	flags.Var(parsed{"string", func(heading string) error {
		own.sources.Columns.Waves = append(own.sources.Columns.Waves, heading)
		return nil
	}}, "wave-column", "let orders share a cart only if they agree under this `HEADING`; repeat for more")
	own.addCartFlags(command)
	flags.Float64Var(&own.cellSize, "cell-size", 0,
		"give the text and the captions in metres, for cells with a side of `METRES`")
	flags.IntVar(&own.trip, "trip", 0, "show trip `N` in pictures, text and sheets; without it a picture is the heat map")
	flags.StringVar(&own.heat, "heat", "", "draw the heat map of all the walking in `FILE`, an .svg or a .png")
	return own
}

func (f *picksFlags) check(command *cobra.Command, floor string) error {
	switch given := command.Flags().Changed; {
	case f.orders == "":
		return exitWith(exitBadInput, "--orders is missing: give a table of order lines")
	case len(slices.DeleteFunc([]string{floor, f.bins, f.orders}, func(path string) bool { return path != "-" })) > 1:
		return exitWith(exitBadInput, "only one of MAP, --bins and --orders can be standard input")
	case given("cart") && f.cart < 1:
		return exitWith(exitBadInput, "--cart: %d is not 1 or more", f.cart)
	case given("trip") && f.trip < 1:
		return exitWith(exitBadInput, "--trip: trips are numbered from 1")
	case given("cell-size") && (!(f.cellSize > 0) || math.IsInf(f.cellSize, 1)):
		return exitWith(exitBadInput, "--cell-size: %v is not a length above 0", f.cellSize)
	}
	return f.blame(f.settings.Check())
}

// loadWarehouse reads the map and the tables or, with no map, draws one from the tables.
func (c *console) loadWarehouse(
	path string, flags *problemFlags, own *picksFlags,
) (in *input, tables picking.Tables, err error) {
	given, sources := flags.command.Flags().Changed, own.sources
	sources.Sheets = flags.spec.Sheets
	if sources.Bins, err = c.readTable(own.bins); err != nil {
		return nil, tables, err
	} else if sources.Orders, err = c.readTable(own.orders); err != nil {
		return nil, tables, err
	}
	if path != "" || given("map") || given("rows") {
		if in, err = c.load(path, flags); err != nil {
			return nil, tables, err
		}
		tables, err = sources.Read(cmp.Or(in.Spec.MapName, in.Name), in.Floor, in.sheets()...)
		return in, tables, err
	}
	if own.cellSize > 0 {
		return nil, tables, exitWith(exitBadInput,
			"--cell-size: with no MAP, positions are metres; for the metres in one of their units, give --unit")
	}
	if tables, err = sources.Read("", nil); err != nil {
		return nil, tables, err
	}
	options := floorplan.Options{End: own.settings.End}
	if given("start") {
		options.Start = &flags.spec.Start
	}
	plan, err := tables.Draw(options)
	if err != nil {
		return nil, tables, blameFlag(err)
	}
	c.tell("note: there is no MAP, so the floor is drawn from the bins; "+
		"to see it or to change it, run gridtour layout\n  %s", strings.Join(plan.Assumed, "\n  "))
	c.warnOf(plan.Doubts)
	flags.drawn = plan.Text()
	in, err = c.load("", flags)
	return in, tables, err
}

func (c *console) placePicks(in *input, tables picking.Tables, own *picksFlags) (request picking.Request, err error) {
	if request.Floor, err = in.problem(); err != nil {
		return request, err
	}
	if _, placed := request.Floor.Grid.Frame(); placed && own.cellSize > 0 {
		return request, exitWith(exitBadInput, "--cell-size: this map is in metres already")
	}
	if len(request.Floor.Stops) > 0 || request.Floor.End != nil && own.settings.End == nil {
		c.tell("warning: %s: its stops and its end are ignored; every trip goes to its orders' bins, "+
			"and then to --end or back to the start", in.Name)
	}
	request.Bins, request.Orders = tables.Bins, tables.Orders
	request.Cart, request.Settings, request.CellSize = own.cart, own.settings, own.cellSize
	warnings, err := tables.PlaceOn(request.Floor.Grid)
	c.warnOf(warnings)
	return request, err
}

func (c *console) planPicks(ctx context.Context, request picking.Request) (*picking.Plan, error) {
	ctx, stop := interruptible(ctx)
	defer stop()
	var latest atomic.Pointer[picking.Progress]
	request.Progress = func(p picking.Progress) { latest.Store(&p) }
	finish := c.showProgress(func() string {
		p := latest.Load()
		switch {
		case p == nil:
			return "finding distances"
		case p.Trips == 0:
			return fmt.Sprintf("grouping orders  cost %s  (Ctrl-C keeps the best plan)",
				routefile.Length(request.Floor.Grid, p.Cost))
		}
		return fmt.Sprintf("proving routes  %d of %d  (Ctrl-C keeps the best plan)", p.Routed, p.Trips)
	})
	plan, err := picking.Solve(ctx, request)
	finish()
	return plan, err
}
