package render

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/gridtour/gridtour"
)

// The page's measures, in pixels.
const (
	margin        = 40
	narrowestPage = 584
	lineHeight    = 21
)

// page is a picture being laid out: a heading, the map, and below it a legend and notes.
type page struct {
	picture
	view
	problem *gridtour.Problem
	space   *space
	legend  [sectionCount][]entry
	notes   []string
	// below is the height of what stands between the map and the legend.
	below float64
}

// section orders the legend.
type section int

const (
	routeEntries section = iota
	vehicleEntries
	ruleEntries
	mapEntries
	chartEntries
	sectionCount
)

// entry explains one thing in the legend. Its icon draws around a point.
type entry struct {
	words string
	icon  func(c canvas, at point)
}

// newPage writes the heading, and places the map below it.
func newPage(problem *gridtour.Problem, window image.Rectangle, title, caption string) *page {
	p := &page{view: newView(window), problem: problem}
	title, caption = printable(title, 160), printable(caption, 500)
	size := p.tiles().Mul(p.zoom)
	p.title = cmp.Or(title, caption)
	p.width = max(size.X+2*margin, narrowestPage)
	y := p.paragraph(18, style{size: 19, tone: ink, bold: true}, title)
	y = p.paragraph(y, style{size: 14, tone: ink}, caption)
	p.corner = image.Pt((p.width-size.X)/2, int(y)+28)
	p.space = newSpace(box{point{4, y + 2}, point{float64(p.width) - 4, p.box().high.y + 20}})
	return p
}

// paragraph writes text across the page from a height, and returns the height below it.
func (p *page) paragraph(y float64, s style, words string) float64 {
	for _, line := range s.wrap(words, float64(p.width-2*margin)) {
		at := point{margin, y + 0.75*s.size}
		p.add(func(c canvas) { c.text(at, s, line) })
		y += 1.5 * s.size
	}
	return y
}

// explain adds to the legend, unless the same words are there already.
func (p *page) explain(s section, words string, icon func(c canvas, at point)) {
	if !slices.ContainsFunc(p.legend[s], func(e entry) bool { return e.words == words }) {
		p.legend[s] = append(p.legend[s], entry{words, icon})
	}
}

func swatch(colour color.NRGBA) func(canvas, point) {
	return func(c canvas, at point) {
		square := boxAround(at, point{14, 14})
		c.fill(outline.solid(), square.grown(0.7).polygon())
		c.fill(colour, square.polygon())
	}
}

// finish writes the legend and the notes, which settles the page's height.
func (p *page) finish() *page {
	const iconWidth, gap = 26, 16
	s, next := style{size: 12, tone: ink}, point{margin, p.box().high.y + p.below + 30}
	for _, e := range slices.Concat(p.legend[:]...) {
		width := iconWidth + s.width(e.words)
		if next.x > margin && next.x+width > float64(p.width-margin) {
			next = point{margin, next.y + lineHeight}
		}
		at := next
		p.add(func(c canvas) {
			e.icon(c, at.plus(point{10, 0}))
			c.text(at.plus(point{iconWidth, 0}), s, e.words)
		})
		next.x += width + gap
	}
	y := next.y + lineHeight*2/3
	for _, note := range p.notes {
		y = p.paragraph(y, style{size: 12, tone: muted}, note)
	}
	p.height = int(y) + 12
	return p
}

func (p *page) measure(value float64) string { return measure(p.problem, value) }

// walk writes a cost in metres if cellSize is not 0, and otherwise in the map's units.
func walk(problem *gridtour.Problem, cellSize, cost float64) string {
	if cellSize > 0 {
		return amount(cost*cellSize) + " m"
	}
	return measure(problem, cost)
}

// measure writes a cost or a distance in the map's units.
func measure(problem *gridtour.Problem, value float64) string {
	if _, placed := problem.Grid.Frame(); placed {
		return amount(value) + " m"
	}
	return amount(value)
}
