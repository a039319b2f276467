package fleet

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/testkit/fleets"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestSolveMatchesBruteForce(t *testing.T) {
	for seed := range uint64(150) {
		p := fleets.Random(rand.New(rand.NewPCG(seed, 2)), 5)
		_, want := fleets.Optimum(p)
		got, err := Solve(t.Context(), p, Options{Seed: seed, Threads: int(seed % 3)})
		if want == cost.None && !errors.Is(err, ErrNoPlan) {
			t.Fatalf("seed %d: %v, %v; want no plan", seed, got, err)
		} else if want != cost.None && (err != nil || got.Worth != want || got.Bound != want) {
			t.Fatalf("seed %d: %v, %v; want %d", seed, got, err, want)
		}
	}
}

// roomy draws a problem of some size that has a plan, since its stops may be left out at a high price.
func roomy(seed uint64, stops int, rules fleets.Rules) *vrp.Problem {
	p := fleets.With(rand.New(rand.NewPCG(seed, 3)), stops, rules&^(fleets.Lone|fleets.Longest))
	for i := range p.Stops {
		p.Stops[i].Penalty = 1000
	}
	return p
}

// searchFor runs the search alone, in small parts, and lists the worths that it reports.
func searchFor(t *testing.T, p *vrp.Problem, options Options, turns int) (vrp.Plan, []cost.Cost) {
	var worths []cost.Cost
	options.Progress = func(worth, _ cost.Cost, _ vrp.Plan) { worths = append(worths, worth) }
	best := newIncumbent(threshold.With(t.Context(), func(s *threshold.Set) { s.StopsPerPart = 6 }), p, options)
	defer best.finish()
	team := newTeam(best)
	for range turns {
		team.Run(shortestTurn)
		team.Start(shortestTurn)
	}
	team.Wait()
	if best.fault != nil {
		t.Fatalf("seed %d: %v", options.Seed, best.fault)
	}
	return best.Plan, worths
}

func TestRunsRepeatAndLongerOnesGoOn(t *testing.T) {
	for seed := range uint64(30) {
		p := roomy(seed, 30, fleets.Rules(rand.NewPCG(seed, 4).Uint64()))
		options := Options{Seed: seed, Threads: 1 + int(seed%4)}
		plan, worths := searchFor(t, p, options, 8)
		again, _ := searchFor(t, p, options, 8)
		_, longer := searchFor(t, p, options, 12)
		if plan == nil || !reflect.DeepEqual(plan, again) || !slices.Equal(worths, longer[:len(worths)]) {
			t.Fatalf("seed %d: %v and %v; %v and %v", seed, plan, again, worths, longer)
		}
	}
}

func TestAnEndedRunKeepsItsBestPlan(t *testing.T) {
	p := roomy(1, 60, fleets.Loads|fleets.Windows)
	if _, err := Solve(oracle.StopAt(t.Context(), 1), p, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("with no time: %v", err)
	}
	last := cost.None
	options := Options{Progress: func(worth, _ cost.Cost, _ vrp.Plan) { last = worth }}
	got, err := Solve(oracle.StopAt(t.Context(), 500), p, options)
	if worth, _ := vrp.NewAuditor(p).Worth(got.Plan); err != nil || worth != got.Worth || worth != last {
		t.Errorf("%v, %v: audited at %d, reported at %d", got, err, worth, last)
	}
}

func TestNoPlanIsWorseThanTheStart(t *testing.T) {
	for seed := range uint64(5) {
		p := roomy(seed, 60, fleets.Loads)
		start, worths := searchFor(t, p, Options{Seed: seed}, 10)
		want := worths[len(worths)-1]
		if got, err := Solve(oracle.StopAt(t.Context(), 1), p, Options{Start: start}); err != nil || got.Worth != want {
			t.Errorf("seed %d, with no time: %v, %v; want %d", seed, got, err, want)
		}
		if _, later := searchFor(t, p, Options{Seed: seed + 1, Start: start}, 2); slices.Max(later) != want {
			t.Errorf("seed %d: %v from a start worth %d", seed, later, want)
		}
		if plan, _ := searchFor(t, p, Options{Seed: seed, Start: vrp.Plan{}}, 10); !reflect.DeepEqual(plan, start) {
			t.Errorf("seed %d: a poor start leads to %v, and none to %v", seed, plan, start)
		}
	}
}

func TestFalseClaimsAreContradictions(t *testing.T) {
	p := roomy(1, 4, 0)
	for name, claim := range map[string]func(*incumbent){
		"illegal plan": func(in *incumbent) { in.Offer(vrp.Plan{{}}) },
		"high bound":   func(in *incumbent) { in.Raise(in.Worth + 1) },
		"refutation":   (*incumbent).Refute,
	} {
		in := newIncumbent(t.Context(), p, Options{})
		in.Offer(vrp.Plan{})
		claim(in)
		if _, err := in.outcome(t.Context()); !errors.As(err, new(*cost.ContradictionError)) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
