package routefile

import (
	"cmp"
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/angle"
	"github.com/gridtour/gridtour/internal/format/pose"
)

// stance is where a robot stands at one step of a path, and how it faces.
type stance struct {
	step   int
	at     grid.Point
	facing pose.Orientation
}

// goals returns a pose for each visit, and then for the end if the problem has one.
func goals(problem gridtour.Problem, result gridtour.Result, orientations []pose.Orientation) []stance {
	poses := make([]stance, 0, len(result.Visits)+1)
	for _, v := range result.Visits {
		if v.Depot != nil {
			poses = append(poses, poseAt(problem.Grid, result.Path, v.Step, []grid.Point{problem.Depots[*v.Depot].At}))
			continue
		}
		stop := problem.Stops[v.Stop]
		given := stop.AnyOf
		if len(given) == 0 {
			given = []grid.Point{stop.At}
		}
		p := poseAt(problem.Grid, result.Path, v.Step, given)
		p.facing = cmp.Or(orientationOf(v.Stop, orientations), facing(v.Heading), facing(stop.Heading), p.facing)
		poses = append(poses, p)
	}
	end := problem.End
	if problem.Return {
		end = &problem.Start
	}
	if end != nil && len(result.Path) > 0 {
		p := poseAt(problem.Grid, result.Path, len(result.Path)-1, []grid.Point{*end})
		p.facing = cmp.Or(facing(problem.EndHeading), p.facing)
		poses = append(poses, p)
	}
	return poses
}

// poseAt stands at the first of the given points that lies in a step's cell, or else at its
// centre. It faces the way of arrival or, at the start, of departure.
func poseAt(g *grid.Grid, path []grid.Cell, step int, given []grid.Point) stance {
	centre := g.Centre(path[step])
	p := stance{step, grid.Point{X: pose.Trim(centre.X), Y: pose.Trim(centre.Y)}, pose.Heading(0)}
	for _, point := range given {
		if cell, inside := g.Locate(point); inside && cell == path[step] {
			p.at = point
			break
		}
	}
	step = max(step, 1)
	if step < len(path) {
		from, to := path[step-1], path[step]
		frame, _ := g.Frame()
		// Rows count downwards, and the world's y upwards.
		p.facing = pose.Heading(math.Atan2(float64(from.Y-to.Y), float64(to.X-from.X)) + frame.Yaw)
	}
	return p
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
