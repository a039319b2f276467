package cover

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// Stroke is a legal path of at least one cell, which may be taken in either direction.
type Stroke = []grid.Cell

// pattern is one way to lay lanes.
type pattern struct {
	// walls begins with a pass along them.
	walls bool
	// upright tries lanes down the map before those across it, and backward goes through the lines from the last.
	upright, backward bool
	// yield is the share of the tool's width that the first lanes must cover afresh. Where it is high, each region gets
	// the direction in which its lanes are longest. Where it is low, the first direction takes nearly all.
	yield float64
}

// Patterns implements [space.Sweep]. The earlier ones more often turn out best, and a large floor has time for few.
func (f *Floor) Patterns() int { return min(max(1_500_000/max(f.count, 1), 2), 16) }

func patternOf(number int) pattern {
	return pattern{
		upright: number&1 != 0, yield: [2]float64{0.6, 0.92}[number>>1&1], walls: number&4 != 0, backward: number&8 != 0,
	}
}

// laying is the strokes so far, and the targets that they leave.
type laying struct {
	*Floor
	ctx     context.Context
	strokes []Stroke
	// left has the targets that are not covered, and leftByColumn the same, transposed.
	left, leftByColumn *bitmap.Bitmap
	missed             int
}

func (f *Floor) newLaying(ctx context.Context) *laying {
	l := &laying{Floor: f, ctx: ctx, left: f.targets.Clone(), leftByColumn: f.targets.Transposed(), missed: f.count}
	l.strike(f.spot(f.Starts[0]), f.disc)
	if !f.Open() {
		l.strike(f.spot(f.Ends[0]), f.disc)
	}
	return l
}

// Lay returns the strokes of a pattern. They leave the scraps that are not worth a lane, many of which the joints
// between them will cover.
func (f *Floor) Lay(ctx context.Context, number int) []Stroke {
	const leastYield = 0.2
	l, p := f.newLaying(ctx), patternOf(number)
	if p.walls {
		l.followWalls()
	}
	l.layLanes(p, leastYield)
	return l.strokes
}

// Complete adds strokes to some until they cover enough, or ctx ends.
func (f *Floor) Complete(ctx context.Context, strokes []Stroke) []Stroke {
	l := f.newLaying(ctx)
	for _, s := range strokes {
		l.add(s)
	}
	l.layLanes(pattern{yield: 0.5}, 0.5/float64(f.width*f.width))
	for spot := range l.left.Clone().All(ctx) {
		if l.left.Has(spot) && l.missed > f.spare {
			nearest := slices.IndexFunc(f.disc, func(offset bitmap.Spot) bool { return f.reached.Has(spot + offset) })
			l.add(Stroke{f.cell(spot + f.disc[nearest])})
		}
	}
	return l.strokes
}

func (l *laying) add(s Stroke) {
	l.strokes = append(l.strokes, s)
	l.strike(l.spot(s[0]), l.disc)
	for i := 1; i < len(s); i++ {
		l.strike(l.spot(s[i]), l.crescents[between(s[i-1], s[i])])
	}
}

func (l *laying) strike(centre bitmap.Spot, shape []bitmap.Spot) {
	for _, offset := range shape {
		if spot := centre + offset; l.left.Has(spot) {
			x, y := l.left.Cell(spot)
			l.left.Clear(spot)
			l.leftByColumn.Clear(l.leftByColumn.Spot(y, x))
			l.missed--
		}
	}
}

// layLanes goes over the map again and again, each time content with lanes that yield less.
func (l *laying) layLanes(p pattern, leastYield float64) {
	directions := []direction{0, 2, 1, 3}[:l.directions/2]
	if p.upright {
		directions[0], directions[1] = 2, 0
	}
	for yield := p.yield; yield >= leastYield; yield = max(yield-0.1, yield*0.6) {
		for _, d := range directions {
			l.layParallel(d, yield, p.backward)
		}
	}
}

// line is the cells of the padded map, less its margin, from one edge to another.
type line struct {
	x, y, length int
	d            direction
}

func (ln line) at(i int) (x, y int) { return ln.x + i*deltas[ln.d].X, ln.y + i*deltas[ln.d].Y }

// lines lists those of a direction from 0 to 3, side by side, and gives the step from each to the next.
func (l *laying) lines(d direction) (lines []line, aside grid.Cell) {
	w, h := l.Reached.Width, l.Reached.Height
	add := func(x, y, length int) { lines = append(lines, line{x + l.margin, y + l.margin, length, d}) }
	switch d {
	case 0:
		for y := range h {
			add(0, y, w)
		}
		return lines, grid.Cell{Y: 1}
	case 1:
		for x := 1 - h; x < w; x++ {
			add(max(x, 0), max(-x, 0), min(w-max(x, 0), h-max(-x, 0)))
		}
	case 2:
		for x := range w {
			add(x, 0, h)
		}
	default:
		for x := range w + h - 1 {
			add(min(x, w-1), max(x-w+1, 0), min(min(x, w-1)+1, h-max(x-w+1, 0)))
		}
	}
	return lines, grid.Cell{X: 1}
}

const block = 16

// busyBlocks marks the squares of cells from which a lane might cover a target that is left.
func (l *laying) busyBlocks() *bitmap.Bitmap {
	busy := bitmap.New(l.left.Width/block+1, l.left.Height/block+1)
	for y := range l.left.Height {
		for x := 0; x < l.left.Width; x += 64 {
			for cells, at := l.left.Span(x, y, l.left.Width-1), x/block; cells != 0; cells, at = cells>>block, at+1 {
				if uint16(cells) != 0 {
					busy.Set(busy.Spot(at, y/block))
				}
			}
		}
	}
	return clearance.Grown(busy, float64(len(l.crescents[1])/2/block+1))
}

// nextIn returns the first index from some that lies in a marked block, or else the line's length.
func (ln line) nextIn(blocks *bitmap.Bitmap, i int) int {
	for i < ln.length {
		x, y := ln.at(i)
		if blocks.Has(blocks.Spot(x/block, y/block)) {
			return i
		}
		across, down := [3]int{x%block + 1, block, block - x%block}, [2]int{block, block - y%block}
		i += min(across[deltas[ln.d].X+1], down[deltas[ln.d].Y])
	}
	return ln.length
}

// gain counts the targets that are left in a lane's cross-section. It is 0 at a cell that cannot be used.
func (l *laying) gain(x, y int, d direction) (count int) {
	if !l.reached.Has(l.reached.Spot(x, y)) {
		return 0
	}
	left, half := l.left, len(l.crescents[d])/2
	if d == 0 {
		left, x, y = l.leftByColumn, y, x
	}
	last := min(x+half, left.Width-1)
	for x = max(x-half, 0); x <= last; x += 64 {
		count += bits.OnesCount64(left.Span(x, y, last))
	}
	return count
}

// layParallel takes the lines in turn, so that each lane lies flush with the last. On each it lays the stretches
// whose gain pays for their length and for getting to them: maximum subarrays, by Kadane's scan. A stretch may
// run through a small obstacle, which keeps the lanes on both its sides in line.
func (l *laying) layParallel(d direction, yield float64, backward bool) {
	lines, aside := l.lines(d)
	if backward {
		slices.Reverse(lines)
		aside = grid.Cell{X: -aside.X, Y: -aside.Y}
	}
	perStep := yield * float64(l.width) * l.lengths[d]
	perLane := yield * float64(l.width) * (float64(l.width) + 2*l.turnPrices()[2])
	if l.width == 1 {
		perLane = min(perLane, yield*float64(max(l.left.Width, l.left.Height))/8)
	}
	busy := l.busyBlocks()
	for _, ln := range lines {
		if l.missed <= l.spare || l.ctx.Err() != nil {
			return
		}
		var sum, best float64
		first, last := 0, 0
		for i := 0; i <= ln.length; i++ {
			if i == first {
				i = ln.nextIn(busy, i)
				first = i
			}
			if i < ln.length {
				x, y := ln.at(i)
				sum += float64(l.gain(x, y, d)) - perStep
			}
			if sum > best {
				best, last = sum, i
			}
			if sum > 0 && sum >= best-perLane && i < ln.length {
				continue
			}
			if best > perLane && !l.betterAside(ln, first, last, aside) {
				l.layLane(ln, first, last)
			}
			sum, best, first = 0, 0, i+1
		}
	}
}

// betterAside reports whether a stretch would gain clearly more on the next line.
func (l *laying) betterAside(ln line, first, last int, aside grid.Cell) bool {
	var here, there int
	for i := first; i <= last; i++ {
		x, y := ln.at(i)
		here += l.gain(x, y, ln.d)
		there += l.gain(x+aside.X, y+aside.Y, ln.d)
	}
	return 2*(there-here) > last-first
}

// layLane adds a stroke for each part of a stretch that can be driven.
func (l *laying) layLane(ln line, first, last int) {
	var s Stroke
	for i := first; i <= last; i++ {
		spot := l.reached.Spot(ln.at(i))
		if l.reached.Has(spot) {
			s = append(s, l.cell(spot))
		}
		if len(s) > 0 && (i == last || l.exits[spot]>>ln.d&1 == 0) {
			l.add(s)
			s = nil
		}
	}
}

// followWalls lays strokes over the outermost cells that can be used, where they cover anything.
func (l *laying) followWalls() {
	const straightExits = 0b01010101
	longest, rim := 4*l.width+8, l.reached.Blank()
	for spot := range l.reached.All(l.ctx) {
		if l.exits[spot]&straightExits != straightExits && l.targets.Has(spot) {
			rim.Set(spot)
		}
	}
	for spot := range rim.Clone().All(l.ctx) {
		var s Stroke
		for d, more := direction(0), rim.Has(spot); more; spot += l.offsets[d] {
			rim.Clear(spot)
			s = append(s, l.cell(spot))
			d, more = l.onward(rim, spot, d)
			if len(s) == longest || !more {
				l.add(s)
				s = nil
			}
		}
	}
}

// onward returns the step to a spot of the rim that turns least. A straight one goes first, so that none is passed by.
func (l *laying) onward(rim *bitmap.Bitmap, spot bitmap.Spot, heading direction) (direction, bool) {
	for _, turn := range [...]direction{0, 2, 6, 1, 7, 3, 5} {
		if d := (heading&^1 + turn) & 7; l.exits[spot]>>d&1 != 0 && rim.Has(spot+l.offsets[d]) {
			return d, true
		}
	}
	return heading, false
}
