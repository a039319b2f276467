package keyed

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour"
)

// floors bounds the rest of a route, with every door open. From its first stop on, that is a tree that spans the stops
// left and has the end as a leaf. A toll on each stop, paid on each edge and given back twice, changes no route's cost
// but pushes the cheapest tree towards a path (Held and Karp 1970). The tolls are set once, for the whole problem.
type floors struct {
	// toStop is by place, and apart and toEnd by stop: the least costs over the stops' places, and in either direction.
	toStop, apart [][]cost.Cost
	toEnd         []cost.Cost
	// finish is from each place to the end.
	finish []cost.Cost
	tolls  []cost.Cost
	trees  map[stopSet]cost.Cost
	tuned  bool
}

// far stands for no way at all, and caps any cost. A tree of such edges and their tolls does not overflow.
const far = cost.Limit >> 5

// renewed returns floors with tolls once there is a route by which to steer them.
func (f *floors) renewed(ctx context.Context, s *solver, required stopSet) *floors {
	if f == nil {
		f = newFloors(ctx, s)
	}
	if !f.tuned && s.best.Cost != cost.None && required != 0 && ctx.Err() == nil {
		f.tune(int32(s.Start), required, s.best.Cost)
	}
	f.trees = map[stopSet]cost.Cost{}
	return f
}

func newFloors(ctx context.Context, s *solver) *floors {
	count := len(s.Stops)
	f := &floors{toEnd: make([]cost.Cost, count), tolls: make([]cost.Cost, count)}
	for place := int32(0); int(place) < s.Places && ctx.Err() == nil; place++ {
		costs, toStop := s.legs.open(place).costs, make([]cost.Cost, count)
		for stop, places := range s.Stops {
			toStop[stop] = far
			for _, to := range places {
				toStop[stop] = min(toStop[stop], costs[to])
			}
		}
		f.toStop, f.finish = append(f.toStop, toStop), append(f.finish, 0)
		if s.End != tour.Open {
			f.finish[place] = min(far, costs[s.End])
		}
	}
	least := func(stop int, of func(place int32) cost.Cost) cost.Cost {
		best := far
		for _, place := range s.Stops[stop] {
			best = min(best, of(place))
		}
		return best
	}
	for a := 0; a < count && ctx.Err() == nil; a++ {
		f.toEnd[a] = least(a, func(place int32) cost.Cost { return f.finish[place] })
		f.apart = append(f.apart, make([]cost.Cost, count))
		for b := range a {
			f.apart[a][b] = min(least(a, func(place int32) cost.Cost { return f.toStop[place][b] }),
				least(b, func(place int32) cost.Cost { return f.toStop[place][a] }))
			f.apart[b][a] = f.apart[a][b]
		}
	}
	return f
}

// rest is at most the cost from a place through some stops to the end.
func (f *floors) rest(place int32, left stopSet) cost.Cost {
	if left == 0 {
		return f.finish[place]
	}
	tree, known := f.trees[left]
	if !known {
		tree = f.tree(left, nil)
		f.trees[left] = tree
	}
	first, _ := f.cheapest(f.toStop[place], left)
	return max(0, tree+first)
}

// cheapest is the least of some costs by stop, with tolls.
func (f *floors) cheapest(costs []cost.Cost, among stopSet) (least cost.Cost, stop int) {
	for least = cost.None; among != 0; among &= among - 1 {
		if i := among.first(); costs[i]+f.tolls[i] < least {
			least, stop = costs[i]+f.tolls[i], i
		}
	}
	return least, stop
}

// tree is Prim's method. Unless degrees is nil, it counts the edges at each stop.
func (f *floors) tree(stops stopSet, degrees *[MostInSets]int) cost.Cost {
	var keys [MostInSets]cost.Cost
	var links [MostInSets]int
	total, last := f.cheapest(f.toEnd, stops)
	if degrees != nil {
		degrees[last]++
	}
	for rest := stops; rest != 0; rest &= rest - 1 {
		keys[rest.first()] = cost.None
		total -= 2 * f.tolls[rest.first()]
	}
	for stops &^= 1 << last; stops != 0; stops &^= 1 << last {
		from, apart, least := last, f.apart[last], cost.None
		for rest := stops; rest != 0; rest &= rest - 1 {
			i := rest.first() & (MostInSets - 1)
			if c := apart[i] + f.tolls[i] + f.tolls[from]; c < keys[i] {
				keys[i], links[i] = c, from
			}
			if keys[i] < least {
				least, last = keys[i], i
			}
		}
		total += least
		if degrees != nil {
			degrees[last]++
			degrees[links[last]]++
		}
	}
	return total
}

// tune raises the floor of the whole problem by subgradient steps towards a route's cost.
func (f *floors) tune(start int32, stops stopSet, target cost.Cost) {
	const rounds, cooling = 200, 0.97
	f.tuned = true
	tolls, best, highest := make([]float64, len(f.tolls)), make([]cost.Cost, len(f.tolls)), cost.Cost(0)
	for round, pace := 0, 1.0; round < rounds; round, pace = round+1, pace*cooling {
		var degrees [MostInSets]int
		floor, first := f.cheapest(f.toStop[start], stops)
		floor += f.tree(stops, &degrees)
		degrees[first]++
		if floor > highest {
			highest = floor
			copy(best, f.tolls)
		}
		norm := 0
		for rest := stops; rest != 0; rest &= rest - 1 {
			norm += (degrees[rest.first()] - 2) * (degrees[rest.first()] - 2)
		}
		if norm == 0 || floor >= target {
			break
		}
		for rest := stops; rest != 0; rest &= rest - 1 {
			i := rest.first()
			tolls[i] += pace * float64(target-floor) * float64(degrees[i]-2) / float64(norm)
			f.tolls[i] = cost.Cost(max(-float64(far/4), min(tolls[i], float64(far/4))))
		}
	}
	f.tolls = best
}
