package gridtour

import (
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/price"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// MaxStops is the most stops that a problem may have: a million. With loads, time or vehicles it is 12,000.
const MaxStops = valid.MaxStops

// Problem asks for the cheapest route from a start that serves every stop. Positions and
// distances are in the map's units: whole cells, or metres on a map with a [grid.Frame].
//
// Read problem files with [github.com/gridtour/gridtour/problemfile]. Package encoding/json knows only
// the Go names of these fields, and drops a file's other fields, such as "map" and "moves", with no error.
type Problem struct {
	// Grid is the map. A [Planner] uses its own if this is nil.
	Grid  *grid.Grid
	Rules grid.Rules
	Start grid.Point
	// AnyStart, in place of Start, begins the route at whichever stop is best.
	AnyStart bool
	// Heading and EndHeading say how the traveller faces at the start and at the end, in degrees anticlockwise from
	// the x axis as the map is drawn: 90 is up.
	Heading, EndHeading *float64
	// End is where the route must finish. With no End and no Return, it finishes at its last stop.
	End *grid.Point
	// Return finishes the route at the start.
	Return bool
	Stops  []Stop
	// Cover, in place of Stops, asks for a route that sweeps the floor.
	Cover *Cover
	// Ordered serves the stops as listed.
	Ordered bool
	// Before holds pairs of names. The first is served before the second, also through a skipped stop.
	Before [][2]string
	// SkipUnreachable leaves out, and lists, each stop that the start cannot reach or from which the end cannot be
	// reached.
	SkipUnreachable bool
	// FewestTurns takes, among the cheapest paths through the chosen visits, one that changes direction least often.
	FewestTurns bool
	// TurnCost is the cost of turning a right angle, and others cost in proportion. It is charged with the step after
	// the turn. The first step is charged only against a Heading, and the step after a link is free.
	TurnCost float64
	// AnyAngle makes the route the shortest line of straight segments among the blocked cells, which are squares that
	// it may touch. The result has Waypoints and no Path. Rules.Moves plays no part.
	AnyAngle bool
	// Radius blocks every cell whose centre is within this distance of a wall's or a keep-out cell's.
	Radius float64
	// Size makes the traveller a square of this many cells a side, whose position is its top left cell. Zero means 1.
	Size int
	// KeepOut is a mask, sampled by position, whose walls may not be entered.
	KeepOut *grid.Grid
	// Blocked positions are walls for this problem alone. A [Planner] keeps what it knows of the map.
	Blocked []grid.Point
	// SpeedMask is sampled by position: give it the SpeedMask of a map that is read from a file, not its Grid.
	// Where it has a [grid.Slowed] terrain of v percent, a cell's price is
	// 100 / (100 - v), to two decimals, whatever its own terrain.
	SpeedMask *grid.Grid
	// WallCost is added to a cell's price, so that routes prefer the middle of a corridor. It falls evenly from the
	// centre of the nearest wall or keep-out cell to 0 at WallDistance, and is rounded to one decimal.
	WallCost, WallDistance float64
	// UnknownFree lets the route cross [grid.Unknown] cells.
	UnknownFree bool
	// Snap moves a blocked start, end or stop to the nearest usable cell within this distance. It jumps no wall,
	// lands only where the route can go, and among equally near cells takes the one that suits the route.
	Snap  float64
	Links []Link
	// Doors go with one traveller, whose stops may have penalties but no other field of a fleet.
	Doors []Door

	// Limits are the lone traveller's, or every vehicle's defaults, as are Start, End and Return.
	Limits
	// Vehicles, if there are any, share the stops, and the result has [Result.Routes]. Two served stops that
	// Ordered, Before or Shipments put in an order, directly or through others, share a vehicle.
	Vehicles  []Vehicle
	Depots    []Depot
	Shipments []Shipment
	Objective Objective
}

// Stop is something to serve. Walking over a stop is not serving it, and stops may share a cell.
type Stop struct {
	// Name is unique. Empty means the stop's number, counted from 1.
	Name string
	At   grid.Point
	// Within lets the stop be served from any usable cell whose centre is within this straight-line distance of
	// the centre of At's cell.
	Within float64
	// Sight keeps of those cells the ones with a straight line to that centre, on the map as it was read.
	Sight bool
	// AnyOf, if not empty, replaces At: the stop is served from any one of these that is usable.
	AnyOf []grid.Point
	// Nearest serves a stop that cannot be reached from the nearest cell that can, and lists it in [Result.Snapped].
	Nearest bool
	// Heading is how to face here, as [Problem.Heading] counts it. It costs nothing.
	Heading *float64

	// Load comes aboard here, and stays until a call at a depot.
	Load Load
	// Service is the time spent here, and Window holds its beginning. An early vehicle waits.
	Service float64
	Window  *Window
	// Penalty, if set, lets the stop be left out, which adds it to the objective.
	Penalty *float64
	// Vehicles, if not empty, names those that may serve the stop.
	Vehicles []string
}

func (p *Problem) ground() site.Ground {
	return site.Ground{
		Rules: p.Rules, Blocked: p.Blocked, Links: p.siteLinks(),
		Clearance: clearance.Settings{Radius: p.Radius, KeepOut: p.KeepOut, UnknownFree: p.UnknownFree, Size: p.Size},
		Pricing:   price.Settings{SpeedMask: p.SpeedMask, WallCost: p.WallCost, WallDistance: p.WallDistance},
	}
}

func (p *Problem) stopName(stop int) string { return valid.StopName(p.Stops[stop].Name, stop) }

func (s *Stop) fields() valid.Stop {
	return valid.Stop{Name: s.Name, At: s.At, Within: s.Within, AnyOf: s.AnyOf, Sight: s.Sight, Heading: s.Heading}
}

func (s *Stop) target() site.Target {
	return site.Target{
		At: s.At, Within: s.Within, AnyOf: s.AnyOf, Sight: s.Sight, Nearest: s.Nearest, Optional: s.Penalty != nil,
	}
}

// mayMove reports whether a position may be served from a cell that the problem does not give it.
func (p *Problem) mayMove() bool {
	return p.Snap > 0 || slices.ContainsFunc(p.Stops, func(s Stop) bool { return s.Nearest })
}
