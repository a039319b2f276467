package gridtour_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/threshold"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
	"github.com/gridtour/gridtour/problemfile"
)

func describeFleet(p gridtour.Problem) string {
	rows := oracle.Rows(p.Grid)
	p.Grid = nil
	text, _ := json.Marshal(p)
	return fmt.Sprintf("%s\n%s", rows, text)
}

func withSlowMatrix(ctx context.Context) context.Context {
	return threshold.With(ctx, func(s *threshold.Set) { s.QuickMatrixWork = 0 })
}

// The first plan is stopped as soon as it is heard of, so it is the one that needs no matrix wherever there is one.
func TestAFleetHasAPlanBeforeASlowMatrix(t *testing.T) {
	g := oracle.Draw(strings.Fields(strings.Repeat(strings.Repeat(".", 30)+" ", 30))...)
	oracle.Trials(t, 40, func(random *rand.Rand) {
		p := gridtour.Problem{Grid: g, Start: grid.Point{X: 15, Y: 15}, Return: random.IntN(2) == 0}
		p.Capacity, p.Range = gridtour.Load{8}, new(oracle.Pick(random, 90, 1e3))
		if random.IntN(2) == 0 {
			p.Depots = []gridtour.Depot{{At: p.Start}, {At: grid.Point{X: 12, Y: 15}}}
		} else {
			p.Vehicles = []gridtour.Vehicle{{Count: 60}}
		}
		for _, cell := range oracle.FreeCells(random, g, 60) {
			p.Stops = append(p.Stops, gridtour.Stop{At: g.Centre(cell), Load: gridtour.Load{float64(random.IntN(4))}})
		}
		p.Stops[1].At = p.Stops[0].At
		p.Shipments = []gridtour.Shipment{{From: "2", To: "1", Load: gridtour.Load{2}}}
		first := func(ctx context.Context) gridtour.Result {
			ctx, stop := context.WithCancel(ctx)
			defer stop()
			result, err := gridtour.Solve(ctx, p, gridtour.Options{Threads: 1, Progress: func(gridtour.Progress) { stop() }})
			if err := errors.Join(err, gridtour.Check(p, result)); err != nil {
				t.Errorf("%v\n%s", err, describeFleet(p))
			}
			return result
		}
		if rough := first(withSlowMatrix(t.Context())); reflect.DeepEqual(rough, first(t.Context())) {
			t.Errorf("the first plan is the solver's\n%s", describeFleet(p))
		}
	})
}

func TestFleetsMatchTheSlowTwin(t *testing.T) {
	planned := 0
	oracle.Trials(t, 600, func(random *rand.Rand) {
		p := drawFleet(random, 6, random.IntN(5))
		want := newTwin(p).optimum()
		got, err := gridtour.Solve(oracle.Pick(random, t.Context(), withSlowMatrix(t.Context())), p, gridtour.Options{})
		switch {
		case err != nil:
			t.Errorf("%v\n%s", err, describeFleet(p))
		case math.IsInf(want, 1):
			if got.Status != gridtour.Infeasible || got.Reason == "" {
				t.Errorf("got %+v; want no plan\n%s", got, describeFleet(p))
			}
		case got.Status != gridtour.Optimal || math.Abs(*got.Objective-want) > 1e-6*max(1, want):
			text, _ := json.Marshal(got)
			t.Errorf("got %s; want %v\n%s", text, want, describeFleet(p))
		default:
			planned++
			if err := gridtour.Check(p, got); err != nil {
				t.Errorf("%v\n%s", err, describeFleet(p))
			}
		}
	})
	if oracle.TooFew(planned < 250 && !t.Failed()) {
		t.Errorf("only %d problems had a plan", planned)
	}
}

// A limit that binds nothing sends a problem down the fleet's path, which must agree with the tour's.
func TestASlackLimitChangesNoOptimum(t *testing.T) {
	oracle.Trials(t, 300, func(random *rand.Rand) {
		p := drawProblem(random, 7, random.IntN(5))
		anywhere := func() grid.Point {
			return grid.Point{X: float64(random.IntN(p.Grid.Width())), Y: float64(random.IntN(p.Grid.Height()))}
		}
		p.Snap, p.Start, p.Radius = oracle.Pick(random, 0, 1, 2.5), anywhere(), oracle.Pick[float64](random, 0, 0, 0, 1)
		if p.End != nil {
			p.End = new(anywhere())
		}
		p.Stops = append(p.Stops, gridtour.Stop{At: anywhere()})
		want, err := gridtour.Solve(t.Context(), p, gridtour.Options{})
		p.Range = new(1e6)
		got, fleetErr := gridtour.Solve(t.Context(), p, gridtour.Options{})
		if got.HasRoute() {
			fleetErr = gridtour.Check(p, got)
		}
		// Tied starts may skip different stops, and a fleet then takes the first.
		sameStop := func(a, b gridtour.Skip) bool { return a.Stop == b.Stop }
		tied := len(got.Skipped) == len(want.Skipped) && !slices.EqualFunc(got.Skipped, want.Skipped, sameStop)
		if err != nil || fleetErr != nil || got.Status != want.Status || got.Cost != want.Cost && !tied {
			t.Errorf("got %+v, %v; want %+v, %v\n%s", got, fleetErr, want, err, describeFleet(p))
		}
	})
}

func parseFleet(t *testing.T, text string) gridtour.Problem {
	t.Helper()
	p, _, err := problemfile.Parse("p.json", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func solveFleet(t *testing.T, p gridtour.Problem) gridtour.Result {
	t.Helper()
	result, err := gridtour.Solve(t.Context(), p, gridtour.Options{})
	if err == nil && result.HasRoute() {
		err = gridtour.Check(p, result)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

const hallway = `{"rows": ["S........."], `

func TestNoPlanNamesTheStopAndTheLimit(t *testing.T) {
	for fields, want := range map[string]string{
		`"capacity": [9, 2], "stops": [{"name": "piano", "at": [2, 0], "load": [1, 2.5]}]`:                                                `stop "piano" cannot be served: a load of kind 2 of 2.5 is above the capacity of 2`,
		`"range": 5, "return": true, "stops": [[3, 0]]`:                                                                                   "costs at least 6, which is above the range of 5",
		`"range": 4, "return": true, "depots": [[3, 0]], "stops": [[5, 0], [6, 0]]`:                                                       `stop "2" cannot be served: even by way of the depots`,
		`"max_cost": 0, "stops": [[3, 0]]`:                                                                                                "above the max_cost of 0",
		`"speed": 2, "stops": [{"at": [9, 0], "window": [0, 4]}]`:                                                                         "earliest arrival is at 4.5, but its window closes at 4",
		`"window": [1, 9], "stops": [{"at": [3, 0], "service": 6}]`:                                                                       "finishes at 10 at the earliest",
		`"end": [9, 0], "max_cost": 8`:                                                                                                    "the end cannot be reached: the route costs at least 9",
		`"capacity": 3, "vehicles": 2, "stops": [{"at": [1, 0], "load": 3}, {"at": [2, 0], "load": 3}, {"at": [3, 0], "load": 1}]`:        "add up to 7, but the capacity is 6 in all",
		`"capacity": 5, "vehicles": 2, "stops": [{"at": [1, 0], "load": 3}, {"at": [2, 0], "load": 3}, {"at": [3, 0], "load": 3}]`:        "cannot be divided within",
		`"range": 5, "depots": [{"at": [4, 0], "service": 9}], "stops": [{"at": [8, 0], "window": [0, 10]}]`:                              `stop "1" cannot be served: no way keeps the range and the stop's window`,
		`"max_cost": 9, "stops": [[8, 0], [1, 0]], "shipments": [{"from": 1, "to": 2}]`:                                                   `the shipment from stop "1" to stop "2" cannot be carried: the route costs at least 15`,
		`"vehicles": 2, "stops": [{"at": [8, 0], "vehicles": [1]}, {"at": [1, 0], "vehicles": [2]}], "shipments": [{"from": 1, "to": 2}]`: "none of the vehicles may serve both",
		`"vehicles": [{"name": "A", "range": 1}, {"name": "B", "max_cost": 2}], "stops": [[3, 0]]`:                                        `; for vehicle "B", the route costs at least 3`,
		`"start": [5, 0], "stops": [{"at": [0, 0], "window": [0, 5]}, {"at": [9, 0], "window": [0, 5]}]`:                                  "cannot all be served together within the windows",
	} {
		got := solveFleet(t, parseFleet(t, hallway+fields+"}"))
		if got.Status != gridtour.Infeasible || !strings.Contains(got.Reason, want) {
			t.Errorf("%s: got %s: %s; want %q", fields, got.Status, got.Reason, want)
		}
	}
}

func TestBadFleetsNameTheField(t *testing.T) {
	for fields, want := range map[string]string{
		`"stops": [{"at": [1, 0], "load": -1}]`:                                           "stops[0].load",
		`"capacity": [1, 2], "stops": [[1, 0], {"at": [1, 0], "load": 1}]`:                "stops[1].load",
		`"capacity": 1, "vehicles": [{"capacity": [1, 2]}]`:                               "vehicles[0].capacity",
		`"stops": [{"at": [1, 0], "window": [5, 1]}]`:                                     "stops[0].window",
		`"stops": [{"at": [1, 0], "penalty": 1e99}]`:                                      "stops[0].penalty",
		`"vehicles": 2, "stops": [{"at": [1, 0], "vehicles": ["3"]}]`:                     "stops[0].vehicles",
		`"vehicles": [{"name": "a", "count": 2}, {"name": "a-2"}]`:                        "vehicles[1].name",
		`"vehicles": [{"start": [20, 0]}]`:                                                "vehicles[0].start",
		`"vehicles": [{"end": [1, 0], "return": true}]`:                                   "vehicles[0].end",
		`"vehicles": 2000000000`:                                                          "vehicles",
		`"depots": [[0, 3]]`:                                                              "depots[0].at",
		`"range": -1`:                                                                     "range",
		`"speed": -1`:                                                                     "speed",
		`"objective": "least"`:                                                            "objective",
		`"stops": [[1, 0]], "shipments": [{"from": 1, "to": 2}]`:                          "shipments[0].to",
		`"stops": [[1, 0], [2, 0]], "ordered": true, "shipments": [{"from": 2, "to": 1}]`: "shipments",
		`"range": 1, "stops": [` + strings.Repeat("[1, 0], ", 12000) + `[1, 0]]`:          "stops",
	} {
		_, _, err := problemfile.Parse("p.json", []byte(hallway+fields+"}"), nil)
		if fault, ok := errors.AsType[*gridtour.InputError](err); !ok || fault.Field != want {
			t.Errorf("%.80s: got %v; want a fault in %s", fields, err, want)
		}
	}
}

func TestLimitsOnABoundaryAreMetAndOthersAreNot(t *testing.T) {
	const diagonal = `{"rows": ["S...", "....", "....", "...*"], "moves": 8, `
	const tenths = hallway + `"stops": [{"at": [1, 0], "load": 0.1}, {"at": [2, 0], "load": 0.2}], `
	const epoch = hallway + `"window": [1800000000, null], "speed": 3, "stops": [{"at": [9, 0], "window": [0, `
	for text, feasible := range map[string]bool{
		diagonal + `"range": 4.24264}`: true, diagonal + `"range": 4.2426}`: false,
		diagonal + `"window": [0, 14.142135], "speed": 0.3}`: true, diagonal + `"window": [0, 14.142], "speed": 0.3}`: false,
		tenths + `"capacity": 0.3}`: true, tenths + `"capacity": 0.29999999}`: false,
		epoch + `1800000003]}]}`: true, epoch + `1800000002.9]}]}`: false,
	} {
		if got := solveFleet(t, parseFleet(t, text)); got.HasRoute() != feasible {
			t.Errorf("%s: got %s", text, got.Status)
		}
	}
}

const twoCarts = hallway + `"return": true, "capacity": 4, "range": 12, "depots": [{"at": [4, 0], "service": 2}],
	"vehicles": [{"name": "cart", "count": 2, "fixed_cost": 1}, {"name": "van", "start": [9, 0]}],
	"stops": [{"name": "a", "at": [2, 0], "load": 3, "window": [5, 9], "vehicles": ["cart-2"]}, {"name": "b", "at": [3, 0]},
		{"name": "c", "at": [5, 0], "load": 3, "vehicles": ["cart"]}, {"name": "d", "at": [8, 0]},
		{"name": "e", "at": [7, 0], "load": 9, "penalty": 0.5}],
	"shipments": [{"from": "a", "to": "b", "load": 1}]}`

func TestAFleetsResultSurvivesEncodingJSON(t *testing.T) {
	p := parseFleet(t, twoCarts)
	result := solveFleet(t, p)
	if *result.Objective != 13.5 || result.Routes[0].Name != "cart-2" || result.Routes[1].Vehicle != 2 || result.Path != nil {
		t.Errorf("got %+v", result)
	}
	text, err := json.Marshal(result)
	var decoded gridtour.Result
	if err := errors.Join(err, json.Unmarshal(text, &decoded), gridtour.Check(p, decoded)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(decoded.Routes[1], result.Routes[1]) {
		t.Errorf("got %+v", decoded.Routes[1])
	}
}

func TestCheckWalksLoadsTimesAndRanges(t *testing.T) {
	type change func(*gridtour.Problem, *gridtour.Result)
	for want, spoil := range map[string]change{
		"above the capacity of 3":      func(p *gridtour.Problem, _ *gridtour.Result) { p.Capacity[0] = 3 },
		"above the range of 3":         func(p *gridtour.Problem, _ *gridtour.Result) { *p.Range = 3 },
		"above the max_cost of 9":      func(p *gridtour.Problem, _ *gridtour.Result) { p.MaxCost = new(9.0) },
		"the window closes at 1":       func(p *gridtour.Problem, _ *gridtour.Result) { p.Stops[0].Window = &gridtour.Window{Closes: 1} },
		"vehicle's window closes at 6": func(p *gridtour.Problem, _ *gridtour.Result) { p.Window = &gridtour.Window{Closes: 6} },
		"only for other vehicles":      func(p *gridtour.Problem, _ *gridtour.Result) { p.Stops[3].Vehicles = []string{"cart"} },
		"by the same vehicle":          func(p *gridtour.Problem, _ *gridtour.Result) { p.Before = [][2]string{{"a", "e"}, {"e", "d"}} },
		"are a shipment": func(p *gridtour.Problem, _ *gridtour.Result) {
			p.Shipments = append(p.Shipments, gridtour.Shipment{From: "d", To: "e"})
		},
		"it has no penalty":         func(p *gridtour.Problem, _ *gridtour.Result) { p.Stops[4].Penalty = nil },
		"the objective is given as": func(p *gridtour.Problem, _ *gridtour.Result) { *p.Stops[4].Penalty = 2 },
		"the problem has no vehicles": func(p *gridtour.Problem, _ *gridtour.Result) {
			p.Vehicles, p.Stops[0].Vehicles, p.Stops[2].Vehicles = nil, nil, nil
		},
		"the service begins at 5": func(_ *gridtour.Problem, r *gridtour.Result) { r.Routes[0].Visits[0].Time = 2 },
		`the load after stop "a"`: func(_ *gridtour.Problem, r *gridtour.Result) { r.Routes[0].Visits[0].Load = &gridtour.Load{3} },
		"the finish is given as":  func(_ *gridtour.Problem, r *gridtour.Result) { r.Routes[1].Finish++ },
		`stop "d" is not served`:  func(_ *gridtour.Problem, r *gridtour.Result) { r.Routes = r.Routes[:1] },
		"has two routes":          func(_ *gridtour.Problem, r *gridtour.Result) { r.Routes = append(r.Routes, r.Routes[0]) },
		"has 3 vehicles":          func(_ *gridtour.Problem, r *gridtour.Result) { r.Routes[1].Vehicle = 3 },
		"has 1 depots":            func(_ *gridtour.Problem, r *gridtour.Result) { r.Routes[0].Visits[0].Depot = new(1) },
		"is above the objective":  func(_ *gridtour.Problem, r *gridtour.Result) { r.LowerBound++ },
	} {
		p := parseFleet(t, twoCarts)
		result := solveFleet(t, p)
		spoil(&p, &result)
		err := gridtour.Check(p, result)
		if fault, ok := errors.AsType[*gridtour.FaultError](err); !ok || !strings.Contains(fault.Cause, want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func TestVehiclesAndDepotsAreSnapped(t *testing.T) {
	result := solveFleet(t, parseFleet(t, `{"rows": ["#...##...#", "#........."], "snap": 1, "range": 4, "depots": [[4, 0]],
		"vehicles": [{"name": "A", "start": [0, 0]}, {"name": "B", "start": [8, 0], "end": [9, 0]}],
		"stops": [{"at": [8, 1], "vehicles": ["A"]}, {"at": [9, 1], "vehicles": ["B"]}]}`))
	want := "10 [{start A 0,0 1,0 1} {end B 9,0 9,1 1} {depot depot 1 4,0 4,1 1}]"
	if got := fmt.Sprint(result.Cost, result.Snapped); got != want {
		t.Errorf("got %s", got)
	}
}

func TestUselessVehiclesAndDepotsAreWarnedOf(t *testing.T) {
	result := solveFleet(t, parseFleet(t, `{"rows": ["S.*#."], "depots": [[1, 0], [3, 0], [4, 0]], "vehicles": [{}, {"start": [3, 0]}]}`))
	want := []string{`the start of vehicle "2" at 3,0 is on a wall`, `depot "depot 2" at 3,0 is on a wall`, `"depot 3" at 4,0 cannot be reached`}
	if !slices.EqualFunc(result.Warnings, want, strings.Contains) || result.Cost != 2 {
		t.Errorf("got %q at cost %v", result.Warnings, result.Cost)
	}
}

func TestAStoppedFleetKeepsItsBestPlan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	g := oracle.Draw(strings.Fields(strings.Repeat(strings.Repeat(".", 60)+" ", 60))...)
	p := gridtour.Problem{Grid: g, Return: true, Vehicles: []gridtour.Vehicle{{Count: 40}}}
	p.Capacity = gridtour.Load{20}
	for _, cell := range oracle.FreeCells(random, g, 150) {
		p.Stops = append(p.Stops, gridtour.Stop{At: g.Centre(cell), Load: gridtour.Load{float64(1 + random.IntN(4))}})
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var last gridtour.Progress
	stopAtOnce := func(p gridtour.Progress) {
		last = p
		stop()
	}
	result, err := gridtour.Solve(ctx, p, gridtour.Options{TimeLimit: gridtour.NoTimeLimit, Progress: stopAtOnce})
	drawn, drawErr := last.Result(t.Context())
	if err := errors.Join(err, drawErr, gridtour.Check(p, result), gridtour.Check(p, drawn)); err != nil {
		t.Fatal(err)
	}
	if *result.Objective != last.Objective || *drawn.Objective != last.Objective {
		t.Errorf("the result is worth %v, and the last progress %v", *result.Objective, last.Objective)
	}
}

// Each of six starts is snapped left or right, and only the last of the 64 combinations is best, or within range.
func TestEveryCombinationOfTiedStartsCounts(t *testing.T) {
	var vehicles, stops []string
	for i := range 6 {
		vehicles = append(vehicles, fmt.Sprintf(`{"name": "v%d", "start": [%d, 0]}`, i, 5*i+1))
		stops = append(stops, fmt.Sprintf(`{"at": [%d, 0], "vehicles": ["v%d"]}`, 5*i+3, i))
	}
	text := fmt.Sprintf(`{"rows": [%q, %q, %q], "snap": 1, "vehicles": [%s], "stops": [%s]`, strings.Repeat(".#...", 6),
		strings.Repeat(".#...", 6), strings.Repeat(".", 30), strings.Join(vehicles, ","), strings.Join(stops, ","))
	for _, limit := range []string{"}", `, "range": 1}`} {
		p := parseFleet(t, text+limit)
		if got := solveFleet(t, p); got.Status != gridtour.Optimal || got.Cost != 6 {
			t.Errorf("%s: got %s at cost %v", limit, got.Status, got.Cost)
		}
		for polls := int64(1); polls < 1e5; polls *= 2 {
			got, _ := gridtour.Solve(oracle.StopAt(t.Context(), polls), p, gridtour.Options{Threads: 1})
			if got.Status == gridtour.Infeasible || got.LowerBound > 6 {
				t.Errorf("%s, after %d polls: got %s with a bound of %v", limit, polls, got.Status, got.LowerBound)
			}
		}
	}
}
