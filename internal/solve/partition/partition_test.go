package partition

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// instance is a problem with all its columns.
type instance struct {
	*Problem
	columns []*Column
	// ceiling is above the cost of every solution.
	ceiling cost.Cost
}

// draw makes costs that grow slowly with a column's size, so that relaxations are fractional.
func draw(random *rand.Rand) *instance {
	items, unit := 1+random.IntN(9), oracle.Pick[cost.Cost](random, 1, 1, 1, 1000, 1e6)
	price := func(most int) cost.Cost { return cost.Cost(random.Int64N(int64(most)*int64(unit) + 1)) }
	in := &instance{Problem: &Problem{}, ceiling: 100 * unit * cost.Cost(items)}
	for range items {
		in.Penalties = append(in.Penalties, oracle.Pick(random, cost.None, cost.None, price(20)))
	}
	for class := range 1 + random.Int32N(2) {
		most := 1 + random.Int64N(int64(items))
		ofClass := formFunc(func(c *Column) bool { return c.Class == class })
		in.Most = append(in.Most, most)
		in.Rows = append(in.Rows, &Row{Form: ofClass, Lower: random.Int64N(4) / 3, Upper: most})
		for range random.IntN(6 * items) {
			c := &Column{Class: class, Cost: 10*unit + price(oracle.Pick(random, 0, 4, 10))}
			for _, item := range random.Perm(items)[:1+random.IntN(min(items, 4))] {
				c.Items = append(c.Items, int32(item))
			}
			in.columns = append(in.columns, c)
		}
	}
	return in
}

// worth is cost.None unless the columns are a solution.
func (in *instance) worth(columns []*Column) cost.Cost {
	for _, row := range in.Rows {
		var sum int64
		for _, c := range columns {
			sum += row.Coefficient(c)
		}
		if sum < row.Lower || sum > row.Upper {
			return cost.None
		}
	}
	return in.Worth(columns)
}

// eachSolution tries every choice of columns that do not overlap.
func (in *instance) eachSolution(visit func([]*Column, cost.Cost)) {
	var extend func(chosen []*Column, covered []int32, item int32)
	extend = func(chosen []*Column, covered []int32, item int32) {
		if int(item) == len(in.Penalties) {
			if worth := in.worth(chosen); worth != cost.None {
				visit(chosen, worth)
			}
			return
		}
		if in.Penalties[item] != cost.None || slices.Contains(covered, item) {
			extend(chosen, covered, item+1)
		}
		for _, c := range in.columns {
			if slices.Min(c.Items) == item && !overlaps(c.Items, covered) {
				extend(append(chosen, c), append(covered, c.Items...), item+1)
			}
		}
	}
	extend(nil, nil, 0)
}

func (in *instance) optimum() cost.Cost {
	least := in.ceiling
	in.eachSolution(func(_ []*Column, worth cost.Cost) { least = min(least, worth) })
	return least
}

// judge is a host that knows the optimum.
type judge struct {
	*testing.T
	*instance
	optimum, cutoff, bound cost.Cost
	polls                  int
	// deaf turns all solutions down, so that a false bound cannot hide behind the cutoff.
	deaf bool
}

func (j *judge) Spend(int64) bool {
	j.polls--
	return j.polls >= 0
}

func (j *judge) Cutoff() cost.Cost { return j.cutoff }

func (j *judge) Offer(columns []*Column) {
	if worth := j.worth(columns); worth == cost.None {
		j.Error("the offer is no solution")
	} else if !j.deaf {
		j.cutoff = min(j.cutoff, worth)
	}
}

func (j *judge) Raise(bound cost.Cost) {
	if bound > j.optimum {
		j.Errorf("a bound of %d, but the optimum is %d", bound, j.optimum)
	}
	j.bound = max(j.bound, bound)
}

func search(t *testing.T, random *rand.Rand, polls int, deaf bool) *judge {
	in := draw(random)
	j := &judge{T: t, instance: in, optimum: in.optimum(), polls: polls, deaf: deaf}
	j.cutoff = min(in.ceiling, j.optimum+oracle.Pick(random, 1, 1+j.optimum/8, in.ceiling))
	start := Start{Ascend: random.IntN(2) == 0}
	for range random.IntN(2) * len(in.Penalties) {
		start.Duals = append(start.Duals, random.Float64()*float64(in.ceiling)/50)
	}
	Solve(oracle.Thresholds(t.Context(), random), in.Problem, NewPool(in.Problem, in.columns, nil), start, j)
	return j
}

func TestAPoolIsSolvedToItsOptimum(t *testing.T) {
	oracle.Trials(t, 600, func(random *rand.Rand) {
		if j := search(t, random, 1e6, false); j.bound != j.optimum || j.cutoff != j.optimum {
			t.Errorf("from %d to %d; want %d", j.bound, j.cutoff, j.optimum)
		}
	})
}

func TestBoundsHoldWheneverASearchEnds(t *testing.T) {
	oracle.Trials(t, 600, func(random *rand.Rand) { search(t, random, random.IntN(1<<random.IntN(13)), true) })
}

func TestAnyDualsGiveATrueBoundAndSlack(t *testing.T) {
	oracle.Trials(t, 600, func(random *rand.Rand) {
		in := draw(random)
		j := &judge{T: t, instance: in, polls: math.MaxInt}
		rows, size := slices.Clone(in.Rows), float64(in.ceiling)/float64(10*len(in.Penalties))
		if items := random.Perm(len(in.Penalties)); len(items) >= 3 {
			rows = append(rows, (&Triple{Items: [3]int32{int32(items[0]), int32(items[1]), int32(items[2])}}).row())
		}
		at := make(point, len(in.Penalties)+len(rows))
		for i := range at {
			at[i] = size * (random.Float64() - 0.3)
		}
		at[random.IntN(len(at))] *= oracle.Pick(random, 1, 1, 1, 1e9, -1e15, 1e300, math.Inf(1), math.NaN())
		duals := quantize(in.Problem, rows, at, in.ceiling)
		proof := certify(in.Problem, duals, NewPool(in.Problem, in.columns, nil).Price(duals, Exact, j).Least)
		in.eachSolution(func(columns []*Column, worth cost.Cost) {
			var reduced Scaled
			for _, c := range columns {
				reduced += max(duals.Reduced(c), 0)
			}
			if proof != nil && (proof.Bound() > worth || reduced > proof.Slack(worth+1)) {
				t.Fatalf("a solution worth %d has reduced costs of %d, against %+v", worth, reduced, proof)
			}
		})
	})
}

func TestATriplesMemoryOnlyLowersCoefficients(t *testing.T) {
	triple := &Triple{Items: [3]int32{0, 1, 2}}
	kept, strays := &Column{Items: []int32{5, 0, 3, 1}}, &Column{Items: []int32{0, 4, 1}}
	if triple.Coefficient(kept) != 1 || triple.Coefficient(strays) != 1 {
		t.Error("two of the three items count once")
	}
	triple.remember([]Use{{kept, 0.5}}, 6)
	if triple.Coefficient(kept) != 1 || triple.Coefficient(strays) != 0 {
		t.Errorf("the memory is %v", triple.Memory)
	}
}
