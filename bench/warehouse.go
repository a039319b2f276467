package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// pickJobs writes a warehouse, and returns round trips of 10 picks among 2,000 bins as problems with no map.
func (b *bench) pickJobs(count int) (mapPath string, jobs []string) {
	random := b.random("jobs")
	f := warehouse(random, 340, 164)
	bins := scatter(random, f.grid(), 2000)
	for range count {
		stops := make([]string, 10)
		for i := range stops {
			stops[i] = fmt.Sprintf(`{"at":[%v]}`, bins[random.IntN(len(bins))])
		}
		jobs = append(jobs, `{"start":[0,0],"return":true,"stops":[`+strings.Join(stops, ",")+"]}")
	}
	return b.write("depot.txt", f.String()), jobs
}

// batch measures whole processes, in units of the C++ peer's time for one Cleaning Robot case.
func (b *bench) batch() {
	const robotCases = 10000
	peer, cases := b.contestPeer(), b.robotCases(robotCases)
	unit := typical(3, func() usage { return b.run(1, cases, peer, "robot") })[0].CPU / robotCases
	header("jobs", "cores", "routes a second", "C++ robot cases a route", "peak memory")
	for _, c := range [][2]int{{50000, 1}, {500000, 1}, {500000, 2}} {
		path, jobs := b.pickJobs(c[0])
		u := b.run(c[1], b.write("jobs.jsonl", strings.Join(jobs, "\n")), b.gridtour, "batch", path, "--jobs", "-",
			"--no-path")
		require(bytes.Count(u.out, []byte(`"optimal"`)) == c[0], "not every job is proven")
		row(fmt.Sprint(c[0]), fmt.Sprint(c[1]), figure(float64(c[0])/u.Wall), figure(u.Wall/float64(c[0])/unit),
			megabytes(u.PeakMB))
	}
}

// picks groups orders of one to three lines into carts of 8, with 200 orders a day.
func (b *bench) picks() {
	random := b.random("picks")
	f := warehouse(random, 72, 40)
	var bins []string
	for y, line := range f {
		for x, c := range line {
			if c == '#' {
				bins = append(bins, fmt.Sprintf("B%d,%d,%d", len(bins), x, y))
			}
		}
	}
	header("orders", "took", "peak memory", "walk", "in file order", "trips proven")
	for _, orders := range []int{3600, 36000} {
		lines := []string{"order,day,bin"}
		for order := range orders {
			for range max(1, random.IntN(8)-4) {
				// A few bins get most of the picks.
				popular := int(float64(len(bins)) * random.Float64() * random.Float64() * random.Float64())
				lines = append(lines, fmt.Sprintf("%d,%d,B%d", order, order/200, popular*7919%len(bins)))
			}
		}
		u := b.run(2, "", b.gridtour, "picks", b.write("map.txt", f.String()), "--bins",
			b.write("bins.csv", "bin,x,y\n"+strings.Join(bins, "\n")),
			"--orders", b.write("orders.csv", strings.Join(lines, "\n")), "--start", "0,0", "--cart", "8", "--wave-column",
			"day", "--format", "json")
		var plan struct {
			Total  float64 `json:"total_cost"`
			Listed float64 `json:"listed_cost"`
			Trips  []struct {
				Orders []string
				Status string
			}
		}
		check(json.Unmarshal(u.out, &plan))
		carried, proven := 0, 0
		for _, trip := range plan.Trips {
			carried += len(trip.Orders)
			if trip.Status == "optimal" {
				proven++
			}
		}
		require(carried == orders, "orders are missing")
		row(fmt.Sprint(orders), duration(u.Wall), megabytes(u.PeakMB), figure(plan.Total), figure(plan.Listed),
			fmt.Sprintf("%d of %d", proven, len(plan.Trips)))
	}
}
