package main

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gridtour/gridtour"
)

// solve runs the command, and has it check the result too.
func (b *bench) solve(cores, limit int, input ...string) (gridtour.Result, usage) {
	u := b.run(cores, "", slices.Concat([]string{
		b.gridtour, "solve", "--format", "json", "--time-limit", fmt.Sprint(limit, "s"),
	}, input)...)
	var result gridtour.Result
	check(json.Unmarshal(u.out, &result))
	b.run(1, "", slices.Concat([]string{b.gridtour, "check"}, input, []string{b.write("result.json", string(u.out))})...)
	return result, u
}

// peerResult is what peers/or_tools.py prints.
type peerResult struct {
	Cost, Seconds float64
	Proven        bool
}

// tally is the times to proof of one solver at one size. An unproven run counts as infinite.
type tally []float64

func (t *tally) add(proven bool, seconds float64) {
	if !proven {
		seconds = math.Inf(1)
	}
	*t = append(*t, seconds)
}

func (t tally) String() string {
	if len(t) == 0 {
		return "not run"
	}
	proven := len(slices.DeleteFunc(slices.Clone(t), func(s float64) bool { return math.IsInf(s, 1) }))
	if math.IsInf(median(t), 1) {
		return fmt.Sprintf("%d of %d proven", proven, len(t))
	}
	return fmt.Sprintf("%s, %d of %d proven", duration(median(t)), proven, len(t))
}

// proof takes a round trip on each kind of map at each size. Gridtour's time is the whole
// process on one core. The peers get the matrix for nothing, and their time is the solving alone.
func (b *bench) proof() {
	const limit, mostForPeers = 20, 200
	ours, theirs := series{name: "gridtour, from the map"}, series{name: "CP-SAT, given the matrix"}
	header("stops", "gridtour", "slowest", "CP-SAT", "OR-Tools routing", "its mean excess")
	for _, stops := range []int{10, 20, 50, 100, 200, 400, 800} {
		var own, cpSAT tally
		var routing []float64
		var excess float64
		for _, kind := range families() {
			f := kind.draw(b.random(kind.name), 340, 164)
			input := append(b.inputOn(f, 4, scatter(b.random(fmt.Sprint(stops)), f.grid(), stops+1)), "--return")
			result, u := b.solve(1, limit, input...)
			own.add(result.Status == gridtour.Optimal, u.CPU)
			if b.python == "" || stops > mostForPeers {
				continue
			}
			matrix := b.write("matrix.json",
				string(b.run(1, "", append([]string{b.gridtour, "matrix", "--format", "json"}, input...)...).out))
			peer := func(method string) (r peerResult) {
				check(json.Unmarshal(b.run(1, "", b.python, filepath.Join(b.sourceRoot, "bench/peers/or_tools.py"), method,
					matrix, strconv.Itoa(limit)).out, &r))
				require(r.Cost == 0 || r.Cost >= result.LowerBound && (!r.Proven || r.Cost <= result.Cost), method+" on "+kind.name)
				return r
			}
			exact, quick := peer("cp-sat"), peer("routing")
			cpSAT.add(exact.Proven, exact.Seconds)
			routing = append(routing, quick.Seconds)
			excess = excess + quick.Cost/result.Cost - 1
		}
		cells := []string{fmt.Sprint(stops), own.String(), "unproven", cpSAT.String(), "not run", ""}
		if slowest := slices.Max(own); !math.IsInf(slowest, 1) {
			cells[2] = duration(slowest)
		}
		ours.add(stops, median(own))
		if routing != nil {
			cells[4], cells[5] = duration(median(routing)), percent(excess/float64(len(routing)))
			theirs.add(stops, median(cpSAT))
		}
		row(cells...)
	}
	if b.plot != "" {
		writePlot(b.plot, ours, theirs)
	}
}

// large reports what a fixed time proves of round trips that are too long for a proof.
func (b *bench) large() {
	header("map", "stops", "cores", "limit", "took", "proven within", "peak memory")
	all := families()
	for _, c := range []struct{ side, stops, cores, limit, maps int }{
		{1024, 10000, 2, 20, len(all)}, {1024, 100000, 2, 60, 2},
	} {
		for i, kind := range all[:c.maps] {
			f, moves := kind.draw(b.random(kind.name), c.side, c.side), 8-4*(i%2)
			result, u := b.solve(c.cores, c.limit,
				append(b.inputOn(f, moves, scatter(b.random("large"), f.grid(), c.stops+1)), "--return")...)
			row(fmt.Sprintf("%s, %dx%d, %d moves", kind.name, c.side, c.side, moves), fmt.Sprint(c.stops),
				fmt.Sprint(c.cores), fmt.Sprint(c.limit, " s"),
				duration(u.Wall), percent(result.Gap), megabytes(u.PeakMB))
		}
	}
}

// thousand times the proof of round trips through 1,000 stops, on one core.
func (b *bench) thousand() {
	const stops, side, limit = 1000, 512, 30
	header("map", "time", "proven within", "peak memory")
	for i, kind := range families() {
		f, moves := kind.draw(b.random(kind.name), side, side), 8-4*(i%2)
		input := append(b.inputOn(f, moves, scatter(b.random("large"), f.grid(), stops+1)), "--return")
		result, u := b.solve(1, limit, input...)
		row(fmt.Sprintf("%s, %d moves", kind.name, moves), duration(u.CPU), percent(result.Gap), megabytes(u.PeakMB))
	}
}
