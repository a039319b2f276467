package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/stopfile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// listedStops is the content of --stops, which comes first among a problem's stops.
type listedStops struct {
	stopfile.List
	// file is empty if the flag is not given.
	file string
}

// loadStops puts the stops of a file, if there is one, before those of --stop. Clock is true if INPUT has times on one.
func (c *console) loadStops(
	flags *problemFlags, flagged *problemspec.Spec, clock bool,
) (listed listedStops, err error) {
	path := flags.stopsFile
	if path == "" && flags.stopColumns != (stopfile.Columns{}) {
		return listed, exitWith(exitBadInput, "the flags for columns and --yaw-unit describe a stop file; give --stops")
	}
	if path == "" {
		if flagged.Has(problemspec.Stops) && len(flagged.Stops) == 0 {
			return listed, exitWith(exitBadInput, "--stops: the file's name is empty")
		}
		return listed, nil
	}
	name, data, err := c.read(path, textio.ListBytes)
	if err != nil {
		return listed, err
	}
	columns := flags.stopColumns
	columns.Clock = clock || flagged.Clock
	list, err := stopfile.Parse(name, data, columns, flagged.Sheets...)
	for slot, level := range flagged.Levels {
		if slot.Field == problemspec.Stops {
			slot.Item += len(list.Stops)
		}
		list.Levels.Set(slot, level)
	}
	flagged.Levels = list.Levels
	flagged.Stops = slices.Concat(list.Stops, flagged.Stops)
	flagged.Clock = flagged.Clock || list.Clock
	return listedStops{list, name}, err
}

func (l listedStops) place(stop int) string { return fmt.Sprintf("%s, line %d", l.file, l.Lines[stop]) }

// source names the line or the flag that gave a stop or, for -1, all of them.
func (l listedStops) source(stop int) string {
	switch {
	case stop < 0:
		return cmp.Or(l.file, "--stop")
	case stop < len(l.Lines):
		return l.place(stop)
	}
	return "--stop"
}

// locate puts a stop's file and line, if it has them, before a remark on it.
func (l listedStops) locate(stop int, remark string) string {
	if stop < len(l.Lines) {
		return l.place(stop) + ": " + remark
	}
	return remark
}

// locateAll does that for some stops, of which it names the first few lines.
func (l listedStops) locateAll(stops []gridtour.Skip, remark string) string {
	const mostNamed = 10
	var lines []string
	for _, s := range stops[:min(len(stops), mostNamed)] {
		if s.Stop < len(l.Lines) {
			lines = append(lines, strconv.Itoa(l.Lines[s.Stop]))
		}
	}
	if len(lines) < 2 {
		return l.locate(stops[0].Stop, remark)
	}
	if len(stops) > mostNamed {
		lines = append(lines, "...")
	}
	return fmt.Sprintf("%s, lines %s: %s", l.file, strings.Join(lines, ", "), remark)
}
