package stopfile

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/internal/format/pose"
	"github.com/gridtour/gridtour/internal/syntax/table"
)

// facingColumns are those that say how a stop faces.
type facingColumns struct {
	yaw int
	// quaternion is x, y, z and w.
	quaternion [4]int
	// unit is the yaw's, or empty if nothing says.
	unit AngleUnit
	// signed says that some yaw has a degree sign.
	signed bool
}

func (r *rowReader) findQuaternion(given Columns) {
	q := &r.facing.quaternion
	words := table.Names{"q", "quat", "quaternion", "orientation", "orient", "ori", "o", "pose orientation",
		"pose pose orientation", "field pose orientation", "field pose pose orientation"}
	part := func(i int) table.Column {
		letter := table.Names{"xyzw"[i : i+1]}
		return table.Called(slices.Concat(words.Join(letter...), letter.Join(words...))...)
	}
	// With no w beside them, rot_x, rot_y and rot_z are Euler angles.
	rotations := table.Names{"rot", "rotation", "r"}
	if r.Candidates(table.Called(append(rotations.Join("w"), table.Names{"w"}.Join(rotations...)...)...)) != nil {
		words = append(words, rotations...)
	}
	for i := range q {
		q[i] = -1
		if given.Quaternion == [4]string{} || given.Quaternion[i] != "" {
			q[i] = r.find(part(i).NamedBy("--quaternion-columns", given.Quaternion[i]))
		}
	}
	if q[3] < 0 {
		r.findBareW()
	}
	if q[3] < 0 && q[2] >= 0 {
		r.list.warn(r.Header.Line, "%s is read as part of a quaternion whose w is 1; if it is a yaw, give --yaw-column",
			r.Header.Quote(q[2:3]))
	}
}

// findBareW takes a plain w beside a quaternion's z, or plain z and w if they make a unit quaternion in every row.
func (r *rowReader) findBareW() {
	q := &r.facing.quaternion
	z, w := r.Candidates(table.Called("z")), r.Candidates(table.Called("w"))
	notUnit := func(row table.Row) bool {
		sin, badZ := r.Number(row, z[0], "z")
		cos, badW := r.Number(row, w[0], "w")
		return badZ != nil || badW != nil || math.Abs(math.Hypot(sin, cos)-1) > 0.02
	}
	switch {
	case len(w) != 1:
	case q[2] >= 0:
		q[3] = r.Take(w[0])
	case len(z) == 1 && !slices.ContainsFunc(r.Rows, notUnit):
		q[2], q[3] = r.Take(z[0]), r.Take(w[0])
	}
}

// readFacing prefers a quaternion to a yaw, since it has no unit to get wrong.
func (r *rowReader) readFacing(row table.Row) pose.Orientation {
	const mostTilt, mostApart = 20 * degree, 2 * degree
	byYaw, q := r.readYaw(row), r.readQuaternion(row)
	if !q.Given() {
		return byYaw
	}
	if q.Tilt() > mostTilt {
		r.list.warn(row.Line, "the orientation tips the robot %.0f degrees from upright; check the order of its parts: "+
			"ROS messages have x, y, z, w, and RViz's panel has w, x, y, z", q.Tilt()/degree)
	}
	if byYaw.Given() && math.Abs(math.Remainder(q.Yaw()-byYaw.Yaw(), 2*math.Pi)) > mostApart {
		r.list.warn(row.Line, "the yaw and the quaternion disagree; the quaternion is used")
	}
	return q
}

// readQuaternion takes parts that are left out as ROS does: w is 1, and the others are 0.
func (r *rowReader) readQuaternion(row table.Row) pose.Orientation {
	q := r.facing.quaternion
	if !slices.ContainsFunc(q[:], func(column int) bool { return row.Text(column) != "" }) {
		return pose.Orientation{}
	}
	return pose.Orientation{
		X: r.number(row, q[0], "the orientation's x", 0), Y: r.number(row, q[1], "the orientation's y", 0),
		Z: r.number(row, q[2], "the orientation's z", 0), W: r.number(row, q[3], "the orientation's w", 1),
	}.Unit()
}
