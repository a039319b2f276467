package cover

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
)

// heaviest is the most that a target weighs. The weights of all targets add up within 64 bits.
const heaviest = 1 << 24

// Bound implements [space.Sweep]. It leaves out turns.
func (f *Floor) Bound(ctx context.Context) cost.Cost {
	if f.Rivalled {
		return 0
	} else if f.whole != nil {
		return f.whole.Bound(ctx)
	}
	sweeping := f.sweepingBound(ctx)
	if f.Open() {
		return sweeping
	}
	isEnd := func(spot bitmap.Spot) bool { return slices.Contains(f.Ends, f.cell(spot)) }
	// The steps after the last cell that has a target under the tool cover nothing.
	return max(sweeping+f.costToFirst(ctx, f.Ends, true, f.touches), f.costToFirst(ctx, f.Starts, false, isEnd))
}

// sweepingBound is at most the cost of any paths from the starts that cover enough, up to the last cell of each that
// has a target under the tool.
func (f *Floor) sweepingBound(ctx context.Context) cost.Cost {
	approach := f.costToFirst(ctx, f.Starts, false, f.touches) - f.Engine.DearestStep()*f.Factor
	return max(approach, 0) + f.crescentBound(ctx)*f.Factor
}

// touches reports whether the tool has a target under it.
func (f *Floor) touches(spot bitmap.Spot) bool { return f.touching().Has(spot) }

// crescentBound is at most the cost, in the engine's units, of the steps that cover something.
//
// Give the targets any weights, and those under the tool at a start none. Every other target that is covered lies in
// the crescent of some step. So the paths cost at least the weight of the lightest targets that are enough, times the
// least cost that any step has for each unit of weight in its crescent. The weights are the dual of a fractional set
// cover: floats choose them, and whole numbers give the bound.
func (f *Floor) crescentBound(ctx context.Context) (bound cost.Cost) {
	const mostRounds, mostWork = 4, 1e9
	weights := make([]uint32, f.targets.Spots())
	for spot := range f.targets.All(context.WithoutCancel(ctx)) {
		weights[spot] = heaviest
	}
	for _, start := range f.Starts {
		for _, offset := range f.disc {
			weights[f.spot(start)+offset] = 0
		}
	}
	bound = f.boundBy(weights, f.fullestStep())
	roundWork := 2 * float64(f.reached.Count()) * float64(f.directions*f.width)
	for range min(mostRounds, int(mostWork/roundWork)) {
		best, strains := f.strains(ctx, weights)
		if ctx.Err() != nil {
			break
		}
		bound = max(bound, f.boundBy(weights, best))
		reweigh(weights, strains)
	}
	return bound
}

// haul is the weight in a step's crescent, and the step's cost.
type haul struct {
	weight uint64
	cost   cost.Cost
}

func (h haul) richerThan(other haul) bool {
	high, low := bits.Mul64(h.weight, uint64(other.cost))
	otherHigh, otherLow := bits.Mul64(other.weight, uint64(h.cost))
	return high > otherHigh || high == otherHigh && low > otherLow
}

// fullestStep is no poorer than any step.
func (f *Floor) fullestStep() haul {
	straight, diagonal := f.Engine.CheapestSteps()
	best := haul{heaviest * uint64(len(f.crescents[0])), straight}
	if other := (haul{heaviest * uint64(len(f.crescents[1])), diagonal}); f.directions == 8 && other.richerThan(best) {
		return other
	}
	return best
}

// strains returns the richest step and, by spot, the most weight for a unit of cost among the steps that cover it.
func (f *Floor) strains(ctx context.Context, weights []uint32) (best haul, strains []float32) {
	best, strains = haul{0, 1}, make([]float32, len(weights))
	for from := range f.reached.All(ctx) {
		at := f.cell(from)
		for exits := f.exits[from]; exits != 0; exits &= exits - 1 {
			d := bits.TrailingZeros8(exits) & 7
			to := from + f.offsets[d]
			h := haul{cost: f.Engine.StepCost(at, grid.Cell{X: at.X + deltas[d].X, Y: at.Y + deltas[d].Y})}
			for _, offset := range f.crescents[d] {
				h.weight += uint64(weights[to+offset])
			}
			if h.richerThan(best) {
				best = h
			}
			raise(strains, to, f.crescents[d], float32(h.weight)/float32(h.cost))
		}
	}
	return best, strains
}

func raise(strains []float32, centre bitmap.Spot, shape []bitmap.Spot, strain float32) {
	for _, offset := range shape {
		if strain > strains[centre+offset] {
			strains[centre+offset] = strain
		}
	}
}

// reweigh makes each target as much heavier as the steps that cover it have room for.
func reweigh(weights []uint32, strains []float32) {
	var most float32
	for spot, weight := range weights {
		if strains[spot] > 0 {
			strains[spot] = float32(weight) / strains[spot]
			most = max(most, strains[spot])
		}
	}
	for spot := 0; spot < len(weights) && most > 0; spot++ {
		weights[spot] = min(heaviest, uint32(strains[spot]/most*heaviest))
	}
}

// boundBy needs a step that is no poorer than any.
func (f *Floor) boundBy(weights []uint32, richest haul) cost.Cost {
	var needed []uint32
	for _, weight := range weights {
		if weight > 0 {
			needed = append(needed, weight)
		}
	}
	if f.spare > 0 {
		slices.Sort(needed)
	}
	var total uint64
	for _, weight := range needed[:max(0, len(needed)-f.spare)] {
		total += uint64(weight)
	}
	high, low := bits.Mul64(total, uint64(richest.cost))
	if high >= richest.weight {
		return 0
	}
	bound, rest := bits.Div64(high, low, richest.weight)
	return cost.Cost(bound + min(rest, 1))
}
