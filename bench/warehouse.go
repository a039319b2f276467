package main

import (
	"bytes"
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
