// Package stopfile reads lists of stops: tables, JSON, the waypoints of RViz's Nav2 panel, and lists of ROS poses.
package stopfile

import (
	"bytes"
	"math"
	"path/filepath"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/jsondoc"
	"github.com/gridtour/gridtour/internal/problemfile"
	"github.com/gridtour/gridtour/internal/routefile"
	"github.com/gridtour/gridtour/internal/table"
	"github.com/gridtour/gridtour/internal/textio"
)

// List is a file's stops, in its order. The slices are equally long.
type List struct {
	Stops []gridtour.Stop
	// Lines says where each stop begins in the file.
	Lines []int
	// Orientations holds the zero value for a stop that has none.
	Orientations []routefile.Orientation
	// Warnings tell of things in the file that may not mean what its author thinks.
	Warnings []string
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

func (l *List) warn(file string, line int, format string, args ...any) {
	const most = 5
	if len(l.Warnings) < most {
		l.Warnings = append(l.Warnings, textio.Errorf(file, line, format, args...).Error())
	}
}

// inRadians warns of a yaw that looks like degrees.
func (l *List) inRadians(file string, line int, yaw float64) routefile.Orientation {
	if math.Abs(yaw) > 2*math.Pi+0.01 {
		l.warn(file, line, "the yaw %v is read as radians", yaw)
	}
	return routefile.Heading(yaw)
}

func isMapFrame(name string) bool {
	return name == "" || name == "map" || strings.HasSuffix(name, "/map")
}

const wrongFrame = "the pose is in the frame %s; give it in the frame map"

func (l *List) add(line int, stop gridtour.Stop, facing routefile.Orientation) {
	l.Stops, l.Lines, l.Orientations = append(l.Stops, stop), append(l.Lines, line), append(l.Orientations, facing)
}

// Parse tells a file's format from its content and its name's extension. A file with no stops is an error.
func Parse(name string, data []byte) (List, error) {
	if len(data) > textio.ListBytes {
		return List{}, textio.TooLarge(name, textio.ListBytes)
	}
	if err := table.RefuseWorkbook(name, data); err != nil {
		return List{}, err
	}
	text, err := textio.Decode(name, data)
	if err != nil {
		return List{}, err
	}
	list, err := readerFor(name, text)(name, text)
	if err != nil {
		return List{}, err
	}
	if len(list.Stops) == 0 {
		return List{}, textio.Errorf(name, 0, "the file lists no stops")
	}
	return list, nil
}

func readerFor(name string, text []byte) func(name string, text []byte) (List, error) {
	const sniffed = 1 << 12
	head := bytes.TrimSpace(text[:min(len(text), sniffed)])
	has := func(part string) bool { return bytes.Contains(head, []byte(part)) }
	opens := func(key string) bool {
		return bytes.HasPrefix(head, []byte(key)) || has("\n"+key) || has("\r"+key) || has("{"+key)
	}
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".csv" || extension == ".tsv":
		return readTable
	case extension == ".yaml" || extension == ".yml", opens("waypoints:"), opens("poses:"), opens("pose:"), opens("header:"), opens("- "),
		has(`"poses"`) && has(`"position"`), has(`"waypoints"`) && has(`"pose"`):
		return readPoses
	case extension == ".json", bytes.IndexAny(head, "[{") == 0:
		return readJSON
	}
	return readTable
}

// readJSON takes a list of stops as a problem has it, or an object with such a list as its stops.
func readJSON(name string, text []byte) (list List, err error) {
	r := jsondoc.New(name, 1, text)
	readList := func() {
		r.List(gridtour.MaxStops, func(int) { list.add(r.Line(), problemfile.ReadStop(r), routefile.Orientation{}) })
	}
	if r.IsList() {
		readList()
		return list, r.Err()
	}
	r.Object(func(key []byte) {
		if string(key) == "stops" {
			readList()
		} else {
			r.Raw()
		}
	})
	return list, r.Err()
}
