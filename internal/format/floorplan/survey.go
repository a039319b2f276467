package floorplan

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
)

// axes turns positions into lengths across the aisles and along them.
type axes struct{ alongX bool }

func (a axes) split(p grid.Point) (across, along float64) {
	if a.alongX {
		return p.Y, p.X
	}
	return p.X, p.Y
}

func (a axes) join(across, along float64) grid.Point {
	if a.alongX {
		return grid.Point{X: along, Y: across}
	}
	return grid.Point{X: across, Y: along}
}

// line is some bins that share a coordinate, but for small errors.
type line struct {
	at float64
	// bins are indexes.
	bins []int
}

// block is what lies between two cross aisles.
type block struct {
	from, to float64
	rows     []line
	zone     *zone
}

// zone is the rows of some blocks whose aisles line up.
type zone struct {
	bins []int
	rows []line
	// backed says of each row but the last whether it stands against the next.
	backed []bool
}

// floor is what the bins tell of the racks.
type floor struct {
	axes
	bins   []Bin
	blocks []block
	zones  []*zone
	// slack is the error across the aisles within which bins share a row.
	slack float64
	// allSided says that every bin has a side.
	allSided bool
	// bay is the usual step along a row, or 0.
	bay float64
	// These are the distances between bins on the two sides of each aisle, pair of backs and cross aisle, ascending.
	aisles, backs, crossings []float64
}

func survey(bins []Bin, o Options) *floor {
	all := make([]int, len(bins))
	for i := range all {
		all[i] = i
	}
	f := &floor{bins: bins, axes: axes{o.Along == "x"}}
	f.allSided = !slices.ContainsFunc(bins, func(b Bin) bool { return b.Sides == nil })
	if o.Along == "" {
		f.axes = likelierAxes(bins, all)
	}
	f.slack = slackOf(linesOf(all, f.across, 0))
	f.findBay(all)
	f.findBlocks(all, o)
	for _, z := range f.zones {
		z.rows = linesOf(z.bins, f.across, f.slack)
		f.findBacks(z, o.MinAisle)
	}
	slices.Sort(f.aisles)
	slices.Sort(f.backs)
	slices.Sort(f.crossings)
	return f
}

func (f *floor) across(bin int) float64 {
	across, _ := f.split(f.bins[bin].At)
	return across
}

func (f *floor) along(bin int) float64 {
	_, along := f.split(f.bins[bin].At)
	return along
}

// linesOf groups bins by a coordinate, ascending. No line is wider than twice the slack.
func linesOf(bins []int, coordinate func(int) float64, slack float64) (lines []line) {
	bins = slices.Clone(bins)
	slices.SortStableFunc(bins, func(a, b int) int { return cmp.Compare(coordinate(a), coordinate(b)) })
	for begin, end := 0, 0; begin < len(bins); begin = end {
		for end < len(bins) && coordinate(bins[end])-coordinate(bins[begin]) <= 2*slack+1e-6 {
			end++
		}
		lines = append(lines, line{coordinate(bins[(begin+end)/2]), bins[begin:end]})
	}
	return lines
}

func gapsOf(lines []line) (gaps []float64) {
	for i := 1; i < len(lines); i++ {
		gaps = append(gaps, tidy(lines[i].at-lines[i-1].at))
	}
	return gaps
}

// quantile is 0 for no values.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)))]
}

// slackOf is a small part of the gap that most of the length lies in, since errors of measuring are many but short.
func slackOf(exact []line) float64 {
	const mostMetres, part = 0.1, 16
	gaps := gapsOf(exact)
	slices.Sort(gaps)
	left := (exact[len(exact)-1].at - exact[0].at) / 2
	for _, gap := range gaps {
		left -= gap
		if left <= 0 {
			return min(mostMetres, gap/part)
		}
	}
	return 0
}

// isNarrow holds for a gap that is no wider than the usual one, and clearly narrower than those beside it.
func isNarrow(gaps []float64, i int, usual float64) bool {
	const clearly = 0.8
	return len(gaps) > 1 && gaps[i] <= usual &&
		(i == 0 || gaps[i] < clearly*gaps[i-1]) && (i == len(gaps)-1 || gaps[i] < clearly*gaps[i+1])
}

// likelierAxes has the aisles run past the bins' sides or, with none known, across the wider gaps. Gaps that are narrow
// and wide by turns count for more.
func likelierAxes(bins []Bin, all []int) axes {
	lean := 0.0
	for _, b := range bins {
		for _, side := range b.Sides {
			lean += math.Abs(side.Y) - math.Abs(side.X)
		}
	}
	if lean != 0 {
		return axes{lean > 0}
	}
	score := func(a axes) float64 {
		f := &floor{bins: bins, axes: a}
		gaps := gapsOf(linesOf(all, f.across, slackOf(linesOf(all, f.across, 0))))
		if len(gaps) == 0 {
			return math.Inf(1)
		}
		narrow, usual := 0, quantile(gaps, 0.5)
		for i := range gaps {
			if isNarrow(gaps, i, usual) {
				narrow++
			}
		}
		if 3*narrow >= len(gaps) {
			return 1.5 * quantile(gaps, 0.75)
		}
		return quantile(gaps, 0.75)
	}
	return axes{score(axes{true}) > score(axes{false})}
}

func (f *floor) findBay(all []int) {
	var steps []float64
	slack := slackOf(linesOf(all, f.along, 0))
	for _, row := range linesOf(all, f.across, f.slack) {
		steps = append(steps, gapsOf(linesOf(row.bins, f.along, slack))...)
	}
	f.bay = quantile(steps, 0.4)
}

func (f *floor) findBlocks(all []int, o Options) {
	// A cross aisle takes most of a bay's room, and at least that of a person with a cart.
	const bayShare, leastMetres = 0.75, 1
	least := cmp.Or(o.MinCrossAisle, f.bay+max(bayShare*f.bay, leastMetres))
	if f.bay == 0 && o.MinCrossAisle == 0 {
		least = math.Inf(1) // no row has two bins to show a gap between
	}
	places := linesOf(all, f.along, 0)
	var bins []int
	from := places[0].at
	for i, place := range places {
		bins = append(bins, place.bins...)
		if i+1 < len(places) && tidy(places[i+1].at-place.at) < least {
			continue
		}
		f.addBlock(block{from: from, to: place.at, rows: linesOf(bins, f.across, f.slack)}, bins)
		if i+1 < len(places) {
			bins, from = nil, places[i+1].at
			f.crossings = append(f.crossings, tidy(from-place.at))
		}
	}
}

// addBlock puts a block in the zone of the one before, unless they are both full of rows and few of those line up.
func (f *floor) addBlock(b block, bins []int) {
	const severalRows = 4
	if n := len(f.blocks); n > 0 {
		before, shared := f.blocks[n-1], 0
		for _, row := range b.rows {
			if math.Abs(before.rows[nearest(before.rows, row.at)].at-row.at) <= 2*f.slack+1e-6 {
				shared++
			}
		}
		if fewer := min(len(b.rows), len(before.rows)); fewer < severalRows || 2*shared > fewer {
			b.zone = before.zone
		}
	}
	if b.zone == nil {
		b.zone = new(zone)
		f.zones = append(f.zones, b.zone)
	}
	b.zone.bins = append(b.zone.bins, bins...)
	f.blocks = append(f.blocks, b)
}

// nearest returns an index of some lines, of which there is one or more.
func nearest(lines []line, at float64) int {
	i, _ := slices.BinarySearchFunc(lines, at, func(l line, at float64) int { return cmp.Compare(l.at, at) })
	if i == len(lines) || i > 0 && at-lines[i-1].at < lines[i].at-at {
		return i - 1
	}
	return i
}

// faces reports whether any bin of a row is picked from its lower side, and whether any is from its higher.
func (f *floor) faces(row line) (lower, higher bool) {
	for _, bin := range row.bins {
		for _, side := range f.bins[bin].Sides {
			across, _ := f.split(side)
			lower, higher = lower || across < 0, higher || across > 0
		}
	}
	return lower, higher
}

func (f *floor) findBacks(z *zone, minAisle float64) {
	gaps := gapsOf(z.rows)
	usual := quantile(gaps, 0.5)
	for i, gap := range gaps {
		awayBelow, into := f.faces(z.rows[i])
		intoFromAbove, awayAbove := f.faces(z.rows[i+1])
		backed := isNarrow(gaps, i, usual)
		switch {
		case into || intoFromAbove:
			backed = false
		case minAisle > 0:
			backed = gap < minAisle
		case awayBelow && awayAbove:
			backed = true
		}
		z.backed = append(z.backed, backed)
		if backed {
			f.backs = append(f.backs, gap)
		} else {
			f.aisles = append(f.aisles, gap)
		}
	}
}

// aisle is the usual distance between the bins on an aisle's two sides.
func (f *floor) aisle() float64 {
	const usualMetres = 3
	return cmp.Or(quantile(f.aisles, 0.4), max(usualMetres, 2*f.bay))
}

// againstWall holds for a row at an edge of its zone that has no aisle outside it: it faces inwards, or stands alone
// where others stand in pairs.
func (f *floor) againstWall(z *zone, highest bool) bool {
	if len(z.rows) < 2 {
		return false
	}
	outwards, inwards := f.faces(z.rows[0])
	backed := z.backed[0]
	if highest {
		inwards, outwards = f.faces(z.rows[len(z.rows)-1])
		backed = z.backed[len(z.backed)-1]
	}
	return !outwards && !backed && (inwards || slices.Contains(z.backed, true))
}
