package mapfile

import (
	"fmt"
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// notes adds stops and warnings to a map whose file names its own places.
type notes struct {
	*Map
	// named counts the uses of each stop's name, and warned those of each warning's format.
	named, warned map[string]int
}

func newNotes(m *Map) notes { return notes{m, map[string]int{}, map[string]int{}} }

// warn tells of each kind of doubt a few times.
func (n notes) warn(line int, format string, args ...any) {
	const mostTold = 5
	n.warned[format]++
	cause := fmt.Sprintf(format, args...)
	if n.warned[format] == mostTold {
		cause += "; any more like this are not listed"
	}
	if n.warned[format] <= mostTold {
		n.Warnings = append(n.Warnings, textio.Errorf(n.name, line, "%s", cause).Error())
	}
}

// addStop numbers a name that repeats: coin, coin 2, coin 3.
func (n notes) addStop(name string, at grid.Point) {
	unique := name
	for n.named[unique] > 0 {
		n.named[name]++
		unique = name + " " + strconv.Itoa(n.named[name])
	}
	n.named[unique] = 1
	n.Stops = append(n.Stops, gridtour.Stop{Name: unique, At: at})
}
