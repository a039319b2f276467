package stopfile

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/format/pose"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// AngleUnit is the unit of a yaw.
type AngleUnit string

// The units.
const (
	Radians AngleUnit = "rad"
	Degrees AngleUnit = "deg"
)

const degree = math.Pi / 180

func (r *rowReader) findYaw(given Columns) {
	names := table.Names{"yaw", "theta", "th", "θ", "psi", "ψ", "phi", "heading", "angle",
		"yaw angle", "heading angle", "pose yaw", "pose theta", "goal yaw", "orientation", "rotation", "rot", "rz",
		"rot z", "rotation z", "euler z", "angle z", "direction", "facing"}.
		Join("", "rad", "radian", "radians", "deg", "degree", "degrees")
	yaw := table.Called(names...).NamedBy("--yaw-column", given.Yaw)
	r.facing.yaw = -1
	filled := func(column int) bool { return r.anyCell(column, func(text string) bool { return text != "" }) }
	if given.Yaw == "" && !slices.ContainsFunc(r.Candidates(yaw), filled) {
		return
	}
	column := r.find(yaw)
	// These two headings are as often over words, such as inbound, that say nothing of a pose.
	vague := given.Yaw == "" && table.Called("direction", "facing").Matches(r.Header.Text(column))
	if vague && !r.anyCell(column, func(text string) bool { return strings.ContainsAny(text, "0123456789") }) {
		r.list.warn(r.Header.Line, "ignored: %s, whose values are not numbers; a yaw is written as 1.57 or 90°",
			r.Header.Quote([]int{column}))
		return
	}
	r.facing.yaw = column
	r.facing.signed = r.anyCell(column, func(text string) bool { return strings.ContainsAny(text, degreeSigns) })
	r.settleYawUnit(given.YawUnit)
}

func (r *rowReader) anyCell(column int, holds func(text string) bool) bool {
	return slices.ContainsFunc(r.Rows, func(row table.Row) bool { return holds(row.Text(column)) })
}

func (r *rowReader) settleYawUnit(given AngleUnit) {
	heading := r.Header.Text(r.facing.yaw)
	stated, unknown := statedUnit(heading)
	r.facing.unit = cmp.Or(given, stated)
	switch {
	case given == "" && unknown != "":
		r.err = cmp.Or[error](r.err, textio.Errorf(r.Name, r.Header.Line,
			"the column %s says %s, which is not known; yaws run anticlockwise from the x axis: "+
				"if these do, give --yaw-unit rad or --yaw-unit deg, and otherwise convert them",
			textio.Excerpt(heading), textio.Excerpt(unknown)))
	case unknown != "", stated != "" && stated != r.facing.unit:
		r.list.warn(r.Header.Line, "the column %s says %s, but --yaw-unit has it read as %s, anticlockwise",
			textio.Excerpt(heading), textio.Excerpt(cmp.Or(unknown, string(stated))), given)
	}
}

// statedUnit reads a heading. unknown is a word in its brackets that is not understood, or one anywhere
// that names another unit or sense.
func statedUnit(heading string) (unit AngleUnit, unknown string) {
	heading = strings.ToLower(regexp.MustCompile(`(\p{Ll})(\p{Lu})`).ReplaceAllString(heading, "$1 $2"))
	heading = regexp.MustCompile(`(anti|counter)[ _-]?clockwise`).ReplaceAllString(heading, "ccw")
	foreign := []string{"mrad", "millirad", "milliradians", "mdeg", "cdeg", "millidegrees", "grad", "grads", "gradians",
		"gon", "turns", "cw", "clockwise", "compass"}
	bracket := strings.IndexAny(heading, "([")
	for _, span := range regexp.MustCompile(`[°º]|[^°º\s_.,;:/()\[\]-]+`).FindAllStringIndex(heading, -1) {
		word, bracketed := heading[span[0]:span[1]], bracket > 0 && span[0] > bracket
		endsIn := func(endings ...string) bool {
			return slices.ContainsFunc(endings, func(ending string) bool {
				return word == ending || !bracketed && strings.HasSuffix(word, ending)
			})
		}
		switch {
		case slices.Contains(foreign, word):
			unknown = word
		case endsIn("deg", "degs", "degree", "degrees", "°", "º"):
			unit = Degrees
		case endsIn("rad", "rads", "radian", "radians"):
			unit = Radians
		case bracketed && !slices.Contains([]string{"in", "ccw", "optional", "yaw", "z"}, word):
			unknown = word
		}
	}
	return unit, unknown
}

// degreeSigns has the ordinal indicator too, which some keyboards offer in the sign's place.
const degreeSigns = "°º"

func (r *rowReader) readYaw(row table.Row) pose.Orientation {
	text := row.Text(r.facing.yaw)
	if text == "" {
		return pose.Orientation{}
	}
	digits := cmp.Or(strings.TrimRight(text, degreeSigns), text)
	yaw := r.number(table.Row{Line: row.Line, Cells: []string{digits}}, 0, "yaw", 0)
	switch signed, unit := digits != text, r.facing.unit; {
	case signed && unit == Radians:
		r.err = cmp.Or[error](r.err, textio.Errorf(r.Name, row.Line,
			"yaw is %s, but its heading or --yaw-unit says radians; correct one of them", textio.Excerpt(text)))
	case signed || unit == Degrees:
		yaw *= degree
	case unit == "" && r.facing.signed && yaw != 0:
		r.err = cmp.Or[error](r.err, textio.Errorf(r.Name, row.Line,
			"yaw is %s, which could be radians, or degrees as in other rows; add ° or give --yaw-unit deg",
			textio.Excerpt(text)))
	case unit == "" && math.Abs(yaw) > 2*math.Pi+0.01:
		r.list.warn(row.Line, "the yaw %v is read as radians; if the yaws are degrees, give --yaw-unit deg", yaw)
	}
	return pose.Heading(yaw)
}
