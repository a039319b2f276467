package site

import (
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/space/turning"
)

// Charges are what a problem adds to the costs of steps and links, in the map's units.
type Charges struct {
	// Turn is for a right angle. The first is from Heading, unless that is nil, in radians as the map is drawn.
	Turn    float64
	Heading *float64
	// Others will be asked of [Tariff.Whole].
	Others []float64
}

// Tariff prices steps, links and turns in one unit.
type Tariff struct {
	Scale Scale
	// Factor is how many of its units make one of the ground's.
	Factor cost.Cost
	// Turns is nil if they are free.
	Turns *turning.Turns
	site  *Site
	fares map[[2]grid.Cell]cost.Cost
}

// Tariff refines a ground's unit, in which a cell's side costs so much, until every charge is whole or the rounding
// is far below one part in a million. It rounds down, which keeps bounds true.
func (s *Site) Tariff(unit float64, c Charges) *Tariff {
	const finest = 2e6
	t := &Tariff{Scale: s.ScaleOf(unit), Factor: 1, site: s}
	var first [turning.Directions]float64
	amounts := slices.Clone(c.Others)
	if c.Turn > 0 {
		for d := 0; d < len(first) && c.Heading != nil; d++ {
			first[d] = c.Turn * math.Abs(math.Remainder(float64(d)/2-*c.Heading/(math.Pi/2), 4))
		}
		amounts = append(append(amounts, c.Turn/2), first[:]...)
	}
	for _, h := range s.Hops() {
		amounts = append(amounts, h.Cost)
	}
	for _, amount := range amounts {
		// A charge of less than a step needs as many digits as a step does.
		enough := finest / max(1e-3, min(1, amount/s.Map.CellSize()))
		for t.Scale.unit < enough && math.Abs(float64(t.Whole(amount))*t.Scale.UnitLength()-amount) > 1e-11*amount {
			t.Factor, t.Scale.unit = 10*t.Factor, 10*t.Scale.unit
		}
	}
	if c.Turn > 0 {
		var whole [turning.Directions]cost.Cost
		for d, amount := range first {
			whole[d] = t.Whole(amount)
		}
		t.Turns = turning.NewTurns(t.Whole(c.Turn/2), whole)
	}
	for _, h := range s.Hops() {
		if t.fares == nil {
			t.fares = map[[2]grid.Cell]cost.Cost{}
		}
		fare, _ := t.Link(h.From, h.To)
		t.fares[[2]grid.Cell{h.From, h.To}] = min(fare, t.Whole(h.Cost))
	}
	return t
}

// Whole turns a charge into a cost, of no more than [cost.Limit]. Only the noise of binary fractions is forgiven.
func (t *Tariff) Whole(amount float64) cost.Cost {
	units := min(amount/t.Scale.UnitLength(), float64(cost.Limit))
	return cost.Cost(min(units*(1+1e-12), math.Round(units)))
}

// WithoutTurns returns the tariff with free turns, in which links cost exactly the same. With no links, it is in the
// ground's own unit.
func (t *Tariff) WithoutTurns() *Tariff {
	if t.fares == nil {
		return t.site.Tariff(t.site.Engine().Unit(), Charges{})
	}
	free := *t
	free.Turns = nil
	return &free
}

// Step is the cost of one from a usable cell with every door open, or cost.None.
func (t *Tariff) Step(from, to grid.Cell) cost.Cost {
	c := t.site.Engine().StepCost(from, to)
	if c == cost.None {
		return c
	}
	return c * t.Factor
}

// Move is the cost of a step with its turn, or of a link if that is cheaper, and the facing after it.
func (t *Tariff) Move(facing turning.Facing, from, to grid.Cell) (cost.Cost, turning.Facing) {
	step := t.Step(from, to)
	if fare, _ := t.Link(from, to); fare < step || step == cost.None {
		return fare, turning.Landed
	}
	next := turning.Toward(from, to)
	if t.Turns != nil {
		step += t.Turns[facing][next]
	}
	return step, next
}

// Link is the cost of the cheapest from one cell to another. It returns cost.None and false if there is none.
func (t *Tariff) Link(from, to grid.Cell) (cost.Cost, bool) {
	if t.fares == nil {
		return cost.None, false
	} else if fare, linked := t.fares[[2]grid.Cell{from, to}]; linked {
		return fare, true
	}
	return cost.None, false
}

// Overflows reports whether a route of so many legs, and some charges on top, could reach [cost.Limit].
// No cheapest leg leaves a cell more than twice, or takes a link again.
func (t *Tariff) Overflows(legs int, dearestStep float64, others []float64) bool {
	if t.Factor == 1 && t.Turns == nil && len(t.fares)+len(others) == 0 {
		return false
	}
	steps, step, charges := float64(t.site.Open().Count()), dearestStep*float64(t.Factor), 0.0
	if t.Turns != nil {
		steps, step = 2*steps, step+float64(slices.Max(t.Turns[0][:]))
	}
	leg := steps * step
	for _, fare := range t.fares {
		leg += float64(fare)
	}
	for _, amount := range others {
		charges += float64(t.Whole(amount))
	}
	return float64(legs)*leg+charges >= float64(cost.Limit)
}
