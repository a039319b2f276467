package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// priceLetters cost 2, 3 and so on, here and in the C++ peer.
const priceLetters = "abcdefgh"

// paving turns plain floor into another kind of ground.
type paving struct {
	name, corners string
	moves         int
	// at returns what a cell of floor becomes.
	at func(random *rand.Rand, x, y int) byte
}

func pavings() []paving {
	return []paving{
		patches(),
		{"a price for each cell", "strict", 4, func(random *rand.Rand, _, _ int) byte { return "....abcd"[random.IntN(8)] }},
		{"one-way lanes", "strict", 4, func(_ *rand.Rand, _, y int) byte { return ">..<.."[y%6] }},
		{"cut corners", "cut", 8, func(*rand.Rand, int, int) byte { return '.' }},
	}
}

// patches are discs 40 cells across, on a lattice, at all the prices.
func patches() paving {
	const apart, radius = 64, 20
	return paving{"slow patches", "strict", 8, func(_ *rand.Rand, x, y int) byte {
		if dx, dy := x%apart-apart/2, y%apart-apart/2; dx*dx+dy*dy > radius*radius {
			return '.'
		}
		return priceLetters[(x/apart+3*(y/apart))%len(priceLetters)]
	}}
}

func (p paving) over(random *rand.Rand, plain floor) floor {
	paved := make(floor, len(plain))
	for y, line := range plain {
		paved[y] = slices.Clone(line)
		for x := range line {
			if line[x] == '.' {
				paved[y][x] = p.at(random, x, y)
			}
		}
	}
	return paved
}

func priceFlags() (flags []string) {
	for i, letter := range priceLetters {
		flags = append(flags, "--cost", fmt.Sprintf("%c=%d", letter, i+2))
	}
	return flags
}

// priced races the whole matrix command against C++ on one core, and then measures large routes.
func (b *bench) priced() {
	const points = 300
	peer := b.build("dijkstra", b.sourceRoot, "g++", "-O3", "-std=c++17", "bench/peers/dijkstra.cpp")
	header("map", "ground", "moves", "matrix", "peak memory", "C++ Dijkstra", "ratio")
	race := func(kind family, side int, p paving) {
		plain := kind.draw(b.random(kind.name), side, side)
		cells, f := scatter(b.random("points"), plain.grid(), points), p.over(b.random(p.name), plain)
		input := b.inputOn(f, p.moves, cells)
		var listing strings.Builder
		for _, cell := range cells {
			fmt.Fprintln(&listing, cell)
		}
		ours := typical(3, func() usage {
			return b.run(1, "", slices.Concat([]string{b.gridtour, "matrix", "--format", "json", "--time-limit", "0"},
				input, priceFlags(), []string{"--corners", p.corners})...)
		})[0]
		theirs := b.run(1, b.write("points.txt", listing.String()), peer, input[0], fmt.Sprint(p.moves), p.corners)
		require(sameMatrix(ours.out, theirs.out), kind.name+", "+p.name)
		row(fmt.Sprintf("%s, %dx%d", kind.name, side, side), p.name, fmt.Sprint(p.moves), duration(ours.CPU),
			megabytes(ours.PeakMB), duration(theirs.CPU), times(theirs.CPU/ours.CPU))
	}
	for _, kind := range []family{{"city", city}, {"rooms", rooms}, {"noise", noise(0.1)}} {
		for _, p := range pavings() {
			race(kind, 400, p)
		}
	}
	race(family{"city", city}, 1265, patches())
	b.pricedRoutes()
}

func sameMatrix(result, listing []byte) bool {
	var matrix struct {
		Costs [][]*float64 `json:"costs"`
	}
	check(json.Unmarshal(result, &matrix))
	return slices.EqualFunc(slices.Concat(matrix.Costs...), bytes.Fields(listing), func(ours *float64, text []byte) bool {
		theirs := must(strconv.ParseFloat(string(text), 64))
		return ours == nil && theirs < 0 || ours != nil && agree(theirs, *ours)
	})
}

// pricedRoutes solves round trips among slow patches in a city, on two cores.
func (b *bench) pricedRoutes() {
	header("cells", "stops", "order", "limit", "took", "proven within", "peak memory")
	for _, c := range []struct {
		side, stops, limit int
		order              string
	}{{1024, 200, 10, "free"}, {1024, 2000, 10, "free"}, {1024, 1000, 10, "given"}, {4096, 1000, 120, "free"}} {
		plain := city(b.random("city"), c.side, c.side)
		input := b.inputOn(patches().over(nil, plain), 8, scatter(b.random("points"), plain.grid(), c.stops+1))
		flags := slices.Concat(input, priceFlags(), []string{"--return", fmt.Sprint("--ordered=", c.order == "given")})
		result, u := b.solve(2, c.limit, flags...)
		row(fmt.Sprintf("%dx%d", c.side, c.side), fmt.Sprint(c.stops), c.order, fmt.Sprint(c.limit, " s"), duration(u.Wall),
			percent(result.Gap), megabytes(u.PeakMB))
	}
}

// changing measures single routes through batch on one core: on plain ground, among slow patches, and on plain
// ground with eight cells of each shortest path blocked.
func (b *bench) changing() {
	const side, routes, blocked = 400, 3000, 8
	type job struct {
		Start   grid.Cell   `json:"start"`
		End     grid.Cell   `json:"end"`
		Blocked []grid.Cell `json:"blocked,omitempty"`
	}
	batch := func(f floor, jobs []job) (results []gridtour.Result, secondsEach float64) {
		var lines bytes.Buffer
		for _, j := range jobs {
			check(json.NewEncoder(&lines).Encode(j))
		}
		words := append([]string{b.gridtour, "batch", b.write("map.txt", f.String()), "--jobs", "-", "--moves", "8"},
			priceFlags()...)
		u := typical(3, func() usage { return b.run(1, b.write("jobs.jsonl", lines.String()), words...) })[0]
		results = make([]gridtour.Result, len(jobs))
		decoder := json.NewDecoder(bytes.NewReader(u.out))
		for i := range results {
			check(decoder.Decode(&results[i]))
		}
		return results, u.CPU / routes
	}
	header("map", "plain ground", "slow patches", "ratio", "blocked cells", "ratio")
	for _, kind := range []family{{"city", city}, {"rooms", rooms}, {"warehouse", warehouse}, {"noise", noise(0.1)}} {
		random, f := b.random("routes"), kind.draw(b.random(kind.name), side, side)
		cells, jobs := scatter(random, f.grid(), 2*routes), make([]job, routes)
		for i := range jobs {
			jobs[i] = job{Start: cells[2*i], End: cells[2*i+1]}
		}
		plain, plainTime := batch(f, jobs)
		slowed, slowedTime := batch(patches().over(nil, f), jobs)
		for i, result := range plain {
			for between := result.Path[1:result.Steps]; len(between) > blocked && len(jobs[i].Blocked) < blocked; {
				jobs[i].Blocked = append(jobs[i].Blocked, between[random.IntN(len(between))])
			}
		}
		diverted, divertedTime := batch(f, jobs)
		for i, j := range jobs {
			require(slowed[i].Status == gridtour.Optimal && slowed[i].Cost >= plain[i].Cost-1e-6, "a slowed route")
			require(!slices.ContainsFunc(diverted[i].Path, func(c grid.Cell) bool { return slices.Contains(j.Blocked, c) }),
				"a route crosses a blocked cell")
		}
		row(kind.name, duration(plainTime), duration(slowedTime), times(slowedTime/plainTime), duration(divertedTime),
			times(divertedTime/plainTime))
	}
}
