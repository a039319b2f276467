package routefile

import (
	"iter"
	"math"

	"github.com/gridtour/gridtour"
)

// halts yields the steps that a robot is sent to, each with its visit. A route that covers a floor is told by its
// corners too, which have no visit. The last step is among those unless the robot is sent to the end anyway.
func halts(problem *gridtour.Problem, route *gridtour.Route, withLast bool) iter.Seq2[int, *gridtour.Visit] {
	return func(yield func(int, *gridtour.Visit) bool) {
		step, path := 1, route.Path
		cornersBefore := func(end int) bool {
			for ; problem.Cover != nil && step < min(end, len(path)); step++ {
				turns := withLast
				if step+1 < len(path) {
					turns = path[step-1].X+path[step+1].X != 2*path[step].X || path[step-1].Y+path[step+1].Y != 2*path[step].Y
				}
				if turns && !yield(step, nil) {
					return false
				}
			}
			return true
		}
		for i := range route.Visits {
			v := &route.Visits[i]
			if !cornersBefore(v.Step) || !yield(v.Step, v) {
				return
			}
			step = v.Step + 1
		}
		cornersBefore(len(path))
	}
}

// served says how many stops some routes serve, or how much of a floor they cover.
func served(problem *gridtour.Problem, result *gridtour.Result, stops int) string {
	if problem.Cover == nil {
		return Count(stops, "stop")
	}
	return Covered(result) + " covered"
}

// Covered writes a result's share, rounded down.
func Covered(result *gridtour.Result) string {
	return Rounded(math.Floor(result.Covered*1e4)/100, 2) + "%"
}
