package cover

import (
	"github.com/gridtour/gridtour/grid"
)

// run is some steps in one direction.
type run struct {
	d     direction
	steps int
}

// corner is where a run begins. The last has no steps.
type corner struct {
	grid.Cell
	run
	previous, next int32
}

const noCorner = -1

// polyline is a path as a linked list of its corners, from the first, which is always number 0.
type polyline struct {
	corners []corner
	unused  []int32
}

func newPolyline(path []grid.Cell) polyline {
	var runs []run
	for i := 1; i < len(path); i++ {
		runs = extended(runs, run{between(path[i-1], path[i]), 1})
	}
	p := polyline{corners: []corner{{Cell: path[0], run: run{d: noDirection}, previous: noCorner, next: noCorner}}}
	p.replace(0, noCorner, runs)
	return p
}

// extended appends a run, or lengthens the last if that has its direction.
func extended(runs []run, r run) []run {
	if last := len(runs) - 1; last >= 0 && runs[last].d == r.d {
		runs[last].steps += r.steps
	} else if r.steps > 0 {
		runs = append(runs, r)
	}
	return runs
}

func moved(c grid.Cell, d direction, steps int) grid.Cell {
	return grid.Cell{X: c.X + deltas[d&7].X*steps, Y: c.Y + deltas[d&7].Y*steps}
}

// replace puts some runs between two corners, or from one to a new end if last is noCorner.
func (p *polyline) replace(first, last int32, runs []run) {
	for c := p.corners[first].next; c != last; c = p.corners[c].next {
		p.unused = append(p.unused, c)
	}
	at := first
	p.corners[at].run = run{d: noDirection}
	for i, r := range runs {
		p.corners[at].run = r
		if i+1 < len(runs) || last == noCorner {
			next := p.newCorner(moved(p.corners[at].Cell, r.d, r.steps))
			p.link(at, next)
			at = next
		}
	}
	p.link(at, last)
	p.merge(last)
	p.merge(first)
}

func (p *polyline) newCorner(at grid.Cell) int32 {
	c := corner{Cell: at, run: run{d: noDirection}}
	if last := len(p.unused) - 1; last >= 0 {
		number := p.unused[last]
		p.corners[number], p.unused = c, p.unused[:last]
		return number
	}
	p.corners = append(p.corners, c)
	return int32(len(p.corners) - 1)
}

func (p *polyline) link(first, second int32) {
	p.corners[first].next = second
	if second != noCorner {
		p.corners[second].previous = first
	}
}

// merge removes a corner at which the path does not turn.
func (p *polyline) merge(number int32) {
	if number == noCorner || number == 0 {
		return
	}
	c := &p.corners[number]
	if before := &p.corners[c.previous]; before.steps == 0 || before.d == c.d {
		before.run = run{c.d, before.steps + c.steps}
		p.link(c.previous, c.next)
		p.unused = append(p.unused, number)
	}
}

func (p *polyline) size() int { return len(p.corners) - len(p.unused) }

func (p *polyline) path() []grid.Cell {
	path := []grid.Cell{p.corners[0].Cell}
	for number := int32(0); number != noCorner; number = p.corners[number].next {
		for c, step := &p.corners[number], 1; step <= c.steps; step++ {
			path = append(path, moved(c.Cell, c.d, step))
		}
	}
	return path
}
