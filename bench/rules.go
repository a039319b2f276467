package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// rules gives each rule 10 s on one core, on five seeded round trips in a warehouse of 160x64.
func (b *bench) rules() {
	const cases = 5
	header("rule", "stops", "time to proof", "widest gap")
	for _, c := range []struct {
		name  string
		stops []int
		flags func(random *rand.Rand, f floor, cells []grid.Cell) []string
	}{
		{"one-way aisles", []int{100}, oneWayAisles}, {"slow ground", []int{80}, slowGround},
		{"before-rules, one for two stops", []int{20, 60}, beforeRules}, {"three places each", []int{15, 40}, threePlaces},
		{
			"within 12 cells", []int{10, 30},
			func(_ *rand.Rand, _ floor, cells []grid.Cell) []string { return stopFlags(cells, "~12") },
		},
	} {
		for _, stops := range c.stops {
			var proofs tally
			var widest float64
			for i := range cases {
				random := b.random(fmt.Sprint(c.name, stops, i))
				f := warehouse(random, 160, 64)
				flags := c.flags(random, f, scatter(random, f.grid(), stops))
				result, u := b.solve(1, 10,
					slices.Concat([]string{b.write("map.txt", f.String()), "--start", "0,0", "--return"}, flags)...)
				proofs.add(result.Status == gridtour.Optimal, u.CPU)
				widest = max(widest, result.Gap)
			}
			row(c.name, fmt.Sprint(stops), proofs.String(), percent(widest))
		}
	}
}

func stopFlags(cells []grid.Cell, suffix string) (flags []string) {
	for _, cell := range cells {
		flags = append(flags, "--stop", cell.String()+suffix)
	}
	return flags
}

// oneWayAisles points the aisles between shelves east and west in turn.
func oneWayAisles(_ *rand.Rand, f floor, cells []grid.Cell) []string {
	for y := 4; y+2 < len(f); y += 4 {
		for x, above := range f[y-1] {
			if above == '#' {
				f.paint(x, y, 1, 2, "<>"[y/4%2])
			}
		}
	}
	return stopFlags(cells, "")
}

func slowGround(random *rand.Rand, f floor, cells []grid.Cell) []string {
	for range len(f) * len(f[0]) / 5 {
		if cell := &f[random.IntN(len(f))][random.IntN(len(f[0]))]; *cell == '.' {
			*cell = '~'
		}
	}
	return append(stopFlags(cells, ""), "--cost", "~=4")
}

func beforeRules(random *rand.Rand, _ floor, cells []grid.Cell) []string {
	flags := stopFlags(cells, "")
	for range len(cells) / 2 {
		pair := random.Perm(len(cells))[:2]
		flags = append(flags, "--before", fmt.Sprintf("%d,%d", slices.Min(pair)+1, slices.Max(pair)+1))
	}
	return flags
}

func threePlaces(random *rand.Rand, f floor, cells []grid.Cell) (flags []string) {
	others := scatter(random, f.grid(), 2*len(cells))
	for i, cell := range cells {
		flags = append(flags, "--stop", fmt.Sprintf("%v/%v/%v", cell, others[2*i], others[2*i+1]))
	}
	return flags
}
