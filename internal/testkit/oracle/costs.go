package oracle

import (
	"math"
	"math/rand/v2"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// Costs draws costs that keep the triangle inequality: with many ties, none, or huge values. If they are
// parted, some places have no way to others, but place 0 has one to every place, and every place to place 1.
func Costs(random *rand.Rand, places int, symmetric, parted bool) *cost.Matrix {
	m := cost.NewMatrix(places, places)
	side := Pick(random, 3, 6, 30, 1000)
	unit := Pick[cost.Cost](random, 1, 1, 5741, 1<<38)
	xs, ys, zones := make([]int, places), make([]int, places), make([]uint, places)
	for a := range places {
		xs[a], ys[a] = random.IntN(side), random.IntN(side)
		if parted {
			zones[a] = random.UintN(Pick[uint](random, 2, 2, 2, 4))
		}
	}
	zones[0], zones[1] = 0, 3
	planar := random.IntN(2) == 0
	for a := range places {
		for b := range places {
			c := cost.Cost(max(xs[a]-xs[b], xs[b]-xs[a]) + max(ys[a]-ys[b], ys[b]-ys[a]))
			if a != b && (!planar || !symmetric) {
				c += cost.Cost(random.IntN(3 * side))
			}
			m.Set(a, b, c*unit)
			if symmetric && b < a {
				m.Set(a, b, m.Between(b, a))
			} else if parted && zones[a]&^zones[b] != 0 {
				m.Set(a, b, cost.None)
			}
		}
	}
	for via := range places {
		for a := range places {
			for b := range places {
				m.Set(a, b, min(m.Between(a, b), cost.Plus(m.Between(a, via), m.Between(via, b))))
			}
		}
	}
	return m
}

// Triangles draws symmetric costs among six or more places, on which relaxations have a gap: an even number of
// triangles, whose corners are paired off by cheap paths. No cycle can use all of those, but half of each
// triangle's edges can. The costs need not keep the triangle inequality.
func Triangles(random *rand.Rand, places int) *cost.Matrix {
	m, name, spread := cost.NewMatrix(places, places), random.Perm(places), Pick(random, 2, 10, 100)
	set := func(a, b, least int) {
		c := cost.Cost(least*spread + random.IntN(spread))
		m.Set(name[a], name[b], c)
		m.Set(name[b], name[a], c)
	}
	corners := places / 6 * 6
	for a := range places {
		for b := range a {
			set(a, b, Pick(random, 7, 8, 9))
			if a < corners && a/3 == b/3 {
				set(a, b, 4)
			}
		}
	}
	// Each path goes from a corner of the first half to one of the second, by way of some of the other places.
	ends := random.Perm(corners / 2)
	for place := corners; place < places; place++ {
		path := random.IntN(len(ends))
		set(ends[path], place, 0)
		ends[path] = place
	}
	for path, end := range ends {
		set(end, corners/2+path, 0)
	}
	return m
}

// Leg returns a table's costs as an [Errand] takes them.
func Leg(table cost.Table) func(from, to int32) float64 {
	return func(from, to int32) float64 {
		if c := table.Between(int(from), int(to)); c != cost.None {
			return float64(c)
		}
		return math.Inf(1)
	}
}

// CheapestCycle is the least cost of a cycle through up to 20 nodes, or cost.None. It fills a table by set and
// last node.
func CheapestCycle(nodes int, between func(a, b int32) cost.Cost) cost.Cost {
	others, best := int32(nodes-1), cost.None
	table := make([]cost.Cost, int(others)<<others)
	for set := int32(1); set < 1<<others; set++ {
		for last := range others {
			if set>>last&1 == 0 {
				continue
			}
			rest, least := set^1<<last, cost.None
			if rest == 0 {
				least = between(others, last)
			}
			for before := range others {
				if rest>>before&1 != 0 {
					least = min(least, cost.Plus(table[rest*others+before], between(before, last)))
				}
			}
			table[set*others+last] = least
			if set == 1<<others-1 {
				best = min(best, cost.Plus(least, between(last, others)))
			}
		}
	}
	return best
}
