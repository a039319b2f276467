package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/stopfile"
)

// problemFlags is a flag for each field of a problem.
type problemFlags struct {
	command     *cobra.Command
	spec        problemspec.Spec
	stopsFile   string
	stopColumns stopfile.Columns
	// moreTables says that the command reads others, and so checks --sheet itself.
	moreTables bool
	// drawn, if not nil, is a text map that stands for INPUT.
	drawn []byte
}

// parsed is a flag whose value a function reads.
type parsed struct {
	shape string
	parse func(string) error
}

func (p parsed) Set(value string) error { return p.parse(value) }
func (p parsed) Type() string           { return p.shape }
func (parsed) String() string           { return "" }

// addProblemFlags adds all the flags.
func addProblemFlags(command *cobra.Command) *problemFlags {
	p := addMapFlags(command)
	flags, s := command.Flags(), &p.spec
	p.addStartFlags()
	flags.Var(parsed{"X,Y", func(v string) error {
		end, err := p.position(v, problemspec.End, 0, 0)
		s.End = &end
		return err
	}}, "end", "where the route must finish (default: at its last stop)")
	flags.BoolVar(&s.Return, "return", false, "finish at the start")
	flags.Var(parsed{"[NAME=]X,Y", p.addStop}, "stop",
		"a stop, in place of the problem's or the map's; repeat for more. X,Y~R is served from within R, "+
			"X,Y/X,Y from either place, and X,Y@H facing H degrees")
	flags.StringVar(&p.stopsFile, "stops", "",
		"read stops from `FILE`: a table, JSON, or Nav2 waypoints or poses. --stop adds to them")
	addStopColumnFlags(flags, &p.stopColumns)
	flags.BoolVar(&s.Ordered, "ordered", false, "serve the stops in the order listed")
	flags.BoolVar(&s.AnyOrder, "any-order", false, "serve the map's digits in any order")
	flags.Var(parsed{"A,B", p.addBefore}, "before",
		"serve the stop named A before B, in place of the problem's rules; repeat for more")
	flags.BoolVar(&s.FewestTurns, "fewest-turns", false, "among the cheapest paths, take one with the fewest turns")
	p.addCoverFlags()
	p.addGroundFlags()
	p.addFleetFlags()
	return p
}

func (p *problemFlags) addStartFlags() {
	flags, s := p.command.Flags(), &p.spec
	flags.Var(parsed{"X,Y", func(v string) (err error) {
		s.Start, err = p.position(v, problemspec.Start, 0, 0)
		return err
	}}, "start", "where the route starts. In a building, a position is X,Y,FLOOR")
	flags.BoolVar(&s.SkipUnreachable, "skip-unreachable", false, "leave out, and list, what cannot be reached")
	flags.Float64Var(&s.Snap, "snap", 0,
		"move an unusable start, end or stop to the nearest usable cell within `DISTANCE`")
}

// addMapFlags adds the flags that say where and how one may move.
func addMapFlags(command *cobra.Command) *problemFlags {
	p := &problemFlags{command: command}
	flags, s := command.Flags(), &p.spec
	flags.SortFlags = false
	flags.StringVar(&s.MapName, "map", "", "use the map in `FILE`, in place of INPUT or its map")
	flags.StringArrayVar(&s.Rows, "rows", nil,
		"use a text map given `ROW` by row, in place of INPUT or its map; repeat for each")
	addNotationFlags(command, s)
	flags.IntVar(&s.Rules.Moves, "moves", 0, "`4|8` directions (default 4 for text and CSV maps, else 8)")
	flags.StringVar((*string)(&s.Rules.Corners), "corners", "",
		"`strict|cut|squeeze`: a diagonal needs both, one or neither side cell free (default strict)")
	flags.Float64Var(&s.Rules.DiagonalCost, "diagonal-cost", 0,
		"a diagonal's `LENGTH`, from 1 to 2 (default the square root of 2)")
	flags.Var(parsed{"CHAR=N", p.addCost}, "cost", "the cost of entering cells drawn as CHAR; repeat for more")
	flags.Float64Var(&s.WallCost, "wall-cost", 0,
		"add a `PRICE` near walls, which falls evenly to 0 at --wall-distance: routes then keep to the middle")
	flags.Float64Var(&s.WallDistance, "wall-distance", 0, "the `DISTANCE` from a wall at which --wall-cost ends")
	flags.Var(parsed{"X,Y", p.addBlocked}, "blocked", "take one cell as a wall; repeat for more; replaces the problem's")
	flags.Float64Var(&s.Radius, "radius", 0, "keep this `DISTANCE` from walls and keep-out zones")
	flags.IntVar(&s.Size, "size", 0, "the traveller is a square of `N` cells a side, placed by its top left cell")
	flags.Var(parsed{"blocked|free", s.SetUnknown}, "unknown",
		"what an occupancy map's unknown cells are (default blocked)")
	for i, kind := range problemspec.MaskKinds {
		flags.StringVar(&s.Masks[i].Name, flagOf(kind.Field.Name()), "", kind.Usage)
	}
	completeFrom(command, "moves", "4", "8")
	completeFrom(command, "corners", "strict", "cut", "squeeze")
	completeFrom(command, "unknown", "blocked", "free")
	return p
}

// addNotationFlags adds the flags that say how a map is read. A repeat adds to the list.
func addNotationFlags(command *cobra.Command, s *problemspec.Spec) {
	addingTo := func(symbols *string) parsed {
		return parsed{"CHARS", func(more string) error {
			*symbols += more
			return nil
		}}
	}
	command.Flags().Var(addingTo(&s.Walls), "walls", "read these characters of a text map or floor plan as walls")
	command.Flags().Var(addingTo(&s.Free), "free", "read these characters of a text map or floor plan as plain floor")
	command.Flags().StringArrayVar(&s.WallLayers, "wall-layer", nil,
		"read a Tiled map's layer `NAME` as walls; repeat for more (default: by layers' names and tiles' properties)")
	addSheetFlag(command, &s.Sheets)
}

func addSheetFlag(command *cobra.Command, sheets *[]string) {
	command.Flags().StringArrayVar(sheets, "sheet", nil,
		"read the sheet called `NAME`, of a workbook that has several that could be meant; repeat for more")
}

func completeFrom(command *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist or has completions already.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// flagOf is the flag for a field of a problem.
func flagOf(field string) string {
	if slices.Contains([]string{"costs", "depots", "shipments", "wall_layers", "links", "doors"}, field) {
		field = strings.TrimSuffix(field, "s")
	}
	return strings.ReplaceAll(field, "_", "-")
}

// given returns the fields that the command line sets, less the stops in a file.
func (p *problemFlags) given() (problemspec.Spec, error) {
	spec := p.spec
	for _, name := range problemspec.Names {
		if field := problemspec.Named(name); p.command.Flags().Changed(flagOf(name)) {
			spec.Given |= field
			if err := spec.Check(field); err != nil {
				return spec, exitWith(exitBadInput, "--%s: %v", flagOf(name), err)
			}
		}
	}
	return spec, nil
}

func parseNumber(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return value, nil
}

func parsePoint(text string) (p grid.Point, err error) {
	parts := strings.Split(strings.Trim(text, " []()"), ",")
	if len(parts) != 2 {
		return p, errors.New("a position is two numbers, X,Y")
	}
	p.X, err = parseNumber(parts[0])
	if err == nil {
		p.Y, err = parseNumber(parts[1])
	}
	return p, err
}

// position is parsePoint for one that may have a floor, which it notes for its place in the problem.
func (p *problemFlags) position(text string, field problemspec.Field, item, part int) (grid.Point, error) {
	if strings.Count(text, ",") != 2 {
		return parsePoint(text)
	}
	numbers, err := parseLoad(strings.Trim(text, " ()"))
	if err != nil {
		return grid.Point{}, err
	}
	return p.spec.Levels.Point(problemspec.Slot{Field: field, Item: item, Part: part}, numbers)
}

func (p *problemFlags) addStop(text string) (err error) {
	var stop gridtour.Stop
	if i := strings.LastIndexByte(text, '='); i >= 0 {
		stop.Name, text = text[:i], text[i+1:]
	}
	text, heading, faced := strings.Cut(text, "@")
	if faced {
		if err := optionalNumber("", &stop.Heading).Set(heading); err != nil {
			return err
		}
	}
	text, within, ranged := strings.Cut(text, "~")
	if ranged {
		if stop.Within, err = parseNumber(within); err != nil {
			return err
		}
	}
	for place := range strings.SplitSeq(text, "/") {
		if stop.At, err = p.position(place, problemspec.Stops, len(p.spec.Stops), len(stop.AnyOf)); err != nil {
			return err
		}
		if place != text {
			stop.AnyOf = append(stop.AnyOf, stop.At)
		}
	}
	p.spec.Stops = append(p.spec.Stops, stop)
	p.spec.Given |= problemspec.Stops
	return nil
}

func (p *problemFlags) addBlocked(text string) error {
	position, err := p.position(text, problemspec.Blocked, len(p.spec.Blocked), 0)
	p.spec.Blocked = append(p.spec.Blocked, position)
	return err
}

func (p *problemFlags) addBefore(text string) error {
	names := strings.Split(text, ",")
	if len(names) < 2 {
		return errors.New("give two names, A,B")
	}
	for i := 1; i < len(names); i++ {
		p.spec.Before = append(p.spec.Before, [2]string{strings.TrimSpace(names[i-1]), strings.TrimSpace(names[i])})
	}
	return nil
}

func (p *problemFlags) addCost(text string) error {
	i := strings.LastIndexByte(text, '=')
	cost, err := parseNumber(text[i+1:])
	if i < 0 || err != nil {
		return errors.New("give a character and a number, as in '~=5' or '==0.5'")
	}
	return p.spec.SetCost(text[:i], cost)
}
