package main

import (
	"context"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// problemOn starts at the first cell and stops at the rest.
func problemOn(g *grid.Grid, moves int, cells []grid.Cell) gridtour.Problem {
	p := gridtour.Problem{Grid: g, Rules: grid.Rules{Moves: moves}, Start: g.Centre(cells[0])}
	for _, cell := range cells[1:] {
		p.Stops = append(p.Stops, gridtour.Stop{At: g.Centre(cell)})
	}
	return p
}

func oneThread() gridtour.Options {
	return gridtour.Options{Threads: 1, TimeLimit: gridtour.NoTimeLimit}
}

func (p *plain) gonumGraph(moves int) *simple.WeightedUndirectedGraph {
	g := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for i, open := range p.open {
		at := int32(i)
		join := func(to int32, weight float64, legal bool) {
			if legal && p.open[to] {
				g.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(at), T: simple.Node(to), W: weight})
			}
		}
		if open {
			join(at+1, 1, true)
			join(at+p.stride, 1, true)
			join(at+p.stride+1, math.Sqrt2, moves == 8 && p.open[at+1] && p.open[at+p.stride])
			join(at+p.stride-1, math.Sqrt2, moves == 8 && p.open[at-1] && p.open[at+p.stride])
		}
	}
	return g
}

// distances times a matrix and single queries in this process, on one thread. Gridtour's
// times include all preprocessing. Gonum's leave out building its graph, and come from a sample.
func (b *bench) distances() {
	const side, points, queries, gonumSample = 512, 300, 100, 4
	header("map", "moves", "matrix", "plain search", "gonum", "first query", "100 queries, each", "plain search",
		"gonum A*")
	for _, kind := range families() {
		g := kind.draw(b.random(kind.name), side, side).grid()
		cells, peer := scatter(b.random("points"), g, points), newPlain(g)
		for _, moves := range []int{4, 8} {
			var m *gridtour.Matrix
			ours := seconds(5, func() {
				m = must(gridtour.NewPlanner(g).Matrix(context.Background(), problemOn(g, moves, cells), oneThread()))
			})
			verify := func(from, to int, length float64) {
				want, _ := m.Cost(from, to)
				require(agree(length, want), fmt.Sprint(kind.name, cells[from], cells[to]))
			}
			eachRow := func(count int, search func(grid.Cell) func(grid.Cell) float64) float64 {
				return seconds(1, func() {
					for from, cell := range cells[:count] {
						lengthTo := search(cell)
						for to := range cells {
							verify(from, to, lengthTo(cells[to]))
						}
					}
				}) * points / float64(count)
			}
			eachPair := func(count int, length func(from, to grid.Cell) float64) float64 {
				return seconds(1, func() {
					for i := range count {
						verify(2*i, 2*i+1, length(cells[2*i], cells[2*i+1]))
					}
				}) / float64(count)
			}
			planner, network := gridtour.NewPlanner(g), peer.gonumGraph(moves)
			solve := func(from, to grid.Cell) float64 {
				return must(planner.Solve(context.Background(), problemOn(g, moves, []grid.Cell{from, to}), oneThread())).Cost
			}
			first := eachPair(1, solve)
			planner = gridtour.NewPlanner(g)
			each := eachPair(queries, solve)
			row(kind.name, fmt.Sprint(moves), duration(ours),
				times(eachRow(points, func(from grid.Cell) func(grid.Cell) float64 { return peer.search(moves, from, nil) })/ours),
				times(eachRow(gonumSample, func(from grid.Cell) func(grid.Cell) float64 {
					tree := path.DijkstraFrom(simple.Node(peer.index(from)), network)
					return func(to grid.Cell) float64 { return tree.WeightTo(int64(peer.index(to))) }
				})/ours),
				duration(first), duration(each),
				times(eachPair(queries, func(from, to grid.Cell) float64 { return peer.search(moves, from, &to)(to) })/each),
				times(eachPair(3*gonumSample, func(from, to grid.Cell) float64 {
					return peer.gonumAStar(network, moves, from, to)
				})/each))
		}
	}
}

func (p *plain) gonumAStar(network graph.Graph, moves int, from, to grid.Cell) float64 {
	tree, _ := path.AStar(simple.Node(p.index(from)), simple.Node(p.index(to)), network, func(a, b graph.Node) float64 {
		x, y := p.cell(int32(a.ID())), p.cell(int32(b.ID()))
		dx, dy := math.Abs(float64(x.X-y.X)), math.Abs(float64(x.Y-y.Y))
		if moves == 4 {
			return dx + dy
		}
		return max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)
	})
	return tree.WeightTo(int64(p.index(to)))
}

// inputOn writes a map and stops, and returns the arguments that name them.
func (b *bench) inputOn(f floor, moves int, cells []grid.Cell) []string {
	var stops strings.Builder
	for _, cell := range cells[1:] {
		fmt.Fprintln(&stops, cell)
	}
	return []string{
		b.write("map.txt", f.String()), "--moves", fmt.Sprint(moves), "--start", cells[0].String(), "--stops",
		b.write("stops.csv", stops.String()),
	}
}

// growth measures the whole matrix command as the map and the stops grow, on one core and on two.
func (b *bench) growth() {
	header("map", "cells", "stops", "one core", "peak memory", "two cores", "speed-up")
	for _, c := range []struct {
		family
		side, stops int
	}{
		{family{"city", city}, 1024, 300}, {family{"city", city}, 3238, 300}, {family{"city", city}, 1024, 3000},
		{family{"city", city}, 4096, 1000}, {family{"noise", noise(0.1)}, 1024, 300},
		{family{"noise", noise(0.1)}, 4096, 1000},
	} {
		f := c.draw(b.random(c.name), c.side, c.side)
		words := append([]string{b.gridtour, "matrix", "--format", "json", "--time-limit", "0"},
			b.inputOn(f, 8, scatter(b.random("points"), f.grid(), c.stops+1))...)
		rounds := 5
		if c.side == 4096 {
			rounds = 1
		}
		u := typical(rounds, func() usage { return b.run(1, "", words...) }, func() usage { return b.run(2, "", words...) })
		require(string(u[0].out) == string(u[1].out), "two cores give another matrix")
		row(c.name, fmt.Sprintf("%dx%d", c.side, c.side), fmt.Sprint(c.stops), duration(u[0].Wall),
			megabytes(max(u[0].PeakMB, u[1].PeakMB)),
			duration(u[1].Wall), times(u[0].Wall/u[1].Wall))
	}
}
