package gridtour_test

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// requireTrue solves on one thread, and holds every claim against the optimum, which may be infinite.
func requireTrue(ctx context.Context, t *testing.T, p gridtour.Problem, optimum float64) gridtour.Result {
	t.Helper()
	isTrue := func(bound float64) bool { return bound <= optimum*(1+1e-12) }
	r := solvedIn(ctx, t, p, gridtour.Options{Threads: 1, Progress: func(progress gridtour.Progress) {
		if !isTrue(progress.LowerBound) {
			t.Errorf("told of the bound %v", progress.LowerBound)
		}
	}})
	if !isTrue(r.LowerBound) || r.Status == gridtour.Infeasible && !math.IsInf(optimum, 1) ||
		r.Status == gridtour.Optimal && !oracle.Close(*cmp.Or(r.Objective, &r.Cost), optimum) ||
		r.Status == gridtour.Timeout && ctx.Err() == nil || t.Failed() {
		t.Fatalf("%s at %v with bound %v, where the optimum is %v, under %+v for %s",
			r.Status, r.Cost, r.LowerBound, optimum, threshold.Of(ctx), describe(p))
	}
	return r
}

func TestNoThresholdChangesAnOptimumAndNoStopSpoilsABound(t *testing.T) {
	proven, cutShort := 0, 0
	oracle.Trials(t, 700, func(random *rand.Rand) {
		p := drawProblem(random, 9, 2+random.IntN(5))
		optimum := cheapest(p)
		ctx := oracle.Thresholds(t.Context(), random)
		whole := oracle.StopAt(ctx, 4000)
		if requireTrue(whole, t, p, optimum).Status == gridtour.Optimal {
			proven++
		}
		for range 3 {
			if requireTrue(oracle.StopAt(ctx, random.Int64N(1+whole.Count())), t, p, optimum).Status == gridtour.Feasible {
				cutShort++
			}
		}
	})
	if oracle.TooFew(proven < 300 || cutShort < 200) {
		t.Errorf("only %d runs were proven, and %d cut short with a route", proven, cutShort)
	}
}

// These properties need no oracle, so they hold the large-input paths to the usual ones at larger sizes.
func TestChangesThatCannotChangeTheOptimum(t *testing.T) {
	changes := []func(*rand.Rand, *gridtour.Problem, gridtour.Result){
		func(random *rand.Rand, p *gridtour.Problem, r gridtour.Result) { // a stop that another one serves
			places := []grid.Point{p.Stops[oracle.Pick(random, r.Visits...).Stop].At}
			for _, cell := range oracle.FreeCells(random, p.Grid, 5) {
				places = append(places, p.Grid.Centre(cell))
			}
			p.Stops = append(p.Stops, gridtour.Stop{AnyOf: places})
		},
		func(random *rand.Rand, p *gridtour.Problem, r gridtour.Result) { // a stop on the best path
			p.Stops = append(p.Stops, gridtour.Stop{At: p.Grid.Centre(oracle.Pick(random, r.Path...))})
		},
		func(random *rand.Rand, p *gridtour.Problem, r gridtour.Result) { // a rule that the best route keeps
			if i := random.IntN(len(r.Visits)); i > 0 {
				p.Before = [][2]string{{r.Visits[random.IntN(i)].Name, r.Visits[i].Name}}
			}
		},
		func(random *rand.Rand, p *gridtour.Problem, _ gridtour.Result) { // another listing
			random.Shuffle(len(p.Stops), func(i, j int) { p.Stops[i], p.Stops[j] = p.Stops[j], p.Stops[i] })
		},
	}
	proven := 0
	oracle.Trials(t, 160, func(random *rand.Rand) {
		p := scattered(random, 31, 10+random.IntN(25))
		r := solved(t, p, gridtour.Options{})
		oracle.Pick(random, changes...)(random, &p, r)
		// The result's cost is rounded down.
		if requireTrue(oracle.StopAt(oracle.Thresholds(t.Context(), random), 20000), t, p,
			r.Cost*(1+5e-7)).Status == gridtour.Optimal {
			proven++
		}
	})
	if oracle.TooFew(proven < 100) {
		t.Errorf("only %d were proven", proven)
	}
}

func TestTheTimeLimitChoosesNoMethod(t *testing.T) {
	oracle.Trials(t, 60, func(random *rand.Rand) {
		p, ctx := drawProblem(random, 14, 4+random.IntN(5)), oracle.Thresholds(t.Context(), random)
		options := gridtour.Options{Threads: 1, Gap: oracle.Pick(random, 0.05, 0.3), TimeLimit: gridtour.NoTimeLimit}
		want := solvedIn(ctx, t, p, options)
		options.TimeLimit = time.Minute
		if got := solvedIn(ctx, t, p, options); !reflect.DeepEqual(got, want) {
			t.Fatalf("with a limit %+v, and without %+v", got, want)
		}
	})
}

func TestALaterStopNeverGivesAWorseAnswer(t *testing.T) {
	oracle.Trials(t, 60, func(random *rand.Rand) {
		p, ctx := drawProblem(random, 14, 5+random.IntN(5)), oracle.Thresholds(t.Context(), random)
		last := gridtour.Result{Cost: math.Inf(1)}
		for polls := int64(1); polls < 3000; polls += 1 + polls/2 {
			r := solvedIn(oracle.StopAt(ctx, polls), t, p, gridtour.Options{Threads: 1})
			if last.HasRoute() && (!r.HasRoute() || r.Cost > last.Cost || r.LowerBound < last.LowerBound) {
				t.Fatalf("at poll %d: %s, %v and %v, after %v and %v",
					polls, r.Status, r.Cost, r.LowerBound, last.Cost, last.LowerBound)
			}
			last = r
		}
	})
}

func TestABoundIsPrintedRoundedDown(t *testing.T) {
	g := oracle.Draw("....", "....", "....", "....")
	for steps := 1.0; steps < 4; steps++ {
		p := gridtour.Problem{Grid: g, Rules: grid.Rules{Moves: 8}, End: &grid.Point{X: steps, Y: steps}}
		if r := solved(t, p, gridtour.Options{}); r.LowerBound > steps*math.Sqrt2 || r.LowerBound != r.Cost {
			t.Errorf("%v diagonals have cost %v and bound %v", steps, r.Cost, r.LowerBound)
		}
	}
}

func TestRulesThroughASkippedStopHoldAmongThousands(t *testing.T) {
	const side = 1500
	random := rand.New(rand.NewPCG(1, 1))
	g := oracle.Draw(slices.Insert(slices.Repeat([]string{"...................."}, 19), 0, ".#..................")...)
	p := gridtour.Problem{Grid: g, SkipUnreachable: true, Stops: []gridtour.Stop{{Name: "gate", At: grid.Point{X: 1}}}}
	for i, cell := range oracle.FreeCells(random, g, 2*side) {
		name := "stop " + strconv.Itoa(i)
		p.Stops = append(p.Stops, gridtour.Stop{Name: name, At: g.Centre(cell)})
		p.Before = append(p.Before, oracle.Pick(random, [2]string{name, "gate"}, [2]string{"gate", name}))
	}
	if r := solved(t, p, gridtour.Options{Gap: 0.99}); len(r.Visits) != 2*side {
		t.Errorf("%s with %d visits", r.Status, len(r.Visits))
	}
}
