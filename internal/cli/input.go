package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/clearance"
	"github.com/gridtour/gridtour/internal/problemfile"
	"github.com/gridtour/gridtour/internal/textio"
	"github.com/gridtour/gridtour/mapfile"
)

const standardInput = "standard input"

// input is a command's INPUT with its flags laid over it, and the files that they name.
type input struct {
	// name is INPUT's, for messages.
	name string
	// spec has its keep-out mask loaded.
	spec  problemfile.Spec
	floor *mapfile.Map
	stops listedStops
	// byFlag is the fields that flags give.
	byFlag problemfile.Field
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

// load reads a problem or a map, and tells of the map's warnings.
func (c *console) load(path string, flags *problemFlags) (*input, error) {
	flagged, err := flags.given()
	if err != nil {
		return nil, err
	}
	if path == "-" && flags.stopsFile == "-" {
		return nil, exitWith(exitBadInput, "--stops: standard input cannot hold both INPUT and the stops")
	}
	name, data, err := c.read(path, textio.MapBytes)
	if err != nil {
		return nil, err
	}
	in := &input{name: name, byFlag: flagged.Given, files: []string{path}}
	if in.stops, err = c.loadStops(flags.stopsFile, &flagged); err != nil {
		return nil, err
	} else if in.stops.file != "" {
		in.files = append(in.files, flags.stopsFile)
	}
	// YAML may begin with a brace too.
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".json" || problemfile.Looks(data) && extension != ".yaml" && extension != ".yml" {
		in.spec, err = problemfile.Parse(name, data)
		in.spec.MapName, in.spec.MaskName = beside(path, in.spec.MapName), beside(path, in.spec.MaskName)
	} else if flagged.Has(problemfile.Map | problemfile.Rows) {
		err = textio.Errorf(name, 0, "this is a map already; --map and --rows replace the map of a problem file")
	} else {
		in.floor, err = mapfile.Parse(name, data, mapfile.Options{ReadFile: mapfile.Beside(path)})
	}
	if err != nil {
		return nil, err
	}
	if flagged.Has(problemfile.Before) && len(in.spec.Before) > 0 {
		c.tell("warning: --before replaces the before-rules of %s", name)
	}
	in.spec = flagged.Over(in.spec)
	if err := in.loadMaps(); err != nil {
		return nil, err
	}
	for _, warning := range in.warnings() {
		c.tell("warning: %s", warning)
	}
	_, inMetres := in.floor.Grid.Frame()
	return in, in.stops.CheckUnits(inMetres)
}

func (in *input) warnings() []string {
	warnings := slices.Concat(in.floor.Warnings, in.stops.Warnings)
	if in.spec.KeepOut != nil && !clearance.Overlaps(in.floor.Grid, in.spec.KeepOut) {
		warnings = append(warnings, "the keep-out mask "+in.spec.MaskName+" does not overlap the map, so it blocks nothing; check its origin and resolution")
	}
	if in.byFlag&(problemfile.Corners|problemfile.DiagonalCost) != 0 && cmp.Or(in.spec.Rules.Moves, in.floor.Moves) == 4 {
		warnings = append(warnings, "--corners and --diagonal-cost change nothing with 4 moves; add --moves 8")
	}
	return warnings
}

// beside resolves a path that a problem file gives. It takes Windows' separators on any system.
func beside(file, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")))
}

func (in *input) loadMaps() (err error) {
	switch {
	case in.floor != nil:
	case in.spec.Has(problemfile.Rows):
		if in.floor, err = mapfile.FromRows(in.spec.Rows, mapfile.Options{}); err != nil {
			return in.blame(err)
		}
	case in.spec.MapName == "":
		return textio.Errorf(in.name, 0, "map: the problem has no map; give a file as map, or a text map as rows")
	default:
		if in.floor, err = in.loadMap("map", in.spec.MapName); err != nil {
			return err
		}
	}
	if in.spec.MaskName != "" {
		mask, err := in.loadMap("keepout", in.spec.MaskName)
		if err != nil {
			return err
		}
		in.spec.KeepOut = mask.Grid
	}
	return nil
}

func (in *input) loadMap(field, path string) (*mapfile.Map, error) {
	in.files = append(in.files, path)
	m, err := mapfile.Load(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.source(field), err)
	}
	return m, nil
}

// problem lays the spec over what the map draws.
func (in *input) problem() (gridtour.Problem, error) {
	problem, err := in.spec.On(in.floor)
	return problem, in.blame(err)
}

// blame adds, to an error about a field, the file or the flag that gave it.
func (in *input) blame(err error) error {
	if fault, ok := errors.AsType[*gridtour.InputError](err); ok {
		return exitWith(exitBadInput, "%s: %s", in.source(fault.Field), fault.Cause)
	}
	if fault, ok := errors.AsType[*textio.Error](err); ok && fault.File == "rows" && !in.byFlagHas("rows") {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	return err
}

func (in *input) byFlagHas(field string) bool { return in.byFlag&problemfile.Named(field) != 0 }

func (in *input) source(field string) string {
	top, _, _ := strings.Cut(field, "[")
	switch {
	case top == "stops" && in.byFlagHas(top):
		return in.stops.source(field)
	case in.byFlagHas(top) || slices.Contains([]string{"gap", "threads", "format"}, top):
		return "--" + flagOf(top)
	}
	return in.name + ": " + field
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
