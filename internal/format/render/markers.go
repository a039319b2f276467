package render

import "slices"

// mostBadges is the most sites for which it is worth trying to number them all.
const mostBadges = 600

// marker is a site on the page: a dot, and if there is room, a badge on it or tied to it.
type marker struct {
	*site
	at    point
	tone  tone
	words string
	// badge is the dot's box if there are no words.
	badge box
}

// markers is all the sites, at one size.
type markers struct {
	all []marker
	// height is a badge's, and dot a dot's diameter.
	height, dot float64
}

// layMarkers numbers every site if nearly all numbers fit, and otherwise only round ones.
func (p *page) layMarkers(sites []*site, steps int) markers {
	m := markers{height: min(max(0.5*p.scale(), 20), 30), dot: min(max(0.3*p.scale(), 8), 16)}
	if len(sites) > 30 {
		m.height = min(max(0.5*p.scale(), 16), 30)
	}
	if len(sites) > mostBadges {
		m.dot = min(max(0.4*p.scale(), 3.5, 3000/float64(len(sites))), 16)
	}
	lastNumber := 0
	for _, s := range sites {
		m.all = append(m.all, marker{site: s, at: p.centre(s.cell), tone: siteTone(s, steps)})
		for _, c := range s.calls {
			lastNumber = max(lastNumber, c.number)
		}
	}
	if len(sites) <= mostBadges {
		if trial := p.space.trial(); m.place(trial, 1) <= len(sites)/10 {
			p.space = trial
			p.noteUnnumbered(m)
			return m
		}
	}
	every := int(roundUp(max(2, float64(lastNumber)/25)))
	m.place(p.space, every)
	if lastNumber >= every {
		p.notes = append(p.notes, "Too many stops to number them all: one in "+amount(float64(every))+" is numbered.")
	}
	return m
}

func (p *page) noteUnnumbered(m markers) {
	unnumbered := 0
	for _, one := range m.all {
		if one.words == "" && one.summary() != "" {
			unnumbered += len(one.calls)
		}
	}
	if unnumbered > 0 {
		p.notes = append(p.notes, "No room to number "+counted(unnumbered, "stop")+".")
	}
}

func siteTone(s *site, steps int) tone {
	switch {
	case s.start:
		return startTone
	case s.end:
		return ink
	case s.depot:
		return depotTone
	case s.calls[0].route > 0:
		return vehicleTone(s.calls[0].route - 1)
	case s.calls[0].number > 0:
		return routeTone(float64(s.calls[0].step) / float64(max(steps, 1)))
	case s.calls[0].skipped:
		return skipTone
	}
	return routeTone(0)
}

func (m markers) style() style {
	return style{size: 0.58 * m.height, tone: paper, bold: true, centred: true}
}

// place gives a badge to the start, the end, and each site with a number divisible by every. Badges go on
// their sites first; those that collide then go beside them. It returns how many found no room.
func (m markers) place(s *space, every int) (failed int) {
	var displaced []*marker
	size := func(words string) point { return point{max(m.height, m.style().width(words)+0.4*m.height), m.height} }
	for i := range m.all {
		one := &m.all[i]
		one.words, one.badge = "", boxAround(one.at, point{m.dot, m.dot})
		due := func(c call) bool { return c.number > 0 && c.number%every == 0 }
		if every == 1 || one.start || one.end || one.depot || slices.ContainsFunc(one.calls, due) {
			one.words = one.summary()
		}
		if one.words == "" {
			continue
		}
		// A wide badge at the edge of the map slides in to stay on the page.
		half := size(one.words).times(0.5)
		badge := boxAround(box{s.bounds.low.plus(half), s.bounds.high.minus(half)}.nearest(one.at), half.times(2))
		if _, fits := s.clutter(badge.grown(-1), taken); one.start || fits && (one.end || every > 1 || !m.hides(badge, i)) {
			one.badge = badge
			s.claim(badge.grown(-1), taken)
		} else {
			displaced = append(displaced, one)
		}
	}
	for _, one := range m.all {
		if len(m.all) <= mostBadges && every == 1 {
			s.claim(boxAround(one.at, point{m.dot, m.dot}), taken)
		}
	}
	for _, one := range displaced {
		if badge, found := s.beside(one.badge, size(one.words), 4); found {
			one.badge = badge
		} else {
			one.words, failed = "", failed+1
		}
	}
	return failed
}

// hides reports whether one site's badge would cover the middle of another's dot.
func (m markers) hides(badge box, owner int) bool {
	for i := range m.all {
		if at := m.all[i].at; i != owner && badge.nearest(at) == at {
			return true
		}
	}
	return false
}
