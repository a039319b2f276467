package routefile

import (
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// pose is where a robot stands at one step of a path, and how it faces.
type pose struct {
	step   int
	at     grid.Point
	facing Orientation
}

// goals returns a pose for each visit, and then for the end if the problem has one.
func goals(problem gridtour.Problem, result gridtour.Result, orientations []Orientation) []pose {
	poses := make([]pose, 0, len(result.Visits)+1)
	for _, v := range result.Visits {
		stop := problem.Stops[v.Stop]
		given := stop.AnyOf
		if len(given) == 0 {
			given = []grid.Point{stop.At}
		}
		p := poseAt(problem.Grid, result.Path, v.Step, given)
		if v.Stop < len(orientations) && orientations[v.Stop] != (Orientation{}) {
			p.facing = orientations[v.Stop]
		}
		poses = append(poses, p)
	}
	end := problem.End
	if problem.Return {
		end = &problem.Start
	}
	if end != nil && len(result.Path) > 0 {
		poses = append(poses, poseAt(problem.Grid, result.Path, len(result.Path)-1, []grid.Point{*end}))
	}
	return poses
}

// poseAt stands at the first of the given points that lies in a step's cell, or else at its
// centre. It faces the way of arrival or, at the start, of departure.
func poseAt(g *grid.Grid, path []grid.Cell, step int, given []grid.Point) pose {
	centre := g.Centre(path[step])
	p := pose{step, grid.Point{X: trim(centre.X), Y: trim(centre.Y)}, Heading(0)}
	for _, point := range given {
		if cell, inside := g.Locate(point); inside && cell == path[step] {
			p.at = point
			break
		}
	}
	if step = max(step, 1); step < len(path) {
		from, to := path[step-1], path[step]
		frame, _ := g.Frame()
		// Rows count downwards, and the world's y upwards.
		p.facing = Heading(math.Atan2(float64(from.Y-to.Y), float64(to.X-from.X)) + frame.Yaw)
	}
	return p
}

// trim drops the noise of binary fractions.
func trim(value float64) float64 { return math.Round(value*1e10) / 1e10 }
