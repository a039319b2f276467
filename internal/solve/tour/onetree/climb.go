package onetree

import (
	"context"
	"math"
	"slices"
)

// Stage is a run of steps that shrink evenly from a first size to a last, each as a share of the mean edge.
type Stage struct {
	Steps       int
	First, Last float64
}

// Climb takes subgradient steps with momentum, and keeps the best penalties. After each it reports the work done.
func (a *Ascent) Climb(ctx context.Context, stage Stage, rest func(work int64)) {
	const freshness, directness, workPerEdge = 0.15, 0.3, 20
	c := a.newCore()
	penalties, drift := make([]float32, len(c.nodes)), make([]float32, len(c.nodes))
	for i, node := range c.nodes {
		penalties[i] = float32(float64(a.penalties[node]) / c.unit)
	}
	best, bestValue := slices.Clone(penalties), c.span(penalties)
	for k := 0; k < stage.Steps && ctx.Err() == nil; k++ {
		step := float32(meanWeight * stage.First * math.Pow(stage.Last/stage.First, float64(k)/float64(stage.Steps)))
		for i, degree := range c.degrees {
			drift[i] += freshness * (float32(degree-2) - drift[i])
			penalties[i] += step * (drift[i] + directness*float32(degree-2))
		}
		moveTogether(penalties, drift, step, k)
		if value := c.span(penalties); value > bestValue {
			bestValue = value
			copy(best, penalties)
		}
		rest(workPerEdge * int64(len(c.edges)))
	}
	limit := float64(a.incumbent.Length()) * float64(a.scale)
	for i, node := range c.nodes {
		a.penalties[node] = int64(max(-limit, min(float64(best[i])*c.unit, limit)))
	}
	a.ranked = nil
}

// moveTogether moves runs of nodes by their mean drift. A remote district needs all its penalties to move alike, but
// only a few of its nodes show that at any one step. The runs' length and bounds vary with the turn.
func moveTogether(penalties, drift []float32, step float32, turn int) {
	const shortest, lengths, scatter, gain = 16, 3, 7919, 12
	size := shortest << (3 * (turn % lengths))
	for first := -(turn * scatter % size); first < len(drift) && 4*size < len(drift); first += size {
		from, to := max(first, 0), min(first+size, len(drift))
		var sum float32
		for _, d := range drift[from:to] {
			sum += d
		}
		shift := gain * step * sum / float32(size)
		for i := from; i < to; i++ {
			penalties[i] += shift
		}
	}
}
