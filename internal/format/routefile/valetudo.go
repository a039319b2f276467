package routefile

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// ValetudoFormat is the name of what [ValetudoGoals] writes.
const ValetudoFormat = "valetudo-goals"

// ForOneRobot reports whether a format holds one vehicle's route.
func ForOneRobot(format string) bool {
	return format == ValetudoFormat || strings.HasPrefix(format, "nav2-")
}

// CheckFormat returns a [gridtour.InputError] if a map's positions mean nothing to the robot that a format is for.
func CheckFormat(format string, g *grid.Grid) error {
	if frame, _ := g.Frame(); format == ValetudoFormat && !frame.YDown {
		return &gridtour.InputError{
			Field: "output", Cause: "Valetudo's goals need the robot's own map; give that, or choose another format",
		}
	} else if format != ValetudoFormat && ForOneRobot(format) {
		return CheckNav2(g)
	}
	return nil
}

// ValetudoGoals writes a line for each visit, and for the end if there is one. Each is the body of a request to
// Valetudo's GoToLocationCapability, in whole centimetres, and holds none of the user's text.
func ValetudoGoals(w io.Writer, problem gridtour.Problem, result gridtour.Result) error {
	if err := checkOneFloor(problem.Grid, &result); err != nil {
		return err
	}
	if result.Routes != nil {
		return &gridtour.InputError{Field: "vehicle", Cause: "Valetudo's goals are one vehicle's route; say which"}
	} else if err := CheckFormat(ValetudoFormat, problem.Grid); err != nil {
		return err
	}
	// Rounding down keeps a goal in its cell.
	centimetres := func(metres float64) int { return int(math.Floor(100*metres + 1e-6)) }
	out := bufio.NewWriter(w)
	for _, goal := range goals(problem, result, nil) {
		fmt.Fprintf(out, `{"action":"goto","coordinates":{"x":%d,"y":%d}}`+"\n",
			centimetres(goal.at.X), centimetres(goal.at.Y))
	}
	return out.Flush()
}
