package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// pickPlan is what picks writes.
type pickPlan struct {
	Total  float64 `json:"total_cost"`
	Bound  float64 `json:"lower_bound"`
	SShape float64 `json:"s_shape_cost"`
	Status string
	Trips  []struct {
		Lines  [][]int
		Status string
	}
}

// planPicks takes lines of order, bin and units, with any further columns, and checks that each is picked once, in
// a cart of no more than so many units.
func (b *bench) planPicks(f floor, bins, lines []string, units int, flags ...string) (pickPlan, usage) {
	u := b.run(2, "", slices.Concat([]string{
		b.gridtour, "picks", b.write("map.txt", f.String()), "--start", "0,0", "--format", "json",
		"--bins", b.write("bins.csv", "bin,x,y\n"+strings.Join(bins, "\n")),
		"--orders", b.write("orders.csv", "order,bin,units,day\n"+strings.Join(lines, "\n")),
		"--cart-limit", fmt.Sprint("units=", units),
	}, flags)...)
	var plan pickPlan
	check(json.Unmarshal(u.out, &plan))
	picked := map[int]bool{}
	for _, trip := range plan.Trips {
		load := 0
		for _, number := range slices.Concat(trip.Lines...) {
			require(!picked[number], "a line is picked twice")
			picked[number], load = true, load+must(strconv.Atoi(strings.Split(lines[number-2], ",")[2]))
		}
		require(load <= units, "a cart is overfull")
	}
	require(len(picked) == len(lines) && plan.Bound <= plan.Total, "lines are missing, or the bound is false")
	return plan, u
}

// racks has aisles of some width between racks two deep, in blocks. One-way aisles alternate.
func racks(aisles, bays, blocks, width int, oneWay bool) floor {
	f := filled(aisles*(width+2), blocks*(bays+width)+width, '.')
	for top := width; top < len(f); top += bays + width {
		for aisle := range aisles {
			way := byte('.')
			if oneWay {
				way = "v^"[aisle%2]
			}
			f.paint(aisle*(width+2), top, width+2, bays, '#')
			f.paint(aisle*(width+2)+1, top, width, bays, way)
		}
	}
	return f
}

// picks plans days of orders of one to six lines, in carts of 20 units.
func (b *bench) picks() {
	header("lines", "floor", "waves", "limit", "took", "CPU", "peak memory", "saves on S-shape", "proven within",
		"routes proven")
	for _, c := range []struct {
		lines, ordersInWave int
		floor               floor
		name, limit         string
	}{
		{10_000, 1e6, racks(30, 40, 2, 1, true), "4,800 bins, one-way", "10s"},
		{100_000, 400, racks(30, 40, 2, 1, false), "4,800 bins", "55s"},
		{100_000, 1e6, racks(60, 50, 3, 2, false), "18,000 bins, wide aisles", "55s"},
	} {
		random := b.random("picks")
		var bins, lines []string
		for y, line := range c.floor {
			for x, cell := range line {
				if cell == '#' {
					bins = append(bins, fmt.Sprintf("B%d,%d,%d", len(bins), x, y))
				}
			}
		}
		popular, order := random.Perm(len(bins)), 0
		for ; len(lines) < c.lines; order++ {
			for range min([]int{1, 1, 1, 2, 2, 3, 4, 6}[random.IntN(8)], c.lines-len(lines)) {
				bin := popular[int(float64(len(bins))*random.Float64()*random.Float64())]
				lines = append(lines, fmt.Sprintf("%d,B%d,%d,%d", order, bin, max(1, random.IntN(4)), order/c.ordersInWave))
			}
		}
		plan, u := b.planPicks(c.floor, bins, lines, 20, "--wave-column", "day", "--time-limit", c.limit)
		proven := 0
		for _, trip := range plan.Trips {
			if trip.Status == "optimal" {
				proven++
			}
		}
		row(fmt.Sprint(c.lines), c.name, fmt.Sprint(1+(order-1)/c.ordersInWave), c.limit, duration(u.Wall), duration(u.CPU),
			megabytes(u.PeakMB), percent(1-plan.Total/plan.SShape), percent(1-plan.Bound/plan.Total),
			fmt.Sprintf("%d of %d", proven, len(plan.Trips)))
	}
}

// carts plans Henn and Wäscher's instances, which all have 10 aisles of 45 bays, on a map with two cells to their unit.
func (b *bench) carts() {
	require(b.batching != "", "carts needs -batching")
	f := filled(92, 95, '.')
	for x := 1; x < 92; x += 10 {
		f.paint(x, 1, min(9, 92-x), 93, '#')
	}
	numbers := func(text, pattern string) (rows [][]int) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			var row []int
			for _, digits := range match[1:] {
				row = append(row, must(strconv.Atoi(digits)))
			}
			rows = append(rows, row)
		}
		return rows
	}
	header("instance", "orders", "capacity", "walk", "bound", "proven within", "took", "CPU")
	for _, path := range must(filepath.Glob(filepath.Join(b.batching, "*.txt"))) {
		text := string(must(os.ReadFile(path)))
		var bins, lines []string
		for _, article := range numbers(text, `ID (\d+) AISLE (\d+) CELL (\d+)`) {
			bins = append(bins, fmt.Sprintf("B%d,%d,%d", article[0], 10*article[1]+1, 91-2*article[2]))
		}
		orders := strings.Split(text, "NUM_ARTICLES_IN_ORDER")[1:]
		for order, block := range orders {
			for _, line := range numbers(block, `ID (\d+) QUANTITY (\d+)`) {
				lines = append(lines, fmt.Sprintf("%d,B%d,%d", order, line[0], line[1]))
			}
		}
		capacity := numbers(text, `PICKER_CAPACITY : (\d+)`)[0][0]
		plan, u := b.planPicks(f, bins, lines, capacity)
		row(strings.TrimSuffix(filepath.Base(path), ".txt"), fmt.Sprint(len(orders)), fmt.Sprint(capacity),
			figure(plan.Total/2), figure(plan.Bound/2), percent(1-plan.Bound/plan.Total), duration(u.Wall), duration(u.CPU))
	}
}
