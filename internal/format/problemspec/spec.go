// Package problemspec reads problems, and lays one source of a problem's fields over
// another: flags over a file, a job over its defaults, and all of them over what the map draws.
package problemspec

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/mapfile"
)

// Field is a set of a problem's fields.
type Field uint64

// The fields, in the order of [Names].
const (
	Map Field = 1 << iota
	Rows
	Start
	End
	Return
	Stops
	Ordered
	AnyOrder
	Before
	Moves
	Corners
	DiagonalCost
	Costs
	FewestTurns
	SkipUnreachable
	Radius
	Unknown
	KeepOut
	Snap
	Walls
	Free
	Blocked
	SpeedMask
	WallCost
	WallDistance
	WallLayers
	AnyStart
	Heading
	EndHeading
	Size
	AnyAngle
	TurnCost
	Floors
	Links
	Doors
	Keys
	Vehicles
	Capacity
	Range
	MaxCost
	Window
	Speed
	FixedCost
	Depots
	Shipments
	Objective
	Cover
	CoverShare
	CoverArea
)

// Names lists the fields as a problem file spells them.
var Names = [...]string{
	"map", "rows", "start", "end", "return", "stops", "ordered", "any_order", "before", "moves", "corners",
	"diagonal_cost", "costs", "fewest_turns", "skip_unreachable", "radius", "unknown", "keepout", "snap",
	"walls", "free", "blocked", "speed_mask", "wall_cost", "wall_distance", "wall_layers",
	"any_start", "heading", "end_heading", "size", "any_angle", "turn_cost", "floors", "links", "doors", "keys",
	"vehicles", "capacity", "range", "max_cost", "window", "speed", "fixed_cost", "depots", "shipments", "objective",
	"cover", "cover_share", "cover_area",
}

// Named returns the field with a name, or 0.
func Named(name string) Field {
	if i := slices.Index(Names[:], name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Name spells a single field.
func (f Field) Name() string { return Names[bits.TrailingZeros64(uint64(f))] }

// Spec is the fields that one source gives. The files that it names are not loaded.
type Spec struct {
	// Problem has no Grid and no Cover. Its masks are set by [Spec.LoadMasks].
	gridtour.Problem
	Given   Field
	MapName string
	// Masks has an element for each of [MaskKinds].
	Masks       [len(MaskKinds)]Mask
	Rows        []string
	AnyOrder    bool
	Walls, Free string
	WallLayers  []string
	Floors      []Floor
	Levels      Levels
	Keys        bool
	Sweep       Sweep
	// Sheets, Labels and MaxCells are for [mapfile.Options]. No file sets them.
	Sheets   []string
	Labels   bool
	MaxCells int
	// Clock says that some time was typed like 14:30, so that outputs for people write them so too.
	Clock bool
	// floorDoubt is a warning from [Spec.Place].
	floorDoubt string
	// drawnTwice has Start or End if several floors draw one.
	drawnTwice Field
}

// MapOptions are those for reading the map and the mask.
func (s *Spec) MapOptions() mapfile.Options {
	return mapfile.Options{
		Walls: s.Walls, Free: s.Free, WallLayers: s.WallLayers, Sheets: s.Sheets, Labels: s.Labels, Keys: s.Keys,
		MaxCells: s.MaxCells,
	}
}

// Has reports whether any of some fields is given.
func (s *Spec) Has(fields Field) bool { return s.Given&fields != 0 }

// Over returns base with the fields that s gives in place of its own. An end replaces
// base's return and the reverse, and costs are replaced one character at a time.
func (s *Spec) Over(base Spec) Spec {
	if s.Has(End) || s.Return {
		base.End, base.Return = nil, false
	}
	if s.Has(Map | Rows | Floors) {
		base.MapName, base.Rows, base.Floors, base.Given = s.MapName, s.Rows, s.Floors, base.Given&^(Map|Rows|Floors)
	}
	take(s, Start, &base.Start, s.Start)
	take(s, End, &base.End, s.End)
	take(s, Return, &base.Return, s.Return)
	take(s, Stops, &base.Stops, s.Stops)
	take(s, Ordered, &base.Ordered, s.Ordered)
	take(s, AnyOrder, &base.AnyOrder, s.AnyOrder)
	take(s, Before, &base.Before, s.Before)
	take(s, Moves, &base.Rules.Moves, s.Rules.Moves)
	take(s, Corners, &base.Rules.Corners, s.Rules.Corners)
	take(s, DiagonalCost, &base.Rules.DiagonalCost, s.Rules.DiagonalCost)
	take(s, FewestTurns, &base.FewestTurns, s.FewestTurns)
	take(s, SkipUnreachable, &base.SkipUnreachable, s.SkipUnreachable)
	take(s, Radius, &base.Radius, s.Radius)
	take(s, Unknown, &base.UnknownFree, s.UnknownFree)
	take(s, Snap, &base.Snap, s.Snap)
	take(s, Walls, &base.Walls, s.Walls)
	take(s, Free, &base.Free, s.Free)
	take(s, WallLayers, &base.WallLayers, s.WallLayers)
	take(s, Blocked, &base.Blocked, s.Blocked)
	take(s, WallCost, &base.WallCost, s.WallCost)
	take(s, WallDistance, &base.WallDistance, s.WallDistance)
	s.groundOver(&base)
	s.fleetOver(&base)
	s.sweepOver(&base)
	base.Sheets, base.Labels = slices.Concat(s.Sheets, base.Sheets), s.Labels || base.Labels
	base.MaxCells = cmp.Or(s.MaxCells, base.MaxCells)
	for i, mask := range s.Masks {
		if s.Has(MaskKinds[i].Field) {
			base.setMask(i, mask)
		}
	}
	base.Rules.Costs, base.Rules.Prices = pricesOver(s.Rules, base.Rules)
	base.Given |= s.Given
	base.drawnTwice |= s.drawnTwice
	return base
}

func take[T any](s *Spec, field Field, to *T, value T) {
	if s.Has(field) {
		*to = value
	}
}

// On returns the problem on a map, whose drawing fills in what the spec does not give, and adds to its
// before-rules and doors.
func (s *Spec) On(m *mapfile.Map) (gridtour.Problem, error) {
	if s.Has(Stops) && len(m.Doors) > 0 {
		m = new(*m)
		m.Stops = s.Stops // the drawn doors' keys are among these
	}
	drawn, err := m.Problem(s.Priced())
	if err != nil {
		return drawn, err
	}
	drawn.Before, drawn.Rules.Costs = nil, nil
	if drawn.Cover, err = s.coverOn(m); err != nil {
		return drawn, err
	} else if drawn.Cover != nil && (m.Format == mapfile.Valetudo || m.Format == mapfile.Tiled) {
		// Rooms and named points are part of such a map, whatever it is used for.
		drawn.Stops = nil
	}
	problem := s.Over(Spec{Problem: drawn}).Problem
	if !s.Has(Stops) && !s.AnyOrder && len(m.Before) > 0 {
		problem.Before = slices.Concat(problem.Before, m.Before)
	}
	if s.Has(Doors) {
		problem.Doors = slices.Concat(s.Doors, m.Doors)
	}
	if s.drawnTwice&End != 0 && !s.Has(End) && !s.Return {
		return problem, &gridtour.InputError{Field: "end", Cause: "several floors draw an end; give one, or return"}
	}
	if m.Start == nil && !s.Has(Start) {
		err = problem.Validate()
	}
	if fault, ok := errors.AsType[*gridtour.InputError](err); ok && fault.Field == "start" && s.drawnTwice&Start != 0 {
		fault.Cause = "several floors draw a start, such as a dock or a spawn point; give one"
	}
	return problem, err
}
