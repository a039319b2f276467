package batch

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// A Moving AI scenario's row is: bucket, map name, map width, map height, start x, start y,
// goal x, goal y, length. The old form, which has no version line, lacks the map's size.
const scenarioFields, oldScenarioFields = 9, 7

func scenarioVersion(line []byte) (version string, found bool) {
	const word = "version"
	if len(line) < len(word) || !bytes.EqualFold(line[:len(word)], []byte(word)) {
		return "", false
	}
	return string(bytes.TrimSpace(line[len(word):])), true
}

func looksLikeScenarioRow(line []byte) bool {
	return line[0] >= '0' && line[0] <= '9' && len(bytes.Fields(line[:min(len(line), 4096)])) >= oldScenarioFields
}

// parseScenarioRow gives a job from the start to the goal with no stops.
func (l *jobLine) parseScenarioRow(g *grid.Grid) (spec problemspec.Spec, err error) {
	start, goal, err := scenarioEnds(strings.Fields(string(l.text)), l.dialect == bareScenario, g)
	if err != nil {
		return spec, textio.Errorf(l.file, l.number, "%v", err)
	}
	spec.Start, spec.End = g.Centre(start), new(g.Centre(goal))
	spec.Given = problemspec.Start | problemspec.End | problemspec.Stops | problemspec.Before
	return spec, nil
}

func scenarioEnds(fields []string, mayBeOld bool, g *grid.Grid) (start, goal grid.Cell, err error) {
	if len(fields) != scenarioFields && (len(fields) != oldScenarioFields || !mayBeOld) {
		return start, goal, fmt.Errorf("a scenario's row has %d fields (bucket, map, width, height, start x, start y, "+
			"goal x, goal y, length), not %d", scenarioFields, len(fields))
	}
	names := [...]string{"map width", "map height", "start x", "start y", "goal x", "goal y"}
	values := [len(names)]int{g.Width(), g.Height()}
	given := fields[2 : len(fields)-1]
	for i, field := range given {
		i += len(names) - len(given)
		if values[i], err = strconv.Atoi(field); err != nil {
			return start, goal, fmt.Errorf("%s: %s is not a whole number", names[i], textio.Excerpt(field))
		}
	}
	start, goal = grid.Cell{X: values[2], Y: values[3]}, grid.Cell{X: values[4], Y: values[5]}
	switch {
	case values[0] != g.Width() || values[1] != g.Height():
		err = fmt.Errorf("the row is for a map of %dx%d cells, and this map has %dx%d",
			values[0], values[1], g.Width(), g.Height())
	case !g.Contains(start):
		err = fmt.Errorf("the start %v is outside the map of %dx%d cells", start, g.Width(), g.Height())
	case !g.Contains(goal):
		err = fmt.Errorf("the goal %v is outside the map of %dx%d cells", goal, g.Width(), g.Height())
	}
	return start, goal, err
}
