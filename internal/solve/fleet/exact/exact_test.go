package exact

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
	"github.com/gridtour/gridtour/internal/testkit/fleets"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestMatchesBruteForce(t *testing.T) {
	const count = 1000
	none := 0
	for seed := range uint64(count) {
		p := fleets.Random(rand.New(rand.NewPCG(seed, 1)), 5)
		_, want := fleets.Optimum(p)
		plan, worth, err := Solve(t.Context(), p, math.MaxInt64)
		if err != nil || worth != want {
			t.Fatalf("seed %d: %d, %v; want %d", seed, worth, err, want)
		}
		if want == cost.None {
			none++
		} else if audited, err := vrp.NewAuditor(p).Worth(plan); audited != want {
			t.Fatalf("seed %d: the plan is worth %d, %v; want %d", seed, audited, err, want)
		}
	}
	if none < count/20 || none > count/2 {
		t.Errorf("%d of %d problems have no plan", none, count)
	}
}

func TestStoppingEarlyClaimsNothing(t *testing.T) {
	p := fleets.With(rand.New(rand.NewPCG(1, 2)), 11, fleets.Loads|fleets.Depots|fleets.Penalties)
	_, want, _ := Solve(t.Context(), p, math.MaxInt64)
	for work := int64(1); ; work *= 2 {
		_, worth, err := Solve(t.Context(), p, work)
		if err == nil && worth == want && work > 1 {
			break
		} else if !errors.Is(err, ErrGaveUp) {
			t.Fatalf("work %d: %d, %v", work, worth, err)
		}
	}
	if _, _, err := Solve(oracle.StopAt(t.Context(), 1), p, math.MaxInt64); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, stops := range []int{5, 8, 10, 12, 14} {
		b.Run(fmt.Sprint(stops), func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 3))
			for b.Loop() {
				_, _, _ = Solve(b.Context(), fleets.With(random, stops, fleets.Rules(random.Uint32()&random.Uint32())), 1e9)
			}
		})
	}
}
