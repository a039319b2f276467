package mapfile

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// scaleLine is a first line that puts a text map or a floor plan in metres, with y upwards:
//
//	gridtour scale: cell 0.5 m / top left -2 30
//
// It gives the top corner so that rows can be added below.
type scaleLine struct {
	file string
	cell float64
	// topLeft is nil if the bottom left corner is the origin.
	topLeft *grid.Point
}

const scalePrefix = "gridtour scale"

func isScale(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, `" `), scalePrefix) }

// parseScale returns nil for a line that is no scale.
func parseScale(file, line string) (*scaleLine, error) {
	if !isScale(line) {
		return nil, nil
	}
	words := strings.Fields(strings.Trim(line, "\",;|\t "))
	var numbers []float64
	for i, word := range words {
		if value, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64); err == nil {
			words[i], numbers = "N", append(numbers, value)
		}
	}
	switch strings.Join(words, " ") {
	case scalePrefix + ": cell N m":
		return &scaleLine{file, numbers[0], nil}, nil
	case scalePrefix + ": cell N m / top left N N":
		return &scaleLine{file, numbers[0], &grid.Point{X: numbers[1], Y: numbers[2]}}, nil
	}
	return nil, textio.Errorf(file, 1, "write the scale as %q, or with %q after it",
		scalePrefix+": cell 0.5 m", "/ top left -2 30")
}

// readScaled reads text that may begin with a scale. The reader gets an empty line in its place.
func (s source) readScaled(text []byte, read func(source, []byte) (*Map, error)) (*Map, error) {
	const longest = 1 << 16
	first, _, _ := textio.CutLine(text[:min(len(text), longest)])
	if !bytes.Contains(first, []byte(scalePrefix)) {
		return read(s, text)
	}
	scale, err := parseScale(s.name, string(first))
	if err != nil {
		return nil, err
	} else if scale != nil {
		s.Labels, text = true, text[len(first):]
	}
	m, err := read(s, text)
	if err != nil {
		return nil, err
	}
	return m, scale.place(m)
}

// place turns a map's positions into metres. A nil scale leaves them as cells.
func (s *scaleLine) place(m *Map) (err error) {
	if s == nil {
		return nil
	}
	frame := grid.Frame{Resolution: s.cell}
	if s.topLeft != nil {
		frame.Origin = grid.Point{X: s.topLeft.X, Y: s.topLeft.Y - s.cell*float64(m.Grid.Height())}
	}
	if m.Grid, err = m.Grid.WithFrame(frame); err != nil {
		return textio.Errorf(s.file, 1, "the scale: %v", err)
	}
	marks := []*grid.Point{m.Start, m.End}
	for i := range m.Stops {
		marks = append(marks, &m.Stops[i].At)
	}
	for _, at := range marks {
		if at != nil {
			*at = m.Grid.Centre(grid.Cell{X: int(at.X), Y: int(at.Y)})
		}
	}
	return nil
}
