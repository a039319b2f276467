package dissect

import (
	"context"
	"math"
	"math/bits"

	"github.com/gridtour/gridtour/internal/base/threshold"
)

// plan is how a matrix is made to fit in memory.
type plan struct {
	// rows is how many sources go through at a time.
	rows int
	// entries is the likely height of the stack.
	entries int
	// forks is the depth down to which a half may get a goroutine, and a stack, of its own.
	forks, threads int
	work           float64
}

// Work estimates one thread's work for a matrix, in about nanoseconds. It returns false if there is too little memory.
func (g *Ground) Work(ctx context.Context, sources, targets int) (int64, bool) {
	p, fits := g.plan(ctx, sources, targets, g.laneBytes(ctx)[0])
	return int64(p.work), fits
}

func (g *Ground) plan(ctx context.Context, sources, targets, laneBytes int) (_ plan, fits bool) {
	const mostPasses, perCell, stepBytesPerNanosecond, perEntry = 32, 130, 130, 3
	mostBytes := threshold.Of(ctx).MostFrontBytes
	for passes := 1; passes <= mostPasses; passes *= 2 {
		p := plan{rows: max(1, (sources+passes-1)/passes)}
		size := g.size(g.whole(), float64(p.rows), float64(targets))
		if size.peak*float64(laneBytes) > float64(mostBytes) || size.cells > math.MaxUint16 {
			continue
		}
		p.entries = int(size.peak)
		p.forks = bits.Len(uint(mostBytes/(p.entries*laneBytes+2*g.Open.Spots()))) - 1
		p.work = float64(passes)*(size.steps*float64(laneBytes)/stepBytesPerNanosecond+perCell*float64(g.Open.Count())) +
			perEntry*float64(sources)*float64(targets)
		return p, true
	}
	return plan{}, false
}

// size is an estimate for a box, in entries and steps of elimination.
type size struct {
	steps, left, peak float64
	// cells is the most in any front.
	cells float64
}

// size takes the terminals to be spread evenly. Small boxes count only by their cells.
func (g *Ground) size(b box, sources, targets float64) size {
	const small = 48 * 48
	around := float64(g.openOn(b, cut{0, b.low[0] - 1}) + g.openOn(b, cut{0, b.high[0]}) +
		g.openOn(b, cut{1, b.low[1] - 1}) + g.openOn(b, cut{1, b.high[1]}) + 4)
	rows, columns := sources+around, targets+around
	if b.area() <= small {
		return size{rows * columns * 48, rows * columns, 4*rows*columns + 64*float64(b.area()), around + small}
	}
	c := g.bestCut(b)
	halves, _ := b.parts(c)
	share := float64(halves[0].area()) / float64(b.area())
	first := g.size(halves[0], sources*share, targets*share)
	second := g.size(halves[1], sources*(1-share), targets*(1-share))
	line := float64(g.openOn(b, c))
	return size{
		steps: first.steps + second.steps + line*(rows*columns+line*(rows+columns)/2+line*line/3),
		left:  rows * columns,
		peak:  max(first.peak, first.left+second.peak, first.left+second.left+(rows+line+4)*(columns+line+64)),
		cells: max(first.cells, second.cells, around+line),
	}
}
