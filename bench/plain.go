package main

import (
	"math"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/minheap"
)

// plain is the usual searches, written with care: flat arrays, a border in place of edge checks, and no allocation.
type plain struct {
	stride int32
	open   []bool
	steps  []int32
	queue  []int32
	length []float64
	heap   minheap.Heap
}

func newPlain(g *grid.Grid) *plain {
	p := &plain{stride: int32(g.Width() + 2), open: make([]bool, (g.Width()+2)*(g.Height()+2))}
	for i := range p.open {
		p.open[i] = g.Free(p.cell(int32(i)))
	}
	p.steps = make([]int32, len(p.open))
	return p
}

func (p *plain) index(c grid.Cell) int32 { return int32(c.Y+1)*p.stride + int32(c.X+1) }
func (p *plain) cell(i int32) grid.Cell {
	return grid.Cell{X: int(i%p.stride) - 1, Y: int(i/p.stride) - 1}
}

// breadthFirst sets steps to each cell's distance plus one. It stops at the goal, if there is one.
func (p *plain) breadthFirst(from grid.Cell, goal *grid.Cell) {
	stop := int32(-1)
	clear(p.steps)
	if goal != nil {
		stop = p.index(*goal)
	}
	p.queue = append(p.queue[:0], p.index(from))
	queue := p.queue
	p.steps[queue[0]] = 1
	for head := 0; head < len(queue) && queue[head] != stop; head++ {
		at := queue[head]
		for _, next := range [4]int32{at + 1, at - 1, at + p.stride, at - p.stride} {
			if p.open[next] && p.steps[next] == 0 {
				p.steps[next] = p.steps[at] + 1
				queue = append(queue, next)
			}
		}
	}
	p.queue = queue
}

// dijkstra sets length, for eight moves that cut no corner.
func (p *plain) dijkstra(from grid.Cell, goal *grid.Cell) {
	if p.length == nil {
		p.length = make([]float64, len(p.open))
	}
	for i := range p.length {
		p.length[i] = math.Inf(1)
	}
	offer := func(to int32, length float64) {
		if length < p.length[to] {
			p.length[to] = length
			p.heap.Push(int64(math.Float64bits(length)), to)
		}
	}
	p.heap = p.heap[:0]
	for offer(p.index(from), 0); len(p.heap) > 0; {
		top := p.heap.Pop()
		at, sofar := top.Value, math.Float64frombits(uint64(top.Key))
		if goal != nil && at == p.index(*goal) {
			return
		} else if sofar > p.length[at] {
			continue
		}
		sides := [5]int32{1, p.stride, -1, -p.stride, 1}
		for i, side := range sides[:4] {
			if p.open[at+side] {
				offer(at+side, sofar+1)
				if p.open[at+sides[i+1]] && p.open[at+side+sides[i+1]] {
					offer(at+side+sides[i+1], sofar+math.Sqrt2)
				}
			}
		}
	}
}

// search runs whichever of the two fits the moves, and returns the distances that it found.
func (p *plain) search(moves int, from grid.Cell, goal *grid.Cell) func(grid.Cell) float64 {
	if moves == 4 {
		p.breadthFirst(from, goal)
		return func(to grid.Cell) float64 { return float64(p.steps[p.index(to)] - 1) }
	}
	p.dijkstra(from, goal)
	return func(to grid.Cell) float64 { return p.length[p.index(to)] }
}

func agree(a, b float64) bool { return math.Abs(a-b) <= 1e-6*max(a, b) }
