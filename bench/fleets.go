package main

import (
	"fmt"
	"strings"
)

// fleets plans for many stops with loads, from the map and on one core.
func (b *bench) fleets() {
	header("stops", "limit", "took", "cost", "vehicles used", "proven within", "peak memory")
	f := city(b.random("city"), 1024, 1024)
	for _, c := range []struct{ stops, limit int }{{1000, 1}, {1000, 10}, {10000, 10}, {10000, 60}} {
		random := b.random("fleets")
		cells := scatter(random, f.grid(), c.stops+1)
		var table strings.Builder
		table.WriteString("x,y,load\n")
		for _, cell := range cells[1:] {
			fmt.Fprintf(&table, "%d,%d,%d\n", cell.X, cell.Y, 1+random.IntN(20))
		}
		result, u := b.solve(1, c.limit, b.write("city.txt", f.String()), "--stops", b.write("loads.csv", table.String()),
			"--start", fmt.Sprintf("%d,%d", cells[0].X, cells[0].Y), "--return", "--capacity", "200", "--vehicles", "1000")
		row(fmt.Sprint(c.stops), fmt.Sprint(c.limit, " s"), duration(u.Wall), figure(result.Cost),
			fmt.Sprint(len(result.Routes)), percent(result.Gap), megabytes(u.PeakMB))
	}
}
