// Package stopfile reads lists of stops: tables, JSON, the waypoints of RViz's Nav2 panel, and lists of ROS poses.
package stopfile

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/base/angle"
	"github.com/gridtour/gridtour/internal/format/pose"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/jsondoc"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
)

// Columns are the headings or keys that the user has named. One that is empty is told from the usual names.
type Columns struct {
	Position          table.PositionHeadings
	Name, Within, Yaw string
	// Loads has a heading for each kind of load, with commas between them.
	Loads string
	// Quaternion is x, y, z and w.
	Quaternion [4]string
	// YawUnit, if not empty, overrules the yaw's heading.
	YawUnit AngleUnit
	// Clock says that the rest of the problem has times such as 14:30, so that times are in seconds.
	Clock bool
}

func (c Columns) namesAny() bool { return c != Columns{YawUnit: c.YawUnit, Clock: c.Clock} }

func (c Columns) names(heading string) bool {
	named := append(c.Quaternion[:], c.Name, c.Within, c.Yaw)
	return slices.ContainsFunc(named, func(name string) bool { return strings.EqualFold(name, heading) })
}

// List is a file's stops, in its order. The slices are equally long.
type List struct {
	Stops []gridtour.Stop
	// Lines says where each stop begins in the file.
	Lines []int
	// Orientations holds the zero value for a stop that has none.
	Orientations []pose.Orientation
	// Warnings tell of things in the file that may not mean what its author thinks.
	Warnings []string
	// Levels has the floors that the file gives, and OneMapWarnings tell of them where the problem has none.
	Levels         problemspec.Levels
	OneMapWarnings []string
	// Clock says that some time is written like 14:30.
	Clock bool
	// Sheet is the title of the one that was read, and empty unless the file is a workbook.
	Sheet string
	file  string
	// warned lists the formats of the warnings.
	warned []string
	// checkUnits is nil unless the file has headings.
	checkUnits func(inMetres bool) error
}

// CheckUnits fails if the file says that its positions are in another unit than the map's.
func (l *List) CheckUnits(inMetres bool) error {
	if l.checkUnits == nil {
		return nil
	}
	return l.checkUnits(inMetres)
}

// warn tells of each kind of doubt once.
func (l *List) warn(line int, format string, args ...any) {
	if !slices.Contains(l.warned, format) {
		l.warned = append(l.warned, format)
		l.Warnings = append(l.Warnings, textio.Errorf(l.file, line, format, args...).Error())
	}
}

// warnOfField tells of the first few fields that lie beside the stops.
func (l *List) warnOfField(line int, key string) {
	const mostTold = 5
	if len(l.Warnings) < mostTold {
		warning := textio.Errorf(l.file, line, "the field %s is ignored", textio.Excerpt(key))
		l.Warnings = append(l.Warnings, warning.Error())
	} else {
		l.warn(line, "more fields are ignored")
	}
}

func isMapFrame(name string) bool {
	return name == "" || name == "map" || strings.HasSuffix(name, "/map")
}

const (
	wrongFrame    = "the pose is in the frame %s; give it in the frame map"
	tooManyStops  = "the file has too many stops: the limit is %d"
	thirdIsHeight = "a position's third number is read as a height, and ignored; if it is a heading, give it as yaw"
)

func (l *List) add(line int, stop gridtour.Stop, facing pose.Orientation) {
	if facing.Given() {
		stop.Heading = new(angle.Degrees(facing.Yaw()))
	}
	l.Stops = append(l.Stops, stop)
	l.Lines = append(l.Lines, line)
	l.Orientations = append(l.Orientations, facing)
}

// Parse tells a file's format from its content and its name's extension. A file with no stops is an error.
// Of a workbook, it prefers the given sheets.
func Parse(name string, data []byte, given Columns, sheets ...string) (List, error) {
	list, err := read(table.File{Name: name, Data: data, Sheets: sheets}, given)
	if err != nil {
		return List{}, err
	}
	if len(list.Stops) == 0 {
		return List{}, textio.Errorf(name, 0, "the file lists no stops")
	}
	return list, nil
}

func read(file table.File, given Columns) (List, error) {
	name, data := file.Name, file.Data
	if len(data) > textio.ListBytes {
		return List{}, textio.TooLarge(name, textio.ListBytes)
	} else if workbook.Is(data) {
		return readTableFile(file, given)
	}
	if err := table.RefuseWorkbook(name, data); err != nil {
		return List{}, err
	}
	text, err := textio.Decode(name, data)
	if err != nil {
		return List{}, err
	}
	return readerFor(name, text)(name, text, given)
}

func readerFor(name string, text []byte) func(name string, text []byte, given Columns) (List, error) {
	const sniffed = 1 << 12
	head := bytes.TrimSpace(text[:min(len(text), sniffed)])
	has := func(part string) bool { return bytes.Contains(head, []byte(part)) }
	opens := func(key string) bool {
		return bytes.HasPrefix(head, []byte(key)) || has("\n"+key) || has("\r"+key) || has("{"+key)
	}
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".csv" || extension == ".tsv":
		return readTable
	case extension == ".yaml" || extension == ".yml", opens("waypoints:"), opens("poses:"), opens(
		"pose:"), opens("header:"), opens("- "),
		has(`"poses"`) && has(`"position"`), has(`"waypoints"`) && has(`"pose"`):
		return readPoses
	case extension == ".json", bytes.IndexAny(head, "[{") == 0:
		return readJSON
	case regexp.MustCompile(`(?m)^\s*([^\s,;]+: +[\[{]|x: )`).Match(head):
		return readPoses
	}
	return readTable
}

// readJSON takes stops as a problem has them, and otherwise any form that YAML may have.
func readJSON(name string, text []byte, given Columns) (List, error) {
	list, err := readProblemStops(name, text)
	ownForm := regexp.MustCompile(`"(at|any_of)"\s*:\s*\[`)
	if err == nil && len(list.Stops) > 0 && list.Levels == nil || !json.Valid(text) || ownForm.Match(text) {
		return list, err
	}
	return readPoses(name, text, given)
}

// readProblemStops takes a list of stops as a problem has it, or an object with such a list as its stops.
func readProblemStops(name string, text []byte) (list List, err error) {
	r := jsondoc.New(name, 1, text)
	list.file = name
	readList := func() {
		r.List(gridtour.MaxStops, func(i int) {
			list.add(r.Line(), problemspec.ReadStop(r, i, &list.Levels), pose.Orientation{})
		})
		list.Clock = r.MetClock()
	}
	if r.IsList() {
		readList()
		return list, r.Err()
	}
	r.Object(func(key []byte) {
		if string(key) == "stops" {
			readList()
		} else {
			list.warnOfField(r.Line(), string(key))
			r.Raw()
		}
	})
	return list, r.Err()
}
