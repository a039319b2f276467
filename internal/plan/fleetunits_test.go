package plan

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestDivideTakesTheFewestParts(t *testing.T) {
	for _, c := range []struct {
		length  float64
		amounts []float64
		want    float64
	}{
		{1, []float64{0, 3, 1e9}, 1}, {1, []float64{0.1 + 0.2, 2.25}, 20}, {0.05, []float64{7, 0.15}, 1},
		{0.05 / 5741, []float64{12.5}, 1}, {1.0 / 3, []float64{0.5}, 2}, {1, []float64{123456.789}, 1000},
		{1.1111111, []float64{1.3888889}, 4},
	} {
		if got, ok := divide(c.length, c.amounts, 0, 1e15); got != c.want || !ok {
			t.Errorf("%v in %v: got %v parts; want %v", c.amounts, c.length, got, c.want)
		}
	}
}

func TestAmountsAreRoundedDownAndKeepTheirPrecision(t *testing.T) {
	oracle.Trials(t, 500, func(random *rand.Rand) {
		amounts := make([]float64, 1+random.IntN(5))
		for i := range amounts {
			amounts[i] = math.Pow(10, 6*random.Float64()-3)
		}
		parts, ok := divide(1, amounts, 0, 1e13)
		u := unit{1 / parts}
		for _, amount := range amounts {
			if back := u.real(u.amount(amount)); !ok || back > amount*(1+2*noise) || back < amount*(1-precision) {
				t.Errorf("%v became %v, in %v parts", amount, back, parts)
			}
		}
	})
}

func TestNumbersThatCouldOverflowAreRefused(t *testing.T) {
	task := &FleetTask[int]{UnitLength: 1, Kinds: 1}
	task.Stops = []FleetStop[int]{{Load: []float64{1e-9}}, {Load: []float64{1e15}}}
	_, err := unitsOf(task, 10)
	if fault, ok := errors.AsType[*PrecisionError](err); !ok || fault.Quantity != Loads {
		t.Errorf("got %v", err)
	}
}

func TestLoadsThatAddUpToALimitFitIt(t *testing.T) {
	oracle.Trials(t, 500, func(random *rand.Rand) {
		task, sum := &FleetTask[int]{Kinds: 1}, 0.0
		scale := math.Pow10(random.IntN(10))
		for range 2 + random.IntN(4) {
			digits := float64(1e7 + random.IntN(1e9))
			task.Stops, sum = append(task.Stops, FleetStop[int]{Load: []float64{digits / scale}}), sum+digits
		}
		units, err := loadUnits(task)
		if err != nil {
			t.Fatal(err)
		}
		room := units[0].most(sum / scale)
		for _, stop := range task.Stops {
			room -= units[0].amount(stop.Load[0])
		}
		if room < 0 {
			t.Errorf("%+v do not fit %v", task.Stops, sum/scale)
		}
	})
}
