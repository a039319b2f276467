package render

import (
	"cmp"
	"math"
)

// routeTones is the number of colours that a route passes through.
const routeTones = 32

// route is a path as it lies on the page, cut into stretches of one colour.
type route struct {
	stretches [routeTones][]point
	width     float64
	// spacing is the distance between arrowheads.
	spacing float64
	// tone, if not 0, is the colour of all of it.
	tone tone
}

// layRoute needs a run of at least one step, of a route that has so many.
func (p *page) layRoute(walked run, steps int, t *traffic) *route {
	path := walked.path
	r := &route{width: min(max(0.15*p.scale(), 2.5), 4.5), spacing: min(max(1.5*p.scale(), 70), 100)}
	// A route that would flood the map with ink is drawn thinner.
	size, length := p.box().size(), float64(t.steps)*p.scale()
	if room := 0.1 * size.x * size.y / length; p.scale() < smallCell && room < r.width {
		r.width = max(1, room)
	}
	// A fleet fills more lanes, so they are narrower.
	laneShare := 0.3
	if t.paths > 1 {
		r.width, laneShare = min(r.width, max(0.11*p.scale(), 2.2)), 0.17
	}
	var line []bend
	if p.problem.AnyAngle {
		line = lineBends(p.view, p.problem.Grid, walked.waypoints, len(path)-1, t.mostBends(path))
	} else {
		line = shifted(bends(p.view, path, t), min(2.4*r.width, max(laneShare*p.scale(), r.width+1.4)))
		if p.scale() >= smallCell && len(line) < t.mostBends(path)/10 {
			line = rounded(line, 0.3*p.scale())
		}
	}
	// progress runs from 0 to routeTones along the path.
	progress := func(b bend) float64 { return float64(walked.first+b.step) * routeTones / float64(steps) }
	current := min(int(progress(line[0])), routeTones-1)
	for i, b := range line {
		for ; current < routeTones-1 && progress(b) > float64(current+1); current++ {
			from := line[i-1]
			cut := from.at.towards(b.at, (float64(current+1)-progress(from))/(progress(b)-progress(from)))
			r.stretches[current], r.stretches[current+1] = append(r.stretches[current], cut), []point{cut}
		}
		r.stretches[current] = append(r.stretches[current], b.at)
	}
	for _, stretch := range r.stretches {
		pace(stretch, grain, func(at, _ point) { p.space.claim(boxAround(at, point{r.width, r.width}), crowded) })
	}
	return r
}

func (r *route) stretchTone(stretch int) tone {
	return cmp.Or(r.tone, routeTone((float64(stretch)+0.5)/routeTones))
}

// drawRoute draws the line, with arrowheads wherever one is due and no badge or other arrowhead is in the way.
func (p *page) drawRoute(r *route) {
	const stride = 2
	var heads [routeTones][][]point
	length, since := 4+2.6*r.width, 0.7*r.spacing
	// trail holds the latest points of the line, about an arrowhead's length of it.
	trail, passed := make([]point, int(length/stride)+1), 0
	for i, stretch := range r.stretches {
		pace(stretch, stride, func(tip, _ point) {
			tail, middle := trail[passed%len(trail)], trail[(passed+len(trail)/2)%len(trail)]
			trail[passed%len(trail)] = tip
			passed, since = passed+1, since+stride
			if since < r.spacing || passed <= len(trail) {
				return
			}
			at, chord := tail.towards(tip, 0.5), tip.minus(tail)
			straight := chord.length() > 0.85*length && math.Abs(middle.minus(tail).cross(chord.unit())) < 0.35
			room := boxAround(at, point{length, length})
			if _, fits := p.space.clutter(room.grown(3), pointed); fits && straight {
				p.space.claim(room, pointed)
				heads[i] = append(heads[i], dart(at, chord.unit(), length))
				since = 0
			}
		})
	}
	p.add(func(c canvas) {
		for i, stretch := range r.stretches {
			c.stroke(r.stretchTone(i).solid(), r.width, stretch)
			c.fill(r.stretchTone(i).solid(), heads[i]...)
		}
	})
	if r.tone != 0 {
		return
	}
	p.explain(routeEntries, "route, blue to red", func(c canvas, at point) {
		for i := range 4 {
			c.stroke(routeTone(float64(i)/4).solid(), 2.5,
				[]point{at.plus(point{float64(4*i - 9), 0}), at.plus(point{float64(4*i - 5), 0})})
		}
		c.fill(routeTone(1).solid(), dart(at.plus(point{6, 0}), point{1, 0}, 10))
	})
}
