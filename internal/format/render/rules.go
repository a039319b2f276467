package render

import (
	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// Past these counts a rule's marks would hide the route, and a note stands in for them.
const (
	mostBeforeRules = 12
	mostMarks       = 400
)

// tooMany notes a rule that is not drawn because it has more marks than limit.
func (p *page) tooMany(count, limit int, noun string) bool {
	if count > limit {
		p.notes = append(p.notes, counted(count, noun)+" are not drawn.")
	}
	return count > limit
}

func (p *page) locate(position grid.Point) point {
	cell, _ := p.problem.Grid.Locate(position)
	return p.centre(cell)
}

// drawReach draws a disc for each stop with a Within, and ties its centre to where the stop is served.
func (p *page) drawReach(it itinerary) {
	area := p.box()
	var edges, ties, centres [][]point
	for i, stop := range p.problem.Stops {
		if stop.Within <= 0 || it.ofStop[i] == nil {
			continue
		}
		centre := p.locate(stop.At)
		centres = append(centres, []point{centre})
		if len(centres) > mostMarks {
			continue
		}
		p.space.claim(boxAround(centre, point{6, 6}), taken)
		edge := circle(centre, min(stop.Within/p.problem.Grid.CellSize()*p.scale(), 2*area.size().length()))
		for j := range edge {
			edge[j] = area.nearest(edge[j])
		}
		edges, ties = append(edges, edge), append(ties, []point{centre, p.centre(it.ofStop[i].cell)})
	}
	if len(centres) == 0 || p.tooMany(len(centres), mostMarks, "serving area") {
		return
	}
	draw := func(c canvas, edges, ties, centres [][]point, dot float64) {
		c.fill(choiceTone.faded(0.13), edges...)
		c.stroke(choiceTone.faded(0.6), 1, edges...)
		c.stroke(choiceTone.solid(), 1.2, ties...)
		c.stroke(choiceTone.solid(), dot, centres...)
	}
	p.add(func(c canvas) { draw(c, edges, ties, centres, min(max(p.scale()/4, 4), 9)) })
	p.explain(ruleEntries, "served from within", func(c canvas, at point) {
		draw(c, [][]point{circle(at, 8)}, nil, [][]point{{at}}, 4)
	})
}

// drawChoices marks the places that stops might have been served from.
func (p *page) drawChoices(it itinerary) {
	var links [][2]point
	for i, stop := range p.problem.Stops {
		for _, position := range stop.AnyOf {
			if cell, inside := p.problem.Grid.Locate(position); inside && it.ofStop[i] != nil && cell != it.ofStop[i].cell {
				links = append(links, [2]point{p.centre(cell), p.centre(it.ofStop[i].cell)})
			}
		}
	}
	if !p.tooMany(len(links), mostMarks, "other place") {
		p.drawLinks(links, choiceTone, 0.6, "other place for a stop")
	}
}

func (p *page) drawSnaps(snaps []gridtour.Snap) {
	if p.tooMany(len(snaps), mostMarks, "snapped position") {
		return
	}
	links := make([][2]point, len(snaps))
	for i, snap := range snaps {
		links[i] = [2]point{p.locate(snap.From), p.locate(snap.To)}
	}
	p.drawLinks(links, beforeTone, 1, "snapped from here")
}

// drawLinks draws a ring at the first point of each link, and dashes on to the second.
func (p *page) drawLinks(links [][2]point, t tone, opacity float64, meaning string) {
	if len(links) == 0 {
		return
	}
	diameter := min(max(0.3*p.scale(), 9), 18)
	var rings []point
	var dashes [][]point
	for _, link := range links {
		rings, dashes = append(rings, link[0]), append(dashes, dashed(link[:])...)
		p.space.claim(boxAround(link[0], point{diameter, diameter}), taken)
	}
	p.add(func(c canvas) {
		c.stroke(t.faded(opacity), 1.2, dashes...)
		discs(c, t.faded(opacity), paper.solid(), diameter, rings...)
	})
	p.explain(ruleEntries, meaning, func(c canvas, at point) { discs(c, t.faded(opacity), paper.solid(), 11, at) })
}

// drawBeforeRules draws a dashed bow from the earlier stop of each rule to the later. It ends a gap short.
func (p *page) drawBeforeRules(it itinerary, gap float64) {
	rules := p.problem.Before
	if len(rules) == 0 || p.tooMany(len(rules), mostBeforeRules, "before-rule") {
		return
	}
	named := map[string]*site{}
	for stop, s := range it.ofStop {
		named[stopName(p.problem, stop)] = s
	}
	var dashes, heads [][]point
	for _, rule := range rules {
		first, second := named[rule[0]], named[rule[1]]
		if first == nil || second == nil || first == second {
			continue
		}
		from, to := p.centre(first.cell), p.centre(second.cell)
		curve := bow(from, p.box().nearest(from.towards(to, 0.5).minus(to.minus(from).right().times(0.2))), to, 256)
		for len(curve) > 2 && curve[len(curve)-1].minus(to).length() < gap {
			curve = curve[:len(curve)-1]
		}
		tip := curve[len(curve)-1]
		dashes, heads = append(dashes, dashed(curve)...), append(heads, dart(tip, tip.minus(curve[len(curve)-2]).unit(), 10))
		p.space.claim(boxAround(tip, point{10, 10}), pointed)
	}
	if len(heads) == 0 {
		return
	}
	draw := func(c canvas, dashes, heads [][]point) {
		c.stroke(beforeTone.solid(), 1.4, dashes...)
		c.fill(beforeTone.solid(), heads...)
	}
	p.add(func(c canvas) { draw(c, dashes, heads) })
	p.explain(ruleEntries, "must come before", func(c canvas, at point) {
		draw(c, dashed([]point{at.minus(point{11, 0}), at.plus(point{4, 0})}),
			[][]point{dart(at.plus(point{6, 0}), point{1, 0}, 9)})
	})
}
