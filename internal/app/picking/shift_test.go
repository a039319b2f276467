package picking

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func TestPickersTakeOneTripAtATimeAndLateOrdersAreListed(t *testing.T) {
	oracle.Trials(t, 20, func(random *rand.Rand) {
		orders, due, units := "order,bin,qty,due\n", map[string]float64{}, 0
		for range 12 {
			order, minute, count := strconv.Itoa(random.IntN(8)), random.IntN(9), 1+random.IntN(7)
			orders += fmt.Sprintf("%s,%c,%d,8:%02d\n", order, 'a'+random.IntN(3), count, minute)
			due[order], units = min(cmp.Or(due[order], math.Inf(1)), float64(8*3600+60*minute)), units+count
		}
		request := newRequest(t, oracle.Draw("#########", "........."), "bin,x,y\na,1,0\nb,5,0\nc,8,0", orders, Columns{})
		request.Floor.Start, request.Cart, request.CellSize = grid.Point{Y: 1}, 0, 3
		request.Settings = Settings{
			Limits: []Limit{{"qty", 5}}, End: &grid.Point{X: 4, Y: 1}, Pickers: 1 + random.IntN(4), Speed: 1.5,
			PickTime: 7, TripTime: 20, ShiftStart: "8:00", DueColumn: "due",
		}
		l := testLimits()
		l.mostWaveWork = 0
		plan, err := solveWithin(t.Context(), request, l)
		if err != nil {
			t.Fatal(err)
		}
		trips := slices.SortedFunc(slices.Values(plan.Trips), func(a, b Trip) int {
			return cmp.Compare(a.Turn.Begins, b.Turn.Begins)
		})
		const walkBack = 4 * 2
		free, ready := slices.Repeat([]float64{8 * 3600}, request.Settings.Pickers), map[string]float64{}
		for _, trip := range trips {
			takes, load := 20+2*trip.Cost, 0
			for _, pick := range trip.Picks {
				for _, line := range pick.Lines {
					count, _ := strconv.Atoi(line.Quantity)
					takes, load, ready[line.Order] = takes+7, load+count, max(ready[line.Order], trip.Turn.Ends)
				}
			}
			turn := trip.Turn
			if turn.Begins != free[turn.Picker-1] || turn.Begins != slices.Min(free) || turn.Ends != turn.Begins+takes ||
				load > 5 || trip.Loads[0] != float64(load) {
				t.Fatalf("%+v has %+v, with pickers free at %v", trip, turn, free)
			}
			free[turn.Picker-1], units = turn.Ends+walkBack, units-load
		}
		for _, late := range plan.Late {
			if late.Due != due[late.Order] || late.Ready != ready[late.Order] || late.Ready <= late.Due {
				t.Fatalf("%+v is wrong", late)
			}
			delete(ready, late.Order)
		}
		for order, at := range ready {
			if at > due[order] {
				t.Fatalf("order %s is not listed as late", order)
			}
		}
		if units != 0 || plan.Finish != slices.Max(free)-walkBack {
			t.Fatalf("%d units are left, and the finish is %v", units, plan.Finish)
		}
	})
}
