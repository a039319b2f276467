// Command bench measures gridtour beside its peers, checks every answer, and prints Markdown tables.
//
//	go run . [flags] SUITE...
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// bench is one run's settings and scratch folder.
type bench struct {
	seed                 uint64
	tsplib, vrp, ros     string
	python, plot         string
	batching             string
	scratch, gridtour    string
	measurer, sourceRoot string
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == measureCommand {
		measureChild(os.Args[2:])
		return
	}
	b := new(bench)
	suites := map[string]func(){
		"contest": b.contest, "distances": b.distances, "growth": b.growth, "tsplib": b.tsplibOptima, "proof": b.proof,
		"large": b.large, "rules": b.rules, "robot": b.robot, "batch": b.batch, "picks": b.picks, "serve": b.serve,
		"priced": b.priced, "changing": b.changing, "carts": b.carts, "fleets": b.fleets, "vrp": b.vrpBest,
		"cover": b.cover, "certificates": b.certificates, "thousand": b.thousand,
	}
	flag.Uint64Var(&b.seed, "seed", 1, "seeds every generated input")
	flag.StringVar(&b.tsplib, "tsplib", "", "the `folder` of TSPLIB instances, for tsplib")
	flag.StringVar(&b.vrp, "vrp", "", "the `folder` of vehicle routing instances, for vrp")
	flag.StringVar(&b.batching, "batching", "", "the `folder` of Henn and Wäscher's instances, for carts")
	flag.StringVar(&b.ros, "ros", "", "a ROS map's YAML `file`, for robot (default: a generated one)")
	flag.StringVar(&b.python, "python", "",
		"a Python `program` that has OR-Tools, for proof (default: run without those peers)")
	flag.StringVar(&b.plot, "plot", "", "write proof's plot to this SVG `file`")
	flag.Parse()
	if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(name string) bool { return suites[name] == nil }) {
		log.Fatalf("usage: go run . [flags] SUITE...\nsuites: %s\nflags: go run . -h",
			strings.Join(slices.Sorted(maps.Keys(suites)), " "))
	}
	b.scratch, b.measurer, b.sourceRoot = must(os.MkdirTemp("", "gridtour-bench")), must(
		os.Executable()), must(filepath.Abs(".."))
	defer os.RemoveAll(b.scratch)
	b.gridtour = b.goBuild("gridtour", b.sourceRoot, "./cmd/gridtour")
	for _, name := range flag.Args() {
		fmt.Printf("\n## %s\n", name)
		suites[name]()
	}
}

// must, check and require panic, so that deferred clean-up still runs.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func require(holds bool, wrong string) {
	if !holds {
		log.Panic("wrong answer: ", wrong)
	}
}

// random gives each purpose a stream of its own, so that suites do not depend on which others run.
func (b *bench) random(purpose string) *rand.Rand {
	var hash uint64
	for _, c := range []byte(purpose) {
		hash = 131*hash + uint64(c)
	}
	return rand.New(rand.NewPCG(b.seed, hash))
}

func (b *bench) write(name, content string) string {
	path := filepath.Join(b.scratch, name)
	check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func header(columns ...string) {
	fmt.Println()
	row(columns...)
	row(slices.Repeat([]string{"---"}, len(columns))...)
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

// figure writes three significant digits, and all the digits of a larger number.
func figure(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

func duration(seconds float64) string {
	switch {
	case seconds < 1e-3:
		return figure(seconds*1e6) + " µs"
	case seconds < 1:
		return figure(seconds*1e3) + " ms"
	}
	return figure(seconds) + " s"
}

func times(ratio float64) string      { return figure(ratio) + "x" }
func percent(share float64) string    { return fmt.Sprintf("%.2f%%", 100*share) }
func megabytes(size float64) string   { return figure(size) + " MB" }
func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
