package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/floorplan"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/space/valid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

const standardInput = "standard input"

// input is a command's INPUT with its flags laid over it, and the files that they name.
type input struct {
	problemspec.Input
	stops listedStops
	// files lists the paths read, so that no output replaces one.
	files []string
}

// read returns a file's content and its name for messages. The path - is standard input.
func (c *console) read(path string, limit int) (name string, data []byte, err error) {
	if path == "-" {
		data, err = textio.ReadAll(standardInput, c.in, limit)
		return standardInput, data, err
	}
	data, err = textio.ReadFile(path, limit)
	return path, data, err
}

// inputArguments is [arguments] for a command whose first one, INPUT, is not needed with --rows or --map.
func inputArguments(names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if given := command.Flags().Changed; len(args) < len(names) && (given("rows") || given("map")) {
			return arguments(names[1:]...)(command, args)
		}
		return arguments(names...)(command, args)
	}
}

// inputPath is empty if INPUT is left out.
func inputPath(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

// load reads a problem, a map or an archive, with the files that it and the flags name, and tells of their warnings.
func (c *console) load(path string, flags *problemFlags) (*input, error) {
	flagged, err := flags.given()
	if err != nil {
		return nil, err
	}
	if path == "-" && flags.stopsFile == "-" {
		return nil, exitWith(exitBadInput, "--stops: standard input cannot hold both INPUT and the stops")
	}
	in := new(input)
	in.Input = problemspec.Input{Name: "the command line", Files: in.readFile, Overrides: flagged}
	if flags.drawn != nil {
		in.Name = floorplan.Name
		if err := in.Read("", flags.drawn); err != nil {
			return nil, in.blame(err)
		}
	} else if path != "" || !flagged.Has(problemspec.Map|problemspec.Rows) {
		if err := c.readInput(in, path); err != nil {
			return nil, err
		}
	}
	if in.stops, err = c.loadStops(flags, &in.Overrides, in.Spec.Clock); err != nil {
		return nil, err
	} else if in.stops.file != "" {
		in.files = append(in.files, flags.stopsFile)
	}
	if flagged.Has(problemspec.Before) && len(in.Spec.Before) > 0 {
		c.tell("warning: --before replaces the before-rules of %s", in.Name)
	}
	if flagged.Has(problemspec.Doors) && len(in.Spec.Doors) > 0 {
		c.tell("warning: --door replaces the doors of %s", in.Name)
	}
	if err := in.LoadMaps(); err != nil {
		return nil, in.blame(err)
	}
	if !flags.moreTables {
		if err := workbook.CheckRead("--sheet", flagged.Sheets, in.sheets()...); err != nil {
			return nil, err
		}
	}
	if !in.Spec.Has(problemspec.Floors) {
		in.stops.Warnings = slices.Concat(in.stops.OneMapWarnings, in.stops.Warnings)
	}
	for _, warning := range slices.Concat(in.Warnings, in.stops.Warnings, in.flagWarnings()) {
		c.tell("warning: %s", warning)
	}
	_, inMetres := in.Floor.Grid.Frame()
	return in, in.stops.CheckUnits(inMetres)
}

func (c *console) readInput(in *input, path string) (err error) {
	var data []byte
	if in.Name, data, err = c.read(path, textio.MapBytes); err != nil {
		return err
	}
	in.files = append(in.files, path)
	return in.blame(in.Read(path, data))
}

// sheets lists those that were read.
func (in *input) sheets() []string {
	titles := []string{in.Floor.Sheet, in.stops.Sheet}
	for _, mask := range in.Spec.Masks {
		if mask.Map != nil {
			titles = append(titles, mask.Map.Sheet)
		}
	}
	return titles
}

func (in *input) flagWarnings() []string {
	moves := cmp.Or(in.Spec.Rules.Moves, in.Floor.Moves)
	if in.Overrides.Has(problemspec.Corners|problemspec.DiagonalCost) && moves == 4 {
		return []string{"--corners and --diagonal-cost change nothing with 4 moves; add --moves 8"}
	}
	return nil
}

// readFile reads from the disk, and notes the path.
func (in *input) readFile(path string) ([]byte, error) {
	in.files = append(in.files, path)
	return problemspec.ReadFile(path)
}

// problem lays the spec over what the map draws.
func (in *input) problem() (gridtour.Problem, error) {
	problem, err := in.Problem()
	return problem, in.blame(err)
}

// blame adds, to an error about a field, the file or the flag that gave it.
func (in *input) blame(err error) error {
	if fault, ok := errors.AsType[*gridtour.InputError](err); ok {
		return exitWith(exitBadInput, "%s: %s", in.source((*valid.Fault)(fault)), fault.Cause)
	}
	if fault, ok := errors.AsType[*problemspec.FileError](err); ok {
		return fmt.Errorf("%s: %w", in.source(&valid.Fault{Field: fault.Field.Name()}), fault.Err)
	}
	return err
}

func (in *input) byFlagHas(field string) bool { return in.Overrides.Has(problemspec.Named(field)) }

func (in *input) source(fault *valid.Fault) string {
	top, index := fault.Place()
	switch {
	case top == "stops" && in.byFlagHas(top):
		return in.stops.source(index)
	case in.byFlagHas(top) || slices.Contains([]string{"gap", "threads", "format", "certificate"}, top):
		return "--" + flagOf(top)
	}
	return in.Name + ": " + fault.Field
}

// tellOfSnaps reports each position that was moved.
func (c *console) tellOfSnaps(p *gridtour.Problem, snaps []gridtour.Snap) {
	for _, note := range routefile.SnapNotes(p, snaps) {
		c.tell("note: %s", note)
	}
}
