package cli

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

// picksFlags are those that only picks has.
type picksFlags struct {
	bins, orders, heat string
	columns            picking.Columns
	binColumns         picking.BinColumns
	cart, trip         int
	cellSize           float64
	settings           picking.Settings
}

func (c *console) picksCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "picks MAP --bins FILE --orders FILE",
		Short: "Group warehouse orders into carts, and put each cart's picks in walking order",
		Long: `Group whole orders into carts so that the walking is short, and find the shortest
round trip from the start for each cart. A bin is picked from its cell or a free
one beside it.

The bins file has the columns bin, x and y. The orders file has a line for each
thing to pick, with its order and its bin; other columns are kept in the CSV.

The time limit and Ctrl-C both end the search with the best plan so far.`,
		Example: `  gridtour picks floor.txt --bins bins.csv --orders orders.csv -o picks.csv
  gridtour picks floor.txt --bins bins.csv --orders orders.csv --cart 8 --wave-column date --cell-size 1.2
  gridtour picks floor.txt --bins bins.csv --orders orders.csv --cart 8 --trip 3 -o trip.png --heat heat.png`,
		Args: inputArguments("MAP"),
	}
	own := addPicksFlags(command)
	flags := addMapFlags(command)
	flags.moreTables = true
	flags.addStartFlags()
	options := addSearchFlags(command, "the whole run")
	outputs := addOutputFlags(command,
		format{"text", []string{".txt"}}, format{"json", []string{".json"}}, format{"csv", []string{".csv"}},
		format{"svg", []string{".svg"}}, format{"png", []string{".png"}})
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := own.check(command, inputPath(args)); err != nil {
			return err
		}
		in, err := c.load(inputPath(args), flags)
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
		request, err := c.readPicks(in, own)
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
	flags.StringVar(&own.bins, "bins", "", "read the bins from `FILE`: a table with the columns bin, x and y")
	flags.StringVar(&own.orders, "orders", "", "read the order lines from `FILE`, or - for standard input")
	flags.StringVar(&own.columns.Order, "order-column", "",
		"the `HEADING` of the orders file's order numbers, if it is not a usual one")
	flags.StringVar(&own.columns.Bin, "bin-column", "",
		"the `HEADING` of the orders file's bins, if it is not a usual one")
	flags.Var(parsed{"string", func(heading string) error {
		own.columns.Waves = append(own.columns.Waves, heading)
		return nil
	}}, "wave-column", "let orders share a cart only if they agree under this `HEADING`; repeat for more")
	addPlaceColumnFlags(flags, "bins", &own.binColumns.Name, &own.binColumns.Position)
	own.addCartFlags(command)
	flags.Float64Var(&own.cellSize, "cell-size", 0,
		"give the text and the captions in metres, for cells with a side of `METRES`")
	flags.IntVar(&own.trip, "trip", 0, "show trip `N` in pictures and text; without it a picture is the heat map")
	flags.StringVar(&own.heat, "heat", "", "draw the heat map of all the walking in `FILE`, an .svg or a .png")
	return own
}

func (f *picksFlags) check(command *cobra.Command, floor string) error {
	switch given := command.Flags().Changed; {
	case f.bins == "":
		return exitWith(exitBadInput, "--bins is missing: give a table with the columns bin, x and y")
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

func (c *console) readPicks(in *input, own *picksFlags) (request picking.Request, err error) {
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
	own.binColumns.Sheets, own.columns.Sheets = in.Spec.Sheets, in.Spec.Sheets
	name, data, err := c.read(own.bins, textio.ListBytes)
	if err != nil {
		return request, err
	}
	if request.Bins, err = picking.ReadBins(name, data, own.binColumns, request.Floor.Grid); err != nil {
		return request, err
	}
	if name, data, err = c.read(own.orders, textio.ListBytes); err != nil {
		return request, err
	}
	request.Cart, request.Settings, request.CellSize = own.cart, own.settings, own.cellSize
	if request.Orders, err = picking.ReadOrders(name, data, own.columns); err != nil {
		return request, err
	}
	for _, warning := range slices.Concat(request.Bins.Warnings, request.Orders.Warnings) {
		c.tell("warning: %s", warning)
	}
	read := append(in.sheets(), request.Bins.Sheet(), request.Orders.Sheet())
	return request, workbook.CheckRead("--sheet", in.Spec.Sheets, read...)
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
