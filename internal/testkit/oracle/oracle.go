// Package oracle holds slow, obvious solvers and random inputs for tests. It shares no code with the real ones.
package oracle

import (
	"container/heap"
	"math"

	"github.com/gridtour/gridtour/grid"
)

// Step is the cost of one step, and false if it is illegal.
func Step(g *grid.Grid, rules grid.Rules, from, to grid.Cell) (float64, bool) {
	dx, dy := to.X-from.X, to.Y-from.Y
	if max(dx, -dx, dy, -dy) != 1 || !g.Free(from) || !g.Free(to) {
		return 0, false
	}
	for _, cell := range []grid.Cell{from, to} {
		if ax, ay := g.At(cell).Arrow(); ax*dx+ay*dy < 0 {
			return 0, false
		}
	}
	price := float64(max(1, rules.Costs[g.At(to)]))
	if fine, listed := rules.Prices[g.At(to)]; listed {
		price = fine
	}
	if dx == 0 || dy == 0 {
		return price, true
	}
	a, b := g.Free(grid.Cell{X: to.X, Y: from.Y}), g.Free(grid.Cell{X: from.X, Y: to.Y})
	legal := rules.Moves == 8 && (a && b || rules.Corners == grid.Cut && (a || b) || rules.Corners == grid.Squeeze)
	if rules.DiagonalCost == 0 {
		return price * math.Sqrt2, legal
	}
	return price * rules.DiagonalCost, legal
}

// Steps visits every legal step out of a cell.
func Steps(g *grid.Grid, rules grid.Rules, from grid.Cell, visit func(to grid.Cell, cost float64)) {
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			to := grid.Cell{X: from.X + dx, Y: from.Y + dy}
			if c, legal := Step(g, rules, from, to); legal {
				visit(to, c)
			}
		}
	}
}

// Distances is the cost from a cell to each cell that it reaches.
func Distances(g *grid.Grid, rules grid.Rules, from grid.Cell) map[grid.Cell]float64 {
	return Explore(from, func(at grid.Cell, visit func(grid.Cell, float64)) { Steps(g, rules, at, visit) })
}

// Explore is Dijkstra's method over any states.
func Explore[State comparable](source State, successors func(State, func(State, float64))) map[State]float64 {
	settled := map[State]float64{}
	for open := (&queue[State]{{source, 0}}); open.Len() > 0; {
		top := heap.Pop(open).(entry[State])
		if _, done := settled[top.state]; done {
			continue
		}
		settled[top.state] = top.cost
		successors(top.state, func(to State, step float64) {
			if _, done := settled[to]; !done {
				heap.Push(open, entry[State]{to, top.cost + step})
			}
		})
	}
	return settled
}

// Close reports whether two costs agree to one part in a million.
func Close(a, b float64) bool { return math.Abs(a-b) <= 1e-6*max(math.Abs(a), math.Abs(b)) }

type entry[State comparable] struct {
	state State
	cost  float64
}

type queue[State comparable] []entry[State]

func (q queue[State]) Len() int           { return len(q) }
func (q queue[State]) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q queue[State]) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue[State]) Push(item any)     { *q = append(*q, item.(entry[State])) }

func (q *queue[State]) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
