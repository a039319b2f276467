package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/fleet"
	"github.com/gridtour/gridtour/internal/solve/fleet/vrp"
)

// vrpBest runs the fleet solver on one thread against the best known costs of public instances.
func (b *bench) vrpBest() {
	if b.vrp == "" {
		log.Panic("give -vrp FOLDER")
	}
	header("instance", "best known", "excess at 1 s", "excess at 10 s", "proven within", "time")
	for _, c := range []struct {
		file string
		best cost.Cost
	}{
		{"A-n32-k5.vrp", 784}, {"A-n54-k7.vrp", 1167}, {"A-n80-k10.vrp", 1763}, {"B-n78-k10.vrp", 1221},
		{"E-n51-k5.vrp", 521}, {"E-n76-k10.vrp", 830},
		{"X-n101-k25.vrp", 27591}, {"X-n157-k13.vrp", 16876}, {"X-n200-k36.vrp", 58578}, {"X-n303-k21.vrp", 21736},
		{"X-n502-k39.vrp", 69226}, {"X-n1001-k43.vrp", 72355},
		{"C101.txt", 8273}, {"R101.txt", 16377}, {"R201.txt", 11432}, {"RC105.txt", 15137},
	} {
		read := readCVRP
		if filepath.Ext(c.file) == ".txt" {
			read = readSolomon
		}
		p := read(string(must(os.ReadFile(filepath.Join(b.vrp, c.file)))))
		early, _ := b.solveFleet(p, time.Second)
		late, taken := b.solveFleet(p, 10*time.Second)
		require(late.Bound <= c.best, c.file)
		excess := func(s fleet.Solution) string { return percent(float64(s.Worth-c.best) / float64(c.best)) }
		gap := float64(late.Worth-late.Bound) / float64(late.Worth)
		row(c.file, fmt.Sprint(c.best), excess(early), excess(late), percent(gap), duration(taken))
	}
}

func (b *bench) solveFleet(p *vrp.Problem, limit time.Duration) (solution fleet.Solution, taken float64) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	taken = seconds(1, func() { solution = must(fleet.Solve(ctx, p, fleet.Options{Seed: b.seed})) })
	require(must(vrp.NewAuditor(p).Worth(solution.Plan)) == solution.Worth, "a fleet's plan")
	return solution, taken
}

// site is a row of an instance. The first is the depot.
type site struct{ x, y, load, opens, closes, service int64 }

// readCVRP reads an instance in TSPLIB's format. Distances are rounded, and there are as many vehicles as stops.
func readCVRP(text string) *vrp.Problem {
	_, capacity, _ := strings.Cut(text, "CAPACITY")
	points, loads := integersAfter(text, "NODE_COORD_SECTION"), integersAfter(text, "DEMAND_SECTION")
	sites := make([]site, len(points)/3)
	for i := range sites {
		sites[i] = site{x: points[3*i+1], y: points[3*i+2], load: loads[2*i+1], closes: vrp.Unlimited}
	}
	return fleetProblem(sites, len(sites)-1, integersAfter(capacity, ":")[0], math.Round)
}

// readSolomon reads an instance with windows. Distances and times are in tenths, rounded down, as for its optimum.
func readSolomon(text string) *vrp.Problem {
	vehicles, table := integersAfter(text, "CAPACITY"), text[strings.LastIndex(text, "TIME"):]
	var sites []site
	for n := integersAfter(table, "TIME"); len(n) > 0; n = n[7:] {
		sites = append(sites, site{10 * n[1], 10 * n[2], n[3], 10 * n[4], 10 * n[5], 10 * n[6]})
	}
	return fleetProblem(sites, int(vehicles[0]), vehicles[1], math.Floor)
}

// integersAfter returns those that follow a heading, up to the next word.
func integersAfter(text, heading string) (numbers []int64) {
	_, rest, _ := strings.Cut(text, heading)
	for word := range strings.FieldsSeq(rest) {
		number, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			break
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func fleetProblem(sites []site, vehicles int, capacity int64, round func(float64) float64) *vrp.Problem {
	p := &vrp.Problem{Costs: cost.NewMatrix(len(sites), len(sites)), Shortcuts: true, Symmetric: true, Kinds: 1}
	for i, a := range sites {
		for j, b := range sites {
			p.Costs.Set(i, j, cost.Cost(round(math.Sqrt(float64((a.x-b.x)*(a.x-b.x)+(a.y-b.y)*(a.y-b.y))))))
		}
		window := vrp.Window{Opens: vrp.Time(a.opens), Closes: vrp.Time(a.closes)}
		if i == 0 {
			p.Vehicles = []vrp.Vehicle{{
				Count: vehicles, Capacity: vrp.Load{capacity}, Range: vrp.Unlimited, MaxCost: vrp.Unlimited,
				Window: window, Pace: 1,
			}}
			continue
		}
		p.Stops = append(p.Stops, vrp.Stop{
			Places: []int32{int32(i)}, Load: vrp.Load{a.load}, Window: window, Service: vrp.Time(a.service),
			Penalty: vrp.Required,
		})
	}
	return p
}
