package render

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	// mostNamed is the most stops for which names are tried, and mostListed the most that a note spells out.
	mostNamed  = 200
	mostListed = 60
	// mostNamedByDefault is the most stops for which the numbers that stand in for names are worth the room.
	mostNamedByDefault = 20
	longestName        = 32
	mostLabelLines     = 6
)

// label is the names of a site's stops, one to a line.
type label struct {
	lines       []string
	box, anchor box
}

// nameOf is a stop's name as shown, or empty where it would only repeat the badge or add clutter.
func (p *page) nameOf(c call) string {
	name := stopName(p.problem, c.stop)
	switch {
	case name == strconv.Itoa(c.number) && (p.problem.Ordered || p.problem.Stops[c.stop].Name != ""):
		return ""
	case name != strconv.Itoa(c.stop+1):
		return printable(name, longestName)
	case len(p.problem.Stops) <= mostNamedByDefault || c.skipped:
		return "#" + name
	}
	return ""
}

// drawNames labels the sites if most labels fit, and lists below the map the names that are left over.
func (p *page) drawNames(m markers) {
	if len(p.problem.Stops) > mostNamed {
		return
	}
	s := style{size: min(max(0.6*m.height, 11), 14), tone: ink, centred: true}
	leading, trial := s.size+4, p.space.trial()
	var labels []label
	var all, leftOver []call
	for _, one := range m.all {
		named := slices.DeleteFunc(slices.Clone(one.calls), func(c call) bool { return p.nameOf(c) == "" })
		all = append(all, named...)
		if len(named) == 0 {
			continue
		}
		l, size, found := label{anchor: one.badge}, point{0, leading * float64(len(named))}, false
		for _, c := range named {
			line := p.nameOf(c)
			if len(one.calls) > 1 {
				line = p.numberedName(c)
			}
			l.lines, size.x = append(l.lines, line), max(size.x, s.width(line)+8)
		}
		if len(named) <= mostLabelLines {
			l.box, found = trial.beside(one.badge, size, 3)
		}
		if found {
			labels = append(labels, l)
		} else {
			leftOver = append(leftOver, named...)
		}
	}
	if wanted := len(labels) + len(leftOver); wanted > 30 && 5*len(leftOver) > wanted {
		labels, leftOver = nil, all
	}
	p.listNames(leftOver)
	p.add(func(c canvas) {
		for _, l := range labels {
			l.draw(c, s, leading)
		}
	})
}

func (l label) draw(c canvas, s style, leading float64) {
	const corner = 4
	to := l.box.nearest(l.anchor.centre())
	if from := l.anchor.nearest(to); from.minus(to).length() > grain+2 {
		c.stroke(muted.solid(), 1, []point{l.anchor.centre(), to})
	}
	var plate []point
	for i, centre := range l.box.grown(-corner).polygon() {
		for eighth := range 3 {
			plate = append(plate, centre.plus(heading(float64(4+2*i+eighth)*math.Pi/4).times(corner)))
		}
	}
	c.fill(paper.faded(0.88), plate)
	for i, line := range l.lines {
		c.text(point{l.box.centre().x, l.box.low.y + leading*(float64(i)+0.5)}, s, line)
	}
}

func (p *page) numberedName(c call) string {
	switch {
	case c.number > 0:
		return strconv.Itoa(c.number) + ":\u00a0" + p.nameOf(c)
	case c.skipped:
		return skipMark + "\u00a0" + p.nameOf(c)
	}
	return p.nameOf(c)
}

func (p *page) listNames(calls []call) {
	if len(calls) == 0 || len(calls) > mostListed {
		return
	}
	slices.SortStableFunc(calls, func(a, b call) int { return a.number - b.number })
	names := make([]string, len(calls))
	for i, c := range calls {
		names[i] = p.numberedName(c)
	}
	p.notes = append(p.notes, strings.Join(names, " · "))
}

// noteCrowdedSites spells out the sites whose badges can only count their stops, if they are few.
func (p *page) noteCrowdedSites(sites []*site) {
	const mostNotes, longestNote = 8, 400
	var notes []string
	for _, s := range sites {
		if len(s.calls) > 1 && len(s.tokens()) > mostTokens {
			notes = append(notes, printable(s.spelt(p.problem.Grid), longestNote))
		}
	}
	if len(notes) <= mostNotes {
		p.notes = append(p.notes, notes...)
	}
}
