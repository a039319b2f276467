// Package anneal holds what every ruin and recreate under simulated annealing needs, whatever it ruins: the
// cooling, the cycles, and quick random choices (Christiaens and Vanden Berghe 2020).
//
// Work is in about nanoseconds, counted and never timed, so that an annealing repeats exactly.
package anneal

import (
	"context"
	"math"
)

// Step changes a solution, keeps the change unless the energy rose by more than slack, and returns its work.
type Step func(slack float64) (work int64)

// Cooling lowers the temperature geometrically from Hot to Cold in the course of some Work.
type Cooling struct {
	Hot, Cold float64
	Work      int64
	spent     int64
}

// pollWork is the work between two looks at the context and the temperature.
const pollWork = 50e3

// Run takes steps until it has done some more work, the cooling is over, or ctx ends. It returns the work done.
func (c *Cooling) Run(ctx context.Context, work int64, random *Random, step Step) int64 {
	before := c.spent
	for end := min(before+work, c.Work); c.spent < end && ctx.Err() == nil; {
		temperature := c.Hot * math.Pow(c.Cold/c.Hot, c.Progress())
		for poll := min(c.spent+pollWork, end); c.spent < poll; {
			c.spent += step(-temperature * math.Log(1-random.Float()))
		}
	}
	return c.spent - before
}

// Progress runs from 0 to 1, at which the cooling is over.
func (c *Cooling) Progress() float64 { return min(float64(c.spent)/float64(c.Work), 1) }

// Cycles gives coolings ever more work, so that whenever a run is cut short, its last whole cooling had a good
// share of all the work.
type Cycles struct {
	// Work is that of the next cooling. Each has Growth times that of the one before.
	Work, Growth float64
}

// Next returns the work of a cooling.
func (c *Cycles) Next() int64 {
	const most = 1 << 42
	work := c.Work
	c.Work = min(work*c.Growth, most)
	return int64(work)
}
