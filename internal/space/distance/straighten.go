package distance

import "github.com/gridtour/gridtour/grid"

// extended appends a stretch, or lengthens the last one if it has the same heading.
func extended(runs []stretch, run stretch) []stretch {
	if last := len(runs) - 1; last >= 0 && runs[last].heading == run.heading {
		runs[last].steps += run.steps
		return runs
	}
	return append(runs, run)
}

// straighten rewrites a leg with fewer turns at the same cost. Wherever two stretches with
// one heading have another between them, it tries to move that one to either side.
func (s *searcher) straighten(leg []grid.Cell) {
	runs := s.runs[:0]
	for end := 0; end < len(leg)-1; {
		begin, dx, dy := end, leg[end+1].X-leg[end].X, leg[end+1].Y-leg[end].Y
		for end++; end < len(leg)-1 && leg[end+1].X-leg[end].X == dx && leg[end+1].Y-leg[end].Y == dy; {
			end++
		}
		runs = extended(runs, stretch{toward(dx, dy), end - begin})
		for n := len(runs); n >= 3 && runs[n-3].heading == runs[n-1].heading; n = len(runs) {
			first, middle, last := runs[n-3], runs[n-2], runs[n-1]
			joined := stretch{first.heading, first.steps + last.steps}
			if s.swapStretches(leg[end-last.steps-middle.steps:], middle, last) {
				runs = append(runs[:n-3], joined, middle)
			} else if s.swapStretches(leg[end-joined.steps-middle.steps:], first, middle) {
				runs = append(extended(runs[:n-3], middle), joined)
			} else {
				break
			}
		}
	}
	s.runs = runs
}

// swapStretches exchanges the two stretches that begin a path, if that is legal and costs the same.
func (s *searcher) swapStretches(path []grid.Cell, first, second stretch) bool {
	spot, step, change := s.spot(path[0]), 0, int64(0)
	for _, run := range [2]stretch{second, first} {
		for range run.steps {
			if s.exitsAt(spot, false)>>run.heading&1 == 0 {
				return false
			}
			spot, step = spot+s.offsets[run.heading], step+1
			if s.prices.BySpot != nil {
				change += int64(s.stepInto(spot, run.heading) - s.StepCost(path[step-1], path[step]))
			}
		}
	}
	if change != 0 {
		return false
	}
	walked(walked(path[:1], second), first)
	return true
}
