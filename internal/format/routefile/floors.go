package routefile

import (
	"cmp"
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/format/fleetview"
)

func floorAt(g *grid.Grid, route *gridtour.Route, step int) int {
	floor, _ := g.FloorOf(fleetview.Point(g, route, step))
	return floor
}

// floorChanges lists the steps that end on another floor than they begin on.
func floorChanges(g *grid.Grid, route *gridtour.Route) (steps []int) {
	if g.Floors() == nil {
		return nil
	}
	for step := 1; step < fleetview.Points(route); step++ {
		if floorAt(g, route, step) != floorAt(g, route, step-1) {
			steps = append(steps, step)
		}
	}
	return steps
}

// floorNames is by floor, and nil if none has a name.
func floorNames(g *grid.Grid) (names []string) {
	for _, floor := range (*raster.Raster)(g).Floors() {
		names = append(names, floor.Name)
	}
	if cmp.Or(names...) == "" {
		return nil
	}
	return names
}

// changeLister returns a function that tells row of each change of floor up to a step, once, with where it begins.
func changeLister(g *grid.Grid, route *gridtour.Route, row func(name, at string)) (upTo func(step int)) {
	changes := floorChanges(g, route)
	return func(step int) {
		for ; len(changes) > 0 && changes[0] <= step; changes = changes[1:] {
			title := (*raster.Raster)(g).FloorTitle(floorAt(g, route, changes[0]))
			row("(to "+title+")", position(g, fleetview.Point(g, route, changes[0]-1)))
		}
	}
}

// withFloorChanges adds to a route's goals a pose at either end of each link to another floor.
func withFloorChanges(g *grid.Grid, route *gridtour.Route, goals []stance) (all []stance) {
	for _, step := range floorChanges(g, route) {
		for ; len(goals) > 0 && goals[0].step < step; goals = goals[1:] {
			all = append(all, goals[0])
		}
		leave, arrive := poseAt(g, route, step-1, nil), poseAt(g, route, step, nil)
		leave.name, arrive.name = "to floor "+strconv.Itoa(arrive.floor), "from floor "+strconv.Itoa(leave.floor)
		all = append(all, leave, arrive)
	}
	return append(all, goals...)
}

// checkOneFloor is for a format whose poses cannot say which floor they are on.
func checkOneFloor(g *grid.Grid, result *gridtour.Result) error {
	if floorChanges(g, onlyRoute(result)) != nil {
		return &gridtour.InputError{
			Field: "floors", Cause: "the route changes floor, which this format cannot say; use nav2-waypoints, JSON or CSV",
		}
	}
	return nil
}
