// Package turning is ground on which a change of direction has a price. A place is a cell and the way in which
// the traveller came to it, and a turn is paid with the step after it.
package turning

import (
	"context"
	"slices"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/space"
	"github.com/gridtour/gridtour/internal/space/distance"
	"github.com/gridtour/gridtour/internal/space/price"
)

// MostCells bounds a map. A search that covers it all takes 82 bytes for each cell.
const MostCells = 1 << 24

// Facing is the direction of the last step, in eighths of a turn anticlockwise from the right, or one of the constants.
type Facing uint8

const (
	// Directions counts those of steps.
	Directions = 8
	// Landed is just after a link. No step leads to it, and the next turn is free.
	Landed Facing = iota + Directions - 1
	// Unmoved is at a stop on the start's cell, before the first step.
	Unmoved
	// Terminal is a start or an end. As an end it stands for every facing, so no route may pass through one.
	Terminal
)

var deltas = [Directions]grid.Cell{
	{X: 1}, {X: 1, Y: -1}, {Y: -1}, {X: -1, Y: -1}, {X: -1}, {X: -1, Y: 1}, {Y: 1}, {X: 1, Y: 1},
}

// Toward is the direction of a step between neighbours.
func Toward(from, to grid.Cell) Facing {
	return [3][3]Facing{{3, 2, 1}, {4, 0, 0}, {5, 6, 7}}[to.Y-from.Y+1][to.X-from.X+1]
}

// Pose is a place.
type Pose struct {
	grid.Cell
	Facing Facing
}

// Behind is the cell from which a step led to a pose that has a direction.
func (p Pose) Behind() grid.Cell {
	return grid.Cell{X: p.X - deltas[p.Facing].X, Y: p.Y - deltas[p.Facing].Y}
}

// stays reports whether a traveller in one pose is in another without a step.
func (p Pose) stays(to Pose) bool {
	return p == to || p.Cell == to.Cell && (to.Facing == Terminal || p.Facing == Terminal && to.Facing == Unmoved)
}

// Turns is the cost, by facing, of turning to each direction.
type Turns [Terminal + 1][Directions]cost.Cost

// NewTurns takes the cost of an eighth of a turn, and those of the first step's turn.
func NewTurns(eighth cost.Cost, first [Directions]cost.Cost) *Turns {
	t := &Turns{Unmoved: first, Terminal: first}
	for from := range Directions {
		for to := range Directions {
			apart := (to - from + Directions) % Directions
			t[from][to] = eighth * cost.Cost(min(apart, Directions-apart))
		}
	}
	return t
}

// Ground implements [space.Ground] and [space.Layered]. Every place must be on an open cell.
type Ground struct {
	// Engine says which steps there are on Open, which Prices price. Each costs Factor times as much here.
	Engine *distance.Engine
	Open   *bitmap.Bitmap
	Prices *price.Field
	Factor cost.Cost
	Turns  *Turns

	mutex sync.Mutex
	idle  []*searcher
}

// Traits implements [space.Ground].
func (g *Ground) Traits() space.Traits { return space.Traits{Stride: 1} }

// Sketch implements [space.Ground].
func (g *Ground) Sketch(p Pose) (x, y int) { return p.X, p.Y }

// WalkWork implements [space.Ground].
func (g *Ground) WalkWork(legs int, _ cost.Cost) int64 {
	const perSpot, mostPasses = 200, 4
	return int64(min(legs+1, mostPasses)) * perSpot * int64(g.Open.Spots())
}

// enterable reports whether some step leads to a pose.
func (g *Ground) enterable(p Pose) bool {
	if p.Facing >= Directions {
		return p.Facing == Terminal
	}
	from := p.Behind()
	return g.Open.Has(g.Open.Spot(from.X, from.Y)) && g.Engine.StepCost(from, p.Cell) != cost.None
}

// workers keeps the searches' memory within about a GiB, or within one search's.
func (g *Ground) workers(threads int) int { return max(1, min(threads, (1<<30)/82/g.Open.Spots())) }

// Matrix implements [space.Ground]. For the poses on one cell it searches once with a free first turn, and then for
// each of them only where that search found paths that are within the dearest turn of the cheapest.
func (g *Ground) Matrix(ctx context.Context, places []Pose, threads int) (*cost.Matrix, error) {
	var groups [][]int
	groupOf := map[grid.Cell]int{}
	for i, p := range places {
		if _, known := groupOf[p.Cell]; !known {
			groupOf[p.Cell], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[p.Cell]] = append(groups[groupOf[p.Cell]], i)
	}
	m := cost.NewMatrix(len(places), len(places))
	targets := slices.DeleteFunc(slices.Clone(places), func(p Pose) bool { return !g.enterable(p) })
	return m, parallel.Each(ctx, g.workers(threads), len(groups), func(_, group int) {
		s := g.borrow()
		defer s.release()
		if rows := groups[group]; len(rows) > 1 {
			s.narrow(ctx, places[rows[0]].Cell, targets)
			defer s.widen()
		}
		for _, row := range groups[group] {
			s.search(ctx, []seed{{Pose: places[row]}}, targets, 0)
			for column, to := range places {
				if !places[row].stays(to) {
					best, _ := s.costTo(to)
					m.Set(row, column, best)
				}
			}
		}
	})
}

// Walk implements [space.Ground]. Its path has one pose for each cell walked, which only the facing of a place can
// differ from.
func (g *Ground) Walk(ctx context.Context, places []Pose, threads int) (space.Walk[Pose], error) {
	legs, costs := make([][]Pose, len(places)-1), make([]cost.Cost, len(places)-1)
	err := parallel.Each(ctx, g.workers(threads), len(legs), func(_, i int) {
		if places[i].stays(places[i+1]) {
			return
		}
		s := g.borrow()
		defer s.release()
		s.search(ctx, []seed{{Pose: places[i]}}, places[i+1:i+2], 0)
		if costs[i], _ = s.costTo(places[i+1]); costs[i] != cost.None && ctx.Err() == nil {
			legs[i], _ = s.trace(places[i+1])
		}
	})
	if err != nil {
		return space.Walk[Pose]{}, err
	}
	return space.Join(ctx, places[0], legs, costs)
}

// Choose implements [space.Layered], with one search for each leg from all the poses before it.
func (g *Ground) Choose(ctx context.Context, regions [][]Pose) ([]Pose, cost.Cost, error) {
	s := g.borrow()
	defer s.release()
	layers, origins := make([][]seed, len(regions)), make([][]int, len(regions))
	for _, p := range regions[0] {
		layers[0] = append(layers[0], seed{Pose: p})
	}
	for i := 1; i < len(regions); i++ {
		s.search(ctx, layers[i-1],
			slices.DeleteFunc(slices.Clone(regions[i]), func(p Pose) bool { return !g.enterable(p) }), 0)
		for _, to := range regions[i] {
			if ctx.Err() != nil {
				return nil, cost.None, ctx.Err()
			}
			if best, origin := s.bestOrigin(to); best != cost.None {
				layers[i], origins[i] = append(layers[i], seed{to, best}), append(origins[i], origin)
			}
		}
		if len(layers[i]) == 0 {
			return nil, cost.None, &space.NoLegError{Index: i}
		}
	}
	last, at := layers[len(layers)-1], 0
	for k := range last {
		if last[k].cost < last[at].cost {
			at = k
		}
	}
	chosen, total := make([]Pose, len(regions)), last[at].cost
	for i := len(regions) - 1; i > 0; i-- {
		chosen[i], at = layers[i][at].Pose, origins[i][at]
	}
	chosen[0] = layers[0][at].Pose
	return chosen, total, nil
}
