package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour/internal/format/mapinfo"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/routefile"
)

func (c *console) infoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "info INPUT",
		Short: "Show how a map was read",
		Long: `Show a map's format, size, units, extent, cell counts and connected areas.
Free, occupied and unknown cells are counted as read. Usable cells and areas are
what --radius, --keepout and --unknown leave.`,
		Example: `  gridtour info floor.txt
  gridtour info map.yaml --radius 0.22 --format json`,
		Args: inputArguments("INPUT"),
	}
	flags := addProblemFlags(command)
	outputs := addOutputFlags(command, format{"text", []string{".txt"}}, format{"json", []string{".json"}})
	command.RunE = func(command *cobra.Command, args []string) error {
		in, err := c.load(inputPath(args), flags)
		if err != nil {
			return err
		}
		planned, err := outputs.plan(in.files, "")
		if err != nil {
			return err
		}
		if in.Spec.Has(problemspec.Floors) {
			return exitWith(exitBadInput, "%s: floors: info describes one map; give it a floor's", in.Name)
		}
		if err := in.checkMapRules(); err != nil {
			return err
		}
		info := mapinfo.Describe(in.Floor, in.Spec.Problem)
		info.Warnings = in.Warnings
		return c.write(planned, func(w io.Writer, o output) error {
			if o.format == "json" {
				return json.NewEncoder(w).Encode(info)
			}
			return writeInfo(w, info)
		})
	}
	return command
}

// checkMapRules checks the fields that say where and how one may move, which need no start.
func (in *input) checkMapRules() error {
	if err := in.CheckCosts(); err != nil {
		return err
	}
	return in.blame(in.Spec.CheckGround(in.Floor.Grid))
}

func writeInfo(w io.Writer, info mapinfo.Info) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "format\t%s, %d moves\nsize\t%d x %d cells\nunits\t%s",
		info.Format, info.Moves, info.Width, info.Height, info.Units)
	if info.Origin != nil {
		fmt.Fprintf(table, ", %g a cell; origin %v, yaw %g", info.Resolution, *info.Origin, info.Yaw)
	}
	if info.YDown {
		fmt.Fprint(table, "; y grows downwards")
	}
	low, high := info.Extent[0], info.Extent[1]
	fmt.Fprintf(table, "\nextent\tx %.9g to %.9g, y %.9g to %.9g\n", low.X, high.X, low.Y, high.Y)
	fmt.Fprintf(table, "cells\t%d free, %d occupied, %d unknown\n", info.Free, info.Occupied, info.Unknown)
	for _, symbol := range slices.Sorted(maps.Keys(info.Terrains)) {
		fmt.Fprintf(table, "\t%d of the free are %q\n", info.Terrains[symbol], symbol)
	}
	for _, name := range info.WallLayers {
		fmt.Fprintf(table, "\tthe layer %q is wall\n", name)
	}
	fmt.Fprintf(table, "usable\t%d, in %s; the largest has %d\n",
		info.Usable, routefile.Count(info.Areas, "connected area"), info.LargestArea)
	if info.Start != nil {
		fmt.Fprintf(table, "start\t%v\n", *info.Start)
	}
	if info.End != nil {
		fmt.Fprintf(table, "end\t%v\n", *info.End)
	}
	if info.Stops > 0 {
		fmt.Fprintf(table, "stops\t%d drawn\n", info.Stops)
	}
	for _, place := range info.Places {
		fmt.Fprintf(table, "\t%q at %v\n", place.Name, place.At)
	}
	return table.Flush()
}
