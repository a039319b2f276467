package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/problemfile"
	"github.com/gridtour/gridtour/internal/stopfile"
	"github.com/gridtour/gridtour/internal/textio"
)

// listedStops is the content of --stops, which comes first among a problem's stops.
type listedStops struct {
	stopfile.List
	// file is empty if the flag is not given.
	file string
}

// loadStops puts the stops of a file, if there is one, before those of --stop.
func (c *console) loadStops(flags *problemFlags, flagged *problemfile.Spec) (listed listedStops, err error) {
	path := flags.stopsFile
	if path == "" && flags.stopColumns != (stopfile.Columns{}) {
		return listed, exitWith(exitBadInput, "the flags for columns and --yaw-unit describe a stop file; give --stops")
	}
	if path == "" {
		if flagged.Has(problemfile.Stops) && len(flagged.Stops) == 0 {
			return listed, exitWith(exitBadInput, "--stops: the file's name is empty")
		}
		return listed, nil
	}
	name, data, err := c.read(path, textio.ListBytes)
	if err != nil {
		return listed, err
	}
	list, err := stopfile.Parse(name, data, flags.stopColumns)
	flagged.Stops = slices.Concat(list.Stops, flagged.Stops)
	return listedStops{list, name}, err
}

func (l listedStops) place(stop int) string { return fmt.Sprintf("%s, line %d", l.file, l.Lines[stop]) }

// source names the line or the flag that gave a field such as stops[2].at.
func (l listedStops) source(field string) string {
	index, _, _ := strings.Cut(strings.TrimPrefix(field, "stops["), "]")
	stop, err := strconv.Atoi(index)
	switch {
	case err != nil:
		return cmp.Or(l.file, "--stop")
	case stop < len(l.Lines):
		return l.place(stop)
	}
	return "--stop"
}

// located adds the file and the line to a reason that is about one of the listed stops.
func (l listedStops) located(reason string) string {
	quoted, _ := strconv.QuotedPrefix(strings.TrimPrefix(reason, "stop "))
	if name, err := strconv.Unquote(quoted); err == nil {
		for i, stop := range l.Stops {
			if cmp.Or(stop.Name, strconv.Itoa(i+1)) == name {
				return l.place(i) + ": " + reason
			}
		}
	}
	return reason
}
