// Package pose says how a robot faces, for the files that give a heading and those that pass it on.
package pose

import "math"

// Orientation is a unit quaternion. The zero value means that none is given.
type Orientation struct{ X, Y, Z, W float64 }

// Heading is a turn anticlockwise from the x axis, in radians.
func Heading(yaw float64) Orientation {
	sin, cos := math.Sincos(yaw / 2)
	return Orientation{Z: Trim(sin), W: Trim(cos)}
}

// Trim drops the noise of binary fractions.
func Trim(value float64) float64 { return math.Round(value*1e10) / 1e10 }

// Given reports whether q is not the zero value.
func (q Orientation) Given() bool { return q != Orientation{} }

// Unit leaves a quaternion as it is written if that is zero, or near enough to length 1 for Nav2.
func (q Orientation) Unit() Orientation {
	const tolerance = 1e-5
	largest := max(math.Abs(q.X), math.Abs(q.Y), math.Abs(q.Z), math.Abs(q.W))
	if largest == 0 || math.Abs(q.length()-1) < tolerance {
		return q
	}
	q = q.over(largest) // so that the length is finite
	return q.over(q.length())
}

func (q Orientation) length() float64 { return math.Sqrt(q.X*q.X + q.Y*q.Y + q.Z*q.Z + q.W*q.W) }

func (q Orientation) over(d float64) Orientation {
	return Orientation{q.X / d, q.Y / d, q.Z / d, q.W / d}
}

// Yaw is the heading, in radians from -π to π.
func (q Orientation) Yaw() float64 {
	return math.Atan2(2*(q.W*q.Z+q.X*q.Y), q.W*q.W+q.X*q.X-q.Y*q.Y-q.Z*q.Z)
}

// Tilt is how far the robot leans from upright, in radians.
func (q Orientation) Tilt() float64 {
	return 2 * math.Atan2(math.Hypot(q.X, q.Y), math.Hypot(q.Z, q.W))
}
