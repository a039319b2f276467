//go:build !rowsonly

package mapfile

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/yamldoc"
)

// rosHeader is what a ROS map's YAML file says.
type rosHeader struct {
	thresholds
	image     string
	imageLine int
	frame     grid.Frame
	// assumed tells of each value that stands in for what the file lacks.
	assumed []string
}

func (s source) readROS(data []byte) (*Map, error) {
	h, err := s.readROSHeader(data)
	if err != nil {
		return nil, err
	}
	if s.ReadFile == nil {
		return nil, textio.Errorf(s.name, h.imageLine, "a ROS map needs its image %s, and no other file can be read here",
			textio.Excerpt(h.image))
	}
	pixels, err := s.findImage(&h)
	if err != nil && strings.ContainsFunc(h.image, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return nil, textio.Errorf(s.name, h.imageLine, "image: %q cannot be read; %s", h.image, yamldoc.BackslashAdvice)
	} else if err != nil {
		return nil, textio.Errorf(s.name, h.imageLine, "image: %v", err)
	}
	m, freed, err := source{name: h.image, Options: s.Options}.readImage(pixels, h.thresholds)
	if err != nil {
		return nil, fmt.Errorf("%s: image: %w", s.name, err)
	}
	if m.Grid, err = m.Grid.WithFrame(h.frame); err != nil {
		return nil, textio.Errorf(s.name, 0, "%v", err)
	}
	if m.SpeedMask != nil {
		m.SpeedMask, _ = m.SpeedMask.WithFrame(h.frame) // the frame has passed
	}
	m.Format, m.name = ROS, s.name
	for _, warning := range h.warnings(freed) {
		m.Warnings = append(m.Warnings, s.name+": "+warning)
	}
	return m, nil
}

// findImage looks beside the header for an image that is not where the header says, as when another machine saved it.
func (s source) findImage(h *rosHeader) ([]byte, error) {
	pixels, err := s.ReadFile(h.image)
	if err == nil {
		return pixels, nil
	}
	slashed := strings.ReplaceAll(h.image, `\`, "/")
	if slashed != h.image {
		if pixels, err := s.ReadFile(slashed); err == nil {
			return pixels, nil
		}
	}
	base := path.Base(slashed)
	if base == h.image {
		return nil, err
	}
	pixels, besideErr := s.ReadFile(base)
	if besideErr != nil {
		return nil, fmt.Errorf("%w; nor can %s be read beside this file", err, base)
	}
	h.image = base
	h.assume("the image's path leads to nothing readable here, so %s beside this file is used", base)
	return pixels, nil
}

func (h *rosHeader) assume(format string, args ...any) {
	h.assumed = append(h.assumed, fmt.Sprintf(format, args...))
}

// readROSHeader reads the same fields as Nav2 does, and ignores others.
func (s source) readROSHeader(data []byte) (h rosHeader, err error) {
	f := yamldoc.Parse(s.name, data)
	if len(f.Documents) != 1 || f.Documents[0].Kind != yamldoc.Mapping {
		f.Fail(yamldoc.Node{},
			"a ROS map is one YAML mapping with image, resolution, origin, negate, occupied_thresh and free_thresh")
		return h, f.Err()
	}
	top := f.Documents[0]
	top.Line = 0 // a missing field has no line
	for _, key := range [...]string{"waypoints", "poses"} {
		if f.Field(top, key).Kind != yamldoc.Null && f.Field(top, "image").Kind == yamldoc.Null {
			f.Fail(top, "this is a list of %s, not a map", key)
		}
	}
	image, resolution := f.Field(top, "image"), f.Field(top, "resolution")
	h.image, h.imageLine = image.Text, int(image.Line)
	if image.Kind != yamldoc.Scalar || h.image == "" {
		f.Expected(image, "the name of a PGM, PNG, BMP or JPEG file")
	}
	h.frame.Resolution = f.Number(resolution)
	if h.frame.Resolution <= 0 {
		f.Expected(resolution, "a cell's side in metres, above 0")
	}
	h.readOrigin(f, f.Field(top, "origin"))
	h.negate = readNegate(f, h.fieldOr(f, top, "negate", 0))
	h.occupied = float32(f.Number(h.fieldOr(f, top, "occupied_thresh", usualOccupied)))
	h.free = float32(f.Number(h.fieldOr(f, top, "free_thresh", usualFree)))
	field := f.Field(top, "mode")
	h.mode = mode(strings.ToLower(field.Text))
	if field.Kind == yamldoc.Null {
		h.mode = trinary
	} else if h.mode != trinary && h.mode != scale && h.mode != raw {
		f.Expected(field, "trinary, scale or raw")
	}
	return h, f.Err()
}

func (h *rosHeader) readOrigin(f *yamldoc.File, n yamldoc.Node) {
	// The map saver prints the yaw of an empty quaternion as -nan, or as -nan(ind) on Windows.
	if len(n.Items) == 3 {
		yaw := n.Items[2].Text
		if word, _, _ := strings.Cut(strings.TrimLeft(yaw, "+-."), "("); strings.EqualFold(word, "nan") {
			n.Items = slices.Clone(n.Items)
			n.Items[2].Text = "0"
			h.assume("the origin's yaw is %s, and is taken as 0", textio.Excerpt(yaw))
		}
	}
	origin := f.Numbers(n, 3, 3, "three numbers, [x, y, yaw]")
	h.frame.Origin, h.frame.Yaw = grid.Point{X: origin[0], Y: origin[1]}, origin[2]
}

// fieldOr gives a missing field the value that Nav2's map saver writes.
func (h *rosHeader) fieldOr(f *yamldoc.File, top yamldoc.Node, key string, usual float64) yamldoc.Node {
	n := f.Field(top, key)
	if n.Kind == yamldoc.Null {
		n.Kind, n.Text = yamldoc.Scalar, fmt.Sprint(usual)
		h.assume("%s is missing, and is taken as the usual %s; Nav2 needs it written", key, n.Text)
	}
	return n
}

func readNegate(f *yamldoc.File, n yamldoc.Node) bool {
	switch strings.ToLower(n.Text) {
	case "true", "yes", "y", "on":
		return true
	case "false", "no", "n", "off":
		return false
	}
	value, err := strconv.Atoi(n.Text)
	if err != nil {
		f.Expected(n, "0 or 1")
	}
	return value != 0
}

// warnings takes the count of cells in an unseen grey that became floor.
func (h *rosHeader) warnings(freed int) []string {
	warnings := h.assumed
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	if h.frame.Yaw != 0 {
		warn("the origin's yaw of %g turns the map, here as in RViz; Nav2's costmap ignores it, "+
			"and will plan on the map unturned", h.frame.Yaw)
	}
	switch {
	case h.mode == raw:
	case h.free < 0 || h.occupied > 1:
		warn("free_thresh is %g and occupied_thresh %g, but a pixel's occupancy is only ever from 0 to 1", h.free, h.occupied)
	case h.free > h.occupied:
		warn("free_thresh %g is above occupied_thresh %g; the cells between them are free", h.free, h.occupied)
	case freed == 0 || h.negate:
	case h.mode == scale && h.free == 0 && h.occupied == 1: // Nav2's recipe for a mask, in which every grey is a value
	case h.mode == scale:
		warn("in scale mode the grey that usually means unknown is floor (cells: %d); to keep them unknown, "+
			"use mode trinary with free_thresh %g", freed, usualFree)
	default:
		warn("free_thresh %g turns the grey that usually means unknown into floor (cells: %d), as it does in Nav2; "+
			"to keep them unknown, set it to %g", h.free, freed, usualFree)
	}
	return warnings
}
