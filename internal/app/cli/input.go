package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/space/valid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

const standardInput = "standard input"

// input is a command's INPUT with its flags laid over it, and the files that they name.
type input struct {
	// name is INPUT's, for messages.
	name string
	// spec has its keep-out mask loaded.
	spec  problemspec.Spec
	floor *mapfile.Map
	stops listedStops
	// byFlag is the fields that flags give.
	byFlag problemspec.Field
	// files lists the paths read, so that no output replaces one.
	files []string
	// home reads the files that INPUT names.
	home problemspec.Files
	// mapWarnings are about the map, the mask, and the fields that miss them.
	mapWarnings []string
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
	in := &input{name: "the command line", byFlag: flagged.Given}
	in.home = in.readFile
	if in.stops, err = c.loadStops(flags, &flagged); err != nil {
		return nil, err
	} else if in.stops.file != "" {
		in.files = append(in.files, flags.stopsFile)
	}
	if path != "" || !flagged.Has(problemspec.Map|problemspec.Rows) {
		if err := c.readInput(in, path, &flagged); err != nil {
			return nil, err
		}
	}
	if flagged.Has(problemspec.Before) && len(in.spec.Before) > 0 {
		c.tell("warning: --before replaces the before-rules of %s", in.name)
	}
	in.spec = flagged.Over(in.spec)
	if err := in.loadMaps(); err != nil {
		return nil, err
	}
	for _, warning := range slices.Concat(in.mapWarnings, in.stops.Warnings, in.flagWarnings()) {
		c.tell("warning: %s", warning)
	}
	_, inMetres := in.floor.Grid.Frame()
	return in, in.stops.CheckUnits(inMetres)
}

// readInput sets the spec if INPUT is a problem, and the floor if it is a map.
func (c *console) readInput(in *input, path string, flagged *problemspec.Spec) (err error) {
	var data []byte
	if in.name, data, err = c.read(path, textio.MapBytes); err != nil {
		return err
	}
	in.files = append(in.files, path)
	if problemspec.IsArchive(data) {
		archive, err := problemspec.OpenArchive(in.name, data)
		if err != nil {
			return err
		}
		in.home, in.name, path = archive.ReadFile, archive.Main, archive.Main
		if data, err = in.home(path); err != nil {
			return err
		}
	}
	// YAML may begin with a brace too.
	extension := strings.ToLower(filepath.Ext(path))
	switch {
	case extension == ".json" || problemspec.Looks(data) && extension != ".yaml" && extension != ".yml":
		in.spec, err = problemspec.Parse(in.name, data)
		in.spec.MapName = problemspec.Beside(path, in.spec.MapName)
		in.spec.MaskName = problemspec.Beside(path, in.spec.MaskName)
		return err
	case flagged.Has(problemspec.Map | problemspec.Rows):
		return textio.Errorf(in.name, 0, "this is a map already; give either it, or --map or --rows")
	}
	in.floor, err = in.home.ParseMap(in.name, data, flagged.MapOptions())
	return in.blame(err)
}

func (in *input) flagWarnings() []string {
	moves := cmp.Or(in.spec.Rules.Moves, in.floor.Moves)
	if in.byFlag&(problemspec.Corners|problemspec.DiagonalCost) != 0 && moves == 4 {
		return []string{"--corners and --diagonal-cost change nothing with 4 moves; add --moves 8"}
	}
	return nil
}

// readFile reads from the disk, and notes the path.
func (in *input) readFile(path string) ([]byte, error) {
	in.files = append(in.files, path)
	return textio.ReadFile(path, textio.MapBytes)
}

func (in *input) loadMaps() (err error) {
	switch {
	case in.floor != nil:
	case in.spec.Has(problemspec.Rows):
		in.floor, err = mapfile.FromRows(in.spec.Rows, in.spec.MapOptions())
		err = in.blame(err)
	case in.spec.MapName == "":
		err = textio.Errorf(in.name, 0, "map: the problem has no map; give a file as map, or a text map as rows")
	default:
		in.floor, err = in.loadMap("map", in.spec.MapName)
	}
	if err != nil {
		return err
	}
	in.mapWarnings = slices.Concat(in.floor.Warnings, in.spec.Warnings(in.floor))
	if in.spec.MaskName == "" {
		return nil
	}
	mask, err := in.loadMap("keepout", in.spec.MaskName)
	if err != nil {
		return err
	}
	in.spec.KeepOut = mask.Grid
	in.mapWarnings = append(in.mapWarnings, problemspec.MaskWarnings(in.spec.MaskName, mask, in.floor.Grid)...)
	return nil
}

func (in *input) loadMap(field, path string) (*mapfile.Map, error) {
	files := in.home
	if in.byFlagHas(field) {
		files = in.readFile
	}
	m, err := files.LoadMap(path, in.spec.MapOptions())
	if _, ofField := errors.AsType[*gridtour.InputError](err); err == nil || ofField {
		return m, in.blame(err)
	}
	return nil, fmt.Errorf("%s: %w", in.source(&valid.Fault{Field: field}), err)
}

// problem lays the spec over what the map draws.
func (in *input) problem() (gridtour.Problem, error) {
	problem, err := in.spec.On(in.floor)
	return problem, in.blame(err)
}

// blame adds, to an error about a field, the file or the flag that gave it.
func (in *input) blame(err error) error {
	if fault, ok := errors.AsType[*gridtour.InputError](err); ok {
		return exitWith(exitBadInput, "%s: %s", in.source((*valid.Fault)(fault)), fault.Cause)
	}
	if fault, ok := errors.AsType[*textio.Error](err); ok && fault.File == "rows" && !in.byFlagHas("rows") {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	return err
}

func (in *input) byFlagHas(field string) bool { return in.byFlag&problemspec.Named(field) != 0 }

func (in *input) source(fault *valid.Fault) string {
	top, index := fault.Place()
	switch {
	case top == "stops" && in.byFlagHas(top):
		return in.stops.source(index)
	case in.byFlagHas(top) || slices.Contains([]string{"gap", "threads", "format"}, top):
		return "--" + flagOf(top)
	}
	return in.name + ": " + fault.Field
}

// tellOfSnaps reports each position that was moved.
func (c *console) tellOfSnaps(snaps []gridtour.Snap) {
	for _, s := range snaps {
		what := "the " + s.What
		if s.Name != "" {
			what = fmt.Sprintf("stop %q", s.Name)
		}
		c.tell("note: %s is blocked at %v, and moved to %v", what, s.From, s.To)
	}
}
