package main

import (
	"context"
	"fmt"
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/verify/referee"
)

// cover sets round trips on two cores beside plain lanes. It is asked for the share that those cover.
func (b *bench) cover() {
	header("map", "tool", "covered", "limit", "length", "turns", "bound", "peak memory", "plain lanes", "their turns")
	for _, c := range []struct {
		family
		side, width, moves, turnCost, limit int
	}{
		{family{"rooms", rooms}, 160, 1, 4, 0, 10},
		{family{"rooms", rooms}, 160, 1, 4, 1, 10},
		{family{"rooms", rooms}, 400, 5, 8, 2, 10},
		{family{"city", city}, 400, 9, 8, 2, 10},
		{family{"city", city}, 1200, 1, 4, 0, 60},
		{family{"city", city}, 1200, 9, 8, 2, 60},
	} {
		f := c.draw(b.random(c.name), c.side, c.side)
		start, rules := scatter(b.random("start"), f.grid(), 1)[0], grid.Rules{Moves: c.moves}
		lanes := plainLanes(f.grid(), rules, start, c.width)
		targets, missed, _ := referee.Coverage{
			Referee: referee.Referee{Grid: f.grid(), Rules: rules}, IsFloor: f.grid().Free, Reach: float64(c.width) / 2,
		}.Judge([][]grid.Cell{lanes.Path})
		ours, u := b.solve(2, c.limit, b.write("map.txt", f.String()), "--start", start.String(), "--return",
			"--moves", fmt.Sprint(c.moves), "--cover", fmt.Sprint(c.width), "--turn-cost", fmt.Sprint(c.turnCost),
			"--cover-share", fmt.Sprint(1-float64(missed)/float64(targets)))
		row(fmt.Sprintf("%s, %d cells", c.name, targets), fmt.Sprintf("%d wide, %d a turn", c.width, c.turnCost),
			percent(ours.Covered), fmt.Sprint(c.limit, " s"), figure(length(ours.Path)), fmt.Sprint(ours.Turns),
			figure(ours.LowerBound), megabytes(u.PeakMB), figure(lanes.Cost), fmt.Sprint(lanes.Turns))
	}
}

func length(path []grid.Cell) (total float64) {
	for i := 1; i < len(path); i++ {
		total += math.Hypot(float64(path[i].X-path[i-1].X), float64(path[i].Y-path[i-1].Y))
	}
	return total
}

// plainLanes goes back and forth along rows a tool's width apart, each time to the nearest end of a lane that is left.
func plainLanes(g *grid.Grid, rules grid.Rules, start grid.Cell, width int) gridtour.Result {
	otherEnd := map[grid.Cell]grid.Cell{}
	for y := width / 2; y < g.Height(); y += width {
		for x := 0; x < g.Width(); x++ {
			if first := (grid.Cell{X: x, Y: y}); g.Free(first) {
				for g.Free(grid.Cell{X: x + 1, Y: y}) {
					x++
				}
				otherEnd[first], otherEnd[grid.Cell{X: x, Y: y}] = grid.Cell{X: x, Y: y}, first
			}
		}
	}
	problem := gridtour.Problem{Grid: g, Rules: rules, Start: g.Centre(start), Return: true, Ordered: true}
	for at, found := nearest(g, start, otherEnd); found; at, found = nearest(g, at, otherEnd) {
		first := at
		at = otherEnd[first]
		delete(otherEnd, first)
		delete(otherEnd, at)
		problem.Stops = append(problem.Stops, gridtour.Stop{At: g.Centre(first)}, gridtour.Stop{At: g.Centre(at)})
	}
	problem.FewestTurns = true
	return must(gridtour.Solve(context.Background(), problem, gridtour.Options{TimeLimit: gridtour.NoTimeLimit}))
}

// nearest is by breadth-first search.
func nearest(g *grid.Grid, from grid.Cell, among map[grid.Cell]grid.Cell) (grid.Cell, bool) {
	seen := map[grid.Cell]bool{from: true}
	for queue := []grid.Cell{from}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if _, wanted := among[at]; wanted {
			return at, true
		}
		for _, step := range [...]grid.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			if next := (grid.Cell{X: at.X + step.X, Y: at.Y + step.Y}); g.Free(next) && !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return from, false
}
