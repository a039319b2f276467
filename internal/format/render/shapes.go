package render

import (
	"image/color"
	"math"
)

// dart is an arrowhead centred on a point. Its direction has length 1.
func dart(at, direction point, length float64) []point {
	along, across := direction.times(length), direction.right().times(0.42*length)
	back := at.minus(along.times(0.45))
	return []point{at.plus(along.times(0.55)), back.plus(across), at.minus(along.times(0.25)), back.minus(across)}
}

// thinArrow is an arrow of lines, which cannot be mistaken for a route's arrowheads.
func thinArrow(at, direction point, length float64) [][]point {
	tip := at.plus(direction.times(length / 2))
	barbs, across := tip.minus(direction.times(0.36*length)), direction.right().times(0.32*length)
	return [][]point{{at.minus(direction.times(length / 2)), tip}, {barbs.plus(across), tip, barbs.minus(across)}}
}

func saltire(at point, reach float64) [][]point {
	down, up := point{reach, reach}, point{reach, -reach}
	return [][]point{{at.minus(down), at.plus(down)}, {at.minus(up), at.plus(up)}}
}

// circle is a closed line: its last point is its first.
func circle(centre point, radius float64) []point {
	sides := int(min(max(8*math.Sqrt(radius), 10), 120))
	points := make([]point, sides+1)
	for i := range points {
		points[i] = centre.plus(heading(2 * math.Pi * float64(i) / float64(sides)).times(radius))
	}
	return points
}

// bow is a quadratic Bézier curve.
func bow(from, control, to point, pieces int) []point {
	points := make([]point, pieces+1)
	for i := range points {
		t := float64(i) / float64(pieces)
		points[i] = from.towards(control, t).towards(control.towards(to, t), t)
	}
	return points
}

// pace visits a line at even distances, the first of them half a spacing in.
func pace(line []point, spacing float64, visit func(at, direction point)) {
	next := spacing / 2
	for i := 1; i < len(line); i++ {
		step := line[i].minus(line[i-1])
		length, direction := step.length(), step.unit()
		for ; next <= length; next += spacing {
			visit(line[i-1].plus(direction.times(next)), direction)
		}
		next -= length
	}
}

func dashed(line []point) (dashes [][]point) {
	pace(line, 7, func(at, direction point) {
		dashes = append(dashes, []point{at.minus(direction.times(1.5)), at.plus(direction.times(1.5))})
	})
	return dashes
}

// pill fills a box whose left and right ends are half circles.
func pill(c canvas, ink color.NRGBA, b box) {
	size := b.size()
	reach := point{max(size.x-size.y, 0) / 2, 0}
	c.stroke(ink, size.y, []point{b.centre().minus(reach), b.centre().plus(reach)})
}

// discs paints a disc with a rim at each of some points.
func discs(c canvas, rim, inside color.NRGBA, diameter float64, centres ...point) {
	lines := make([][]point, len(centres))
	for i := range centres {
		lines[i] = centres[i : i+1]
	}
	c.stroke(rim, diameter, lines...)
	c.stroke(inside, diameter-min(3, diameter/3), lines...)
}
