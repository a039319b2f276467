package render

import (
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
)

const (
	linkTone tone = 0x0d8a80
	voidTone tone = 0xdde2e8
	doorTone tone = 0xa16207
)

// linkEnds has the cells of each link, in the directions in which it can be taken.
func linkEnds(p *gridtour.Problem) map[move]bool {
	ends := map[move]bool{}
	for _, link := range p.Links {
		from, _ := p.Grid.Locate(link.From)
		to, _ := p.Grid.Locate(link.To)
		if ends[move{from, to}] = true; !link.OneWay {
			ends[move{to, from}] = true
		}
	}
	return ends
}

// takesLink reports whether two waypoints of a line are the centres of a link's cells.
func takesLink(g *grid.Grid, links map[move]bool, a, b grid.Point) bool {
	from, _ := g.Locate(a)
	to, _ := g.Locate(b)
	centred := func(at grid.Point, c grid.Cell) bool {
		return inCells(g, at).minus(point{float64(c.X), float64(c.Y)}).length() < 0.1
	}
	return links[move{from, to}] && centred(a, from) && centred(b, to)
}

// run is a part of a route between links. first is the index in the route's path at which it begins.
type run struct {
	path      []grid.Cell
	waypoints []grid.Point
	first     int
}

func runsOf(p *gridtour.Problem, route *gridtour.Route) (runs []run) {
	links, begin := linkEnds(p), 0
	if len(links) == 0 {
		return []run{{path: route.Path, waypoints: route.Waypoints}}
	}
	for past, first := 1, 0; p.AnyAngle && past <= len(route.Waypoints); past++ {
		if line := route.Waypoints; past == len(line) || takesLink(p.Grid, links, line[past-1], line[past]) {
			path, _ := crossed(p.Grid, nil, line[begin:past], nil)
			runs, begin, first = append(runs, run{path, line[begin:past], first}), past, first+len(path)
		}
	}
	for past := 1; !p.AnyAngle && past <= len(route.Path); past++ {
		if past == len(route.Path) || sideOf(route.Path[past-1], route.Path[past]) == 0 {
			runs, begin = append(runs, run{path: route.Path[begin:past], first: begin}), past
		}
	}
	return runs
}

// drawFloorNames writes each floor's number beside it, and its name if that leaves room for the next floor's.
func (p *page) drawFloorNames() {
	const longest = 48
	building := (*raster.Raster)(p.problem.Grid)
	for i, floor := range building.Floors() {
		s, words := style{size: 12, tone: ink, bold: true}, printable(building.FloorTitle(i), longest)
		if s.width(words) > float64(floor.Raster.Open().Width+1)*p.scale() {
			words = "floor " + strconv.Itoa(i)
		}
		at := point{max(p.box().low.x, p.centre(grid.Cell{X: floor.Left}).x-p.scale()/2), p.box().high.y + 11}
		label := boxAround(at.plus(point{s.width(words) / 2, 0}), point{s.width(words), s.size})
		if _, fits := p.space.clutter(label, taken); fits {
			p.space.claim(label, taken)
			p.add(func(c canvas) { c.text(at, s, words) })
		}
	}
}

// drawLinkEnds rings both ends of every link, and bows a dashed arrow along each that a route takes.
func (p *page) drawLinkEnds(runs [][]run) {
	if len(p.problem.Links) == 0 || p.tooMany(len(p.problem.Links), mostMarks, "link") {
		return
	}
	diameter := min(max(0.45*p.scale(), 11), 22)
	var rings []point
	var dashes, heads [][]point
	for _, link := range p.problem.Links {
		rings = append(rings, p.locate(link.From), p.locate(link.To))
	}
	drawn := map[move]bool{}
	for _, route := range runs {
		for i := 1; i < len(route); i++ {
			m := move{route[i-1].path[len(route[i-1].path)-1], route[i].path[0]}
			if from, to := p.centre(m.from), p.centre(m.to); !drawn[m] {
				curve := bow(from, p.box().nearest(from.towards(to, 0.5).minus(to.minus(from).right().times(0.15))), to, 64)
				dashes = append(dashes, dashed(curve)...)
				heads = append(heads, dart(curve[32], curve[33].minus(curve[31]).unit(), 12))
				drawn[m] = true
			}
		}
	}
	p.add(func(c canvas) {
		c.stroke(linkTone.solid(), 1.8, dashes...)
		c.fill(linkTone.solid(), heads...)
		discs(c, linkTone.solid(), paper.solid(), diameter, rings...)
	})
	p.explain(ruleEntries, "link", func(c canvas, at point) { discs(c, linkTone.solid(), paper.solid(), 11, at) })
}

// drawDoorKeys names the key on each separate part of a door, where cells have room for that.
func (p *page) drawDoorKeys() {
	s := style{size: min(0.45*p.scale(), 15), tone: paper, bold: true, centred: true}
	for i, room := 0, mostMarks; s.size >= 6 && i < len(p.problem.Doors) && room > 0; i++ {
		door := p.problem.Doors[i]
		words, parts := printable(door.Key, max(1, int(p.scale()/(0.6*s.size)))), doorParts(p.problem.Grid, door)
		for _, cell := range parts[:min(room, len(parts))] {
			at := p.centre(cell).minus(point{0, 0.28 * p.scale()})
			p.add(func(c canvas) { c.text(at, s, words) })
		}
		room -= len(parts)
	}
}

// doorParts has the first cell of each group of a door's cells that touch.
func doorParts(g *grid.Grid, door gridtour.Door) (firsts []grid.Cell) {
	left := map[grid.Cell]bool{}
	for _, at := range door.Cells {
		cell, _ := g.Locate(at)
		left[cell] = true
	}
	for _, at := range door.Cells {
		first, _ := g.Locate(at)
		if !left[first] {
			continue
		}
		firsts = append(firsts, first)
		for group := []grid.Cell{first}; len(group) > 0; group = group[1:] {
			for i := range 9 {
				if c := (grid.Cell{X: group[0].X + i%3 - 1, Y: group[0].Y + i/3 - 1}); left[c] {
					left[c], group = false, append(group, c)
				}
			}
		}
	}
	return firsts
}
