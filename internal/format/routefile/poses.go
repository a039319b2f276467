package routefile

import (
	"cmp"
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/angle"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/format/pose"
)

// stance is where a robot stands at one step of a path, and how it faces.
type stance struct {
	step   int
	at     grid.Point
	facing pose.Orientation
	// at is on the floor. name is empty for an end.
	floor int
	name  string
}

// goals returns a pose for each halt, and then for the end if the problem has one.
func goals(problem gridtour.Problem, result gridtour.Result, orientations []pose.Orientation) []stance {
	poses, route := make([]stance, 0, len(result.Visits)+1), onlyRoute(&result)
	route.Visits = result.Visits
	for step, v := range halts(&problem, route, !problem.Return && problem.End == nil) {
		if v == nil {
			poses = append(poses, poseAt(problem.Grid, route, step, nil))
			continue
		} else if v.Depot != nil {
			p := poseAt(problem.Grid, route, v.Step, []grid.Point{problem.Depots[*v.Depot].At})
			p.name = v.Name
			poses = append(poses, p)
			continue
		}
		stop := problem.Stops[v.Stop]
		given := stop.AnyOf
		if len(given) == 0 {
			given = []grid.Point{stop.At}
		}
		p := poseAt(problem.Grid, route, v.Step, given)
		p.name = v.Name
		p.facing = cmp.Or(orientationOf(v.Stop, orientations), facing(v.Heading), facing(stop.Heading), p.facing)
		poses = append(poses, p)
	}
	end := problem.End
	if problem.Return {
		end = &problem.Start
	}
	if end != nil && fleetview.Points(route) > 0 {
		p := poseAt(problem.Grid, route, fleetview.Points(route)-1, []grid.Point{*end})
		p.facing = cmp.Or(facing(problem.EndHeading), p.facing)
		poses = append(poses, p)
	}
	return poses
}

// poseAt stands at the first of the given points that lies in a step's cell, or else at its
// centre. It faces the way of arrival or, at the start and on a new floor, of departure.
func poseAt(g *grid.Grid, route *gridtour.Route, step int, given []grid.Point) stance {
	centre := fleetview.Point(g, route, step)
	p := stance{step: step, at: grid.Point{X: pose.Trim(centre.X), Y: pose.Trim(centre.Y)}, facing: pose.Heading(0)}
	here, _ := g.Locate(centre)
	for _, point := range given {
		if cell, inside := g.Locate(point); inside && cell == here {
			p.at = point
			break
		}
	}
	p.floor, p.at = g.FloorOf(p.at)
	if step == 0 || floorAt(g, route, step-1) != p.floor {
		step++
	}
	if step < fleetview.Points(route) && floorAt(g, route, step) == p.floor {
		fromX, fromY := g.Coordinates(fleetview.Point(g, route, step-1))
		toX, toY := g.Coordinates(fleetview.Point(g, route, step))
		frame, _ := g.Frame()
		// Rows count downwards, and the world's y upwards.
		p.facing = pose.Heading(math.Atan2(halves(fromY-toY), halves(toX-fromX)) + frame.Yaw)
	}
	return p
}

// halves counts the half cells in a difference of coordinates. It is never -0.
func halves(cells float64) float64 { return float64(int(math.Round(2 * cells))) }

func onlyRoute(r *gridtour.Result) *gridtour.Route {
	return &gridtour.Route{Path: r.Path, Waypoints: r.Waypoints}
}

// facing is the zero value if no heading is given.
func facing(degrees *float64) pose.Orientation {
	if degrees == nil {
		return pose.Orientation{}
	}
	return pose.Heading(angle.Radians(*degrees))
}

func orientationOf(stop int, orientations []pose.Orientation) pose.Orientation {
	if stop >= 0 && stop < len(orientations) {
		return orientations[stop]
	}
	return pose.Orientation{}
}
