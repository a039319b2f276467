package gridtour

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/space/distance"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/verify/referee"
)

// Check walks a result again, step by step, and returns a [FaultError] for the first way in
// which it breaks the problem's rules, those on loads, time and range included, or is wrongly priced. It shares no
// search code with [Solve], so it does not judge whether a cheaper route, or one with fewer turns, exists.
func Check(problem Problem, result Result) error {
	l, err := NewPlanner(problem.Grid).accept(&problem)
	if err != nil {
		return err
	}
	c := &checker{layout: l, result: &result, referee: l.newReferee()}
	if l.AnyAngle {
		if err := c.giveLinesPaths(); err != nil {
			return err
		}
	}
	if l.roster != nil {
		return c.fleet()
	}
	if problem.AnyStart {
		return c.fromItsOwnStart()
	}
	return c.alone()
}

// fromItsOwnStart checks a result as if the problem had given the cell at which it begins.
func (c *checker) fromItsOwnStart() error {
	if err := c.shape(); err != nil {
		return err
	} else if len(c.result.Path) == 0 || !c.Grid.Contains(c.result.Path[0]) {
		return faultError("the result has no path that begins on the map")
	}
	first := c.result.Path[0]
	c.Start, c.AnyStart = c.Grid.Centre(first), false
	if err := c.alone(); err != nil {
		return err
	}
	if !slices.ContainsFunc(c.cells.Stops, func(at site.Location) bool { return slices.Contains(at.Cells, first) }) {
		return faultError("the path begins at cell %v, from which no stop can be served", c.spell(first))
	}
	return nil
}

func (c *checker) alone() error {
	layouts, err := c.lay(context.Background(), c.reach)
	if err != nil {
		return err
	}
	c.layout = layouts[max(0, slices.IndexFunc(layouts, func(l *layout) bool { return l.hasEnds(c.result.Path) }))]
	return inTurn(c.shape, c.start, c.walk, c.visits, c.skips, c.order, c.ending, c.totals, c.claims, c.waypoints,
		c.coverage)
}

// inTurn returns the first error.
func inTurn(checks ...func() error) error {
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (l *layout) newReferee() referee.Referee {
	walls := &referee.Walls{
		Map: l.Grid, KeepOut: l.KeepOut, Blocked: l.Blocked, Cost: l.WallCost, Distance: l.WallDistance,
	}
	return referee.Referee{
		Grid: l.site.Layers().Usable, Rules: l.Rules, SpeedMask: l.SpeedMask, Walls: walls, Links: l.refereeLinks(),
	}
}

type checker struct {
	*layout
	result  *Result
	referee referee.Referee
	// running is the cost up to each step, and corners the steps at which the path turns.
	running []float64
	corners []int
	// jumps are the steps at either end of a link, and unlocked those at which the keys are served.
	jumps, unlocked []int
	// rank is each stop's place among the visits, plus one, or 0 if it has none.
	rank []int
}

func (l *layout) hasEnds(path []grid.Cell) bool {
	return len(path) > 0 && slices.Contains(l.cells.Start.Cells, path[0]) &&
		(l.End == nil || slices.Contains(l.cells.End.Cells, path[len(path)-1]))
}

// reach lets snapping go by the referee's own search.
func (c *checker) reach(_ context.Context, from grid.Cell, backward bool) (distance.Area, error) {
	cells := bitmap.New(c.Grid.Width(), c.Grid.Height())
	for cell := range c.referee.Reach(from, backward) {
		cells.Set(cells.Spot(cell.X, cell.Y))
	}
	return distance.Area{Cells: cells}, nil
}

// wanted is the cells at which the route may start or end, or else the blocked one that was given.
func (c *checker) wanted(at site.Location, given grid.Point) []grid.Cell {
	if len(at.Cells) > 0 {
		return at.Cells
	}
	cell, _ := c.Grid.Locate(given)
	return []grid.Cell{cell}
}

// ends is nil if the route ends at its last stop.
func (c *checker) ends() []grid.Cell {
	if c.Return {
		return c.result.Path[:1]
	} else if c.End != nil {
		return c.wanted(c.cells.End, *c.End)
	}
	return nil
}

// shape checks that the result is of the kind that the problem asks for.
func (c *checker) shape() error {
	switch r := c.result; {
	case !r.HasRoute():
		return faultError("the result holds no route: its status is %q", r.Status)
	case c.Cover == nil && r.Covered > 0:
		return faultError("the result covers a floor, but the problem has no cover")
	case len(c.Vehicles) == 0 && r.Routes != nil:
		return faultError("the result has routes, but the problem has no vehicles")
	case len(c.Vehicles) > 0 && len(r.Path)+len(r.Visits) > 0:
		return faultError("the problem has vehicles, so the result needs routes in place of visits and a path")
	}
	return nil
}

func (c *checker) start() error { return c.beginsAt(c.result.Path, c.wanted(c.cells.Start, c.Start)) }

func (c *checker) beginsAt(path, starts []grid.Cell) error {
	switch {
	case len(path) == 0:
		return faultError("the result has no path")
	case !slices.Contains(starts, path[0]):
		return faultError("the path begins at cell %v, not at the start's cell %v",
			c.spell(path[0]), c.spell(starts[0]))
	}
	return nil
}

func (c *checker) visits() error {
	c.rank = make([]int, len(c.Stops))
	for i, v := range c.result.Visits {
		if err := c.knownStop(i, &v); err != nil {
			return err
		} else if c.rank[v.Stop] != 0 {
			return faultError("stop %q is served twice", v.Name)
		}
		if err := c.visit(i, "stop", c.cells.Stops[v.Stop].Cells); err != nil {
			return err
		}
		c.rank[v.Stop] = i + 1
	}
	return nil
}

func (c *checker) knownStop(i int, v *Visit) error {
	switch {
	case v.Depot != nil:
		return faultError("visits[%d] is for depot index %d, but the problem has %d depots", i, *v.Depot, len(c.Depots))
	case v.Stop < 0 || v.Stop >= len(c.Stops):
		return faultError("visits[%d] is for stop index %d, but the problem has %d stops", i, v.Stop, len(c.Stops))
	case v.Name != c.stopName(v.Stop):
		return faultError("visits[%d] names its stop %q, but stop index %d is %q", i, v.Name, v.Stop, c.stopName(v.Stop))
	}
	return nil
}

// visit checks one against the path, and the cells of its stop or depot. A result may lack the positions.
func (c *checker) visit(i int, what string, cells []grid.Cell) error {
	v := &c.result.Visits[i]
	switch under, _ := c.Grid.Locate(v.At); {
	case v.Step < 0 || v.Step >= len(c.running) || c.result.Path[v.Step] != v.Cell:
		return faultError("%s %q is served from cell %v at step %d, but the path is not there then",
			what, v.Name, c.spell(v.Cell), v.Step)
	case i > 0 && v.Step < c.result.Visits[i-1].Step:
		return faultError("%s %q is served at step %d, before the visit listed ahead of it", what, v.Name, v.Step)
	case !slices.Contains(cells, v.Cell):
		return faultError("%s %q cannot be served from cell %v", what, v.Name, c.spell(v.Cell))
	case !agree(v.Cost, c.running[v.Step]):
		return faultError("the cost at %s %q is given as %v, but the path so far costs %.9g",
			what, v.Name, v.Cost, c.running[v.Step])
	case v.At != grid.Point{} && under != v.Cell:
		return faultError("%s %q is served at %v, which is not in cell %v", what, v.Name, c.site.Spell(v.At), c.spell(v.Cell))
	case v.Depot == nil && c.Stops[v.Stop].Sight && !c.sees(v):
		return faultError("stop %q cannot be seen from cell %v", v.Name, c.spell(v.Cell))
	}
	return nil
}

// sees holds too for a stop that may have been moved.
func (c *checker) sees(v *Visit) bool {
	stop := &c.Stops[v.Stop]
	at, _ := c.Grid.Locate(stop.At)
	transparent := func(cell grid.Cell) bool {
		return cell == at || c.Grid.Free(cell) || c.UnknownFree && c.Grid.At(cell) == grid.Unknown
	}
	return c.Snap > 0 || stop.Nearest || referee.Passable(transparent, referee.Centre(at), referee.Centre(v.Cell))
}

func (c *checker) skips() error {
	listed := make([]bool, len(c.Stops))
	var onSomeWay func(grid.Cell) bool
	for i, skip := range c.result.Skipped {
		if skip.Stop < 0 || skip.Stop >= len(c.Stops) {
			return faultError("skipped[%d] is for stop index %d, but the problem has %d stops", i, skip.Stop, len(c.Stops))
		}
		if !c.SkipUnreachable {
			return faultError("stop %q is skipped, but the problem does not set skip_unreachable", c.stopName(skip.Stop))
		}
		if onSomeWay == nil {
			judge := c.referee
			judge.Grid = c.usableBefore(math.MaxInt)
			onSomeWay = judge.Between(c.result.Path[0], c.ends())
		}
		listed[skip.Stop] = true
		if slices.ContainsFunc(c.cells.Stops[skip.Stop].Cells, onSomeWay) {
			return faultError("stop %q is skipped, but it can be reached", c.stopName(skip.Stop))
		}
	}
	for stop, rank := range c.rank {
		if rank == 0 && !listed[stop] {
			return faultError("stop %q is not served", c.stopName(stop))
		}
	}
	return nil
}

// order carries the latest served predecessor through skipped stops.
func (c *checker) order() error {
	rules, latest := precedence.New(len(c.Stops), c.before), slices.Clone(c.rank)
	sorted, _ := rules.Sorted()
	for _, first := range sorted {
		for _, second := range rules.Later[first] {
			if latest[first] > latest[second] && c.rank[second] != 0 {
				return faultError("stop %q must be served before stop %q",
					c.result.Visits[latest[first]-1].Name, c.stopName(int(second)))
			}
			latest[second] = max(latest[second], latest[first])
		}
	}
	return nil
}

func (c *checker) ending() error { return c.endsAt(c.ends()) }

func (c *checker) endsAt(ends []grid.Cell) error {
	path, lastVisit := c.result.Path, 0
	if visits := c.result.Visits; len(visits) > 0 {
		lastVisit = visits[len(visits)-1].Step
	}
	if ends != nil && !slices.Contains(ends, path[len(path)-1]) {
		return faultError("the path finishes at cell %v, not at %v", c.spell(path[len(path)-1]), c.spell(ends[0]))
	}
	if ends == nil && c.Cover == nil && lastVisit != len(path)-1 {
		return faultError("the route has no end, so it finishes at step %d with its last stop, but the path goes on",
			lastVisit)
	}
	return nil
}

func (c *checker) totals() error {
	r := c.result
	steps := len(r.Path) - 1
	switch total := c.running[steps]; {
	case !agree(r.Cost, total):
		return faultError("the cost is given as %v, but the path costs %.9g", r.Cost, total)
	case r.Steps != steps || r.Turns != len(c.corners):
		return faultError("steps and turns are given as %d and %d, but the path has %d and %d",
			r.Steps, r.Turns, steps, len(c.corners))
	}
	return nil
}

func (c *checker) claims() error { return c.bound("cost", c.result.Cost, c.running[len(c.running)-1]) }

// bound checks what the result claims of the figure that was minimised, as given and as walked.
func (c *checker) bound(figure string, given, walked float64) error {
	switch r := c.result; {
	case !(r.LowerBound <= walked || agree(r.LowerBound, walked)):
		return faultError("the lower bound %v is above the %s %v", r.LowerBound, figure, given)
	case r.Status == Optimal && !agree(r.LowerBound, walked):
		return faultError("the status is optimal, but the lower bound %v is below the %s %v", r.LowerBound, figure, given)
	case !(math.Abs(r.Gap-(given-r.LowerBound)/cmp.Or(given, 1)) <= 1e-4):
		return faultError("the gap %v does not follow from the %s %v and the lower bound %v",
			r.Gap, figure, given, r.LowerBound)
	}
	return nil
}

// waypoints checks what a robot would follow, if the result has any.
func (c *checker) waypoints() error {
	if len(c.result.Waypoints) == 0 || c.AnyAngle {
		return nil
	}
	steps := slices.Concat([]int{0, len(c.result.Path) - 1}, c.corners, c.jumps)
	for _, v := range c.result.Visits {
		steps = append(steps, v.Step)
	}
	slices.Sort(steps)
	var want, got []grid.Cell
	for _, step := range steps {
		want = append(want, c.result.Path[step])
	}
	for _, p := range c.result.Waypoints {
		cell, inside := c.Grid.Locate(p)
		got = append(got, cell)
		if !inside {
			return faultError("the waypoint %v is outside the map", p)
		}
	}
	if !slices.Equal(slices.Compact(want), slices.Compact(got)) {
		return faultError("the waypoints are not the path's ends, corners and visits")
	}
	return nil
}

func agree(claimed, actual float64) bool { return math.Abs(claimed-actual) <= 1e-6*actual }
