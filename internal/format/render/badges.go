package render

import "slices"

func (p *page) drawMarkers(m markers) {
	// Dots are grouped by colour, and those on one pixel drawn once, which bounds the file by the page's size.
	var tones []tone
	dots, seen := map[tone][][]point{}, map[[2]int]bool{}
	var ties, rims [][]point
	for _, one := range m.all {
		if one.words != "" && one.badge.centre().minus(one.at).length() < 1 {
			continue
		}
		if one.words != "" {
			ties = append(ties, []point{one.at, one.badge.centre()})
		}
		if spot := [2]int{int(one.at.x / 3), int(one.at.y / 3)}; !seen[spot] {
			t := one.tone &^ 0x070707
			if dots[t] == nil {
				tones = append(tones, t)
			}
			seen[spot] = true
			dots[t] = append(dots[t], []point{one.at})
			rims = append(rims, []point{one.at})
		}
	}
	p.add(func(c canvas) {
		c.stroke(ink.solid(), 1, ties...)
		if m.dot > 5 {
			c.stroke(paper.solid(), m.dot+1, rims...)
		}
		for _, t := range tones {
			c.stroke(t.solid(), m.dot-min(1, m.dot-3.5), dots[t]...)
		}
		for _, one := range slices.Backward(m.all) {
			if one.words != "" {
				drawBadge(c, one.badge, one.tone, m.style(), one.words)
			}
		}
	})
}

func drawBadge(c canvas, b box, t tone, s style, words string) {
	pill(c, paper.solid(), b.grown(1.2))
	pill(c, t.solid(), b)
	if words == skipMark {
		c.stroke(paper.solid(), b.size().y/9, saltire(b.centre(), b.size().y/5.5)...)
		return
	}
	c.text(b.centre(), s, words)
}

// explainMarkers adds each kind of marker that is present to the legend.
func (p *page) explainMarkers(m markers, start string) {
	explain := func(words string, t tone, mark string) {
		p.explain(routeEntries, words, func(c canvas, at point) {
			if mark == "" {
				discs(c, paper.solid(), t.solid(), 11, at)
				return
			}
			drawBadge(c, boxAround(at, point{16, 16}), t, markers{height: 17}.style(), mark)
		})
	}
	for _, one := range m.all {
		if one.start {
			explain(start, startTone, "S")
		}
		if one.end {
			explain("end", ink, "E")
		}
		if one.depot {
			explain("depot", depotTone, "D")
		}
		for _, c := range one.calls {
			switch {
			case c.skipped:
				explain("skipped", skipTone, skipMark)
			case c.number > 0:
				explain("stops in serving order", routeTone(0), "1")
			default:
				explain("stop", routeTone(0), "")
			}
		}
	}
}
