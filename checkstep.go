package gridtour

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
	"github.com/gridtour/gridtour/internal/verify/referee"
)

// walk follows the path, and opens each door once its key has been served.
func (c *checker) walk() error {
	if c.AnyAngle {
		return c.walkLine()
	}
	path, judge := c.result.Path, c.referee
	walker := referee.Walker{TurnCost: c.TurnCost}
	if c.Heading != nil {
		frame, _ := c.Grid.Frame()
		walker.Face(*c.Heading*math.Pi/180 - frame.Yaw)
	}
	c.running = make([]float64, len(path))
	for step, cell := range path {
		if step == 0 || c.opensDoorAt(step-1) {
			judge.Grid = c.usableBefore(step)
		}
		switch {
		case !c.Grid.Contains(cell):
			return faultError("step %d: cell %s is outside the map", step, c.spell(cell))
		case !c.referee.Grid.Free(cell):
			return faultError("step %d: cell %s is %s", step, c.spell(cell), c.site.Describe(c.site.Layers().At(cell)))
		case !judge.Grid.Free(cell):
			return faultError("step %d: cell %s is shut by a door whose key has not been served", step, c.spell(cell))
		case step == 0:
			continue
		}
		price, turned, objection := walker.Move(judge, path[step-1], cell)
		if objection != "" {
			return faultError("step %d, from cell %s to %s, %s", step, c.spell(path[step-1]), c.spell(cell), objection)
		}
		if c.running[step] = c.running[step-1] + price; turned {
			c.corners = append(c.corners, step-1)
		}
		if walker.Landed() {
			c.jumps = append(c.jumps, step-1, step)
		}
	}
	return nil
}

func (c *checker) spell(cell grid.Cell) string {
	return (*raster.Raster)(c.Grid).SpellCell(cell.X, cell.Y)
}

// keySteps has, for each key, the step at which it is served, or math.MaxInt.
func (c *checker) keySteps() []int {
	for len(c.unlocked) < len(c.keys) {
		stop, step := c.keys[len(c.unlocked)].Stop, math.MaxInt
		if i := slices.IndexFunc(c.result.Visits, func(v Visit) bool { return v.Depot == nil && v.Stop == stop }); i >= 0 {
			step = c.result.Visits[i].Step
		}
		c.unlocked = append(c.unlocked, step)
	}
	return c.unlocked
}

func (c *checker) opensDoorAt(step int) bool { return slices.Contains(c.keySteps(), step) }

// usableBefore is the usable cells, with a wall for each door whose key is not served before a step.
func (c *checker) usableBefore(step int) *grid.Grid {
	var walls []grid.Cell
	for i, served := range c.keySteps() {
		if served >= step {
			walls = append(walls, c.keys[i].Doors...)
		}
	}
	if walls == nil {
		return c.referee.Grid
	}
	return c.site.Layers().Block(walls).Usable
}

func (l *layout) refereeLinks() (links referee.Links) {
	for _, link := range l.Links {
		from, _ := l.Grid.Locate(link.From)
		to, _ := l.Grid.Locate(link.To)
		if links = links.With(from, to, link.Cost); !link.OneWay {
			links = links.With(to, from, link.Cost)
		}
	}
	return links
}
