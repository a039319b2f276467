package gridtour

import (
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/precedence"
	"github.com/gridtour/gridtour/internal/plan"
	"github.com/gridtour/gridtour/internal/space/anywhere"
)

// nowhere is a cell of no map.
var nowhere = grid.Cell{X: -1}

// startAnywhere lets a task's route begin at whichever stop is best.
//
// An open route starts from a place that is no distance from any other. A round trip is tried from each place of
// each stop that waits for no other; with no rules on order it is the same from any stop, so one is enough.
func (f *footing[Place]) startAnywhere(task *plan.Task[Place]) error {
	const mostStarts = 1024
	if !task.Return {
		task.Starts = []Place{f.terminal(nowhere)}
		task.Ground = anywhere.Ground[Place]{Inner: task.Ground, Everywhere: task.Starts[0]}
		return nil
	}
	task.Starts = slices.MinFunc(task.Stops, func(a, b []Place) int { return len(a) - len(b) })
	if len(task.Before) > 0 {
		task.Starts = nil
		listed := map[Place]bool{}
		precedence.New(len(task.Stops), task.Before).Walk(func(stop int32) {
			for _, place := range task.Stops[stop] {
				if !listed[place] {
					listed[place], task.Starts = true, append(task.Starts, place)
				}
			}
		}, func() (int32, bool) { return 0, false })
	}
	if len(task.Starts) > mostStarts {
		return inputError("any_start", "the round trip could begin at %d cells: the limit is %d",
			len(task.Starts), mostStarts)
	}
	return nil
}
