package plan

import (
	"context"
	"math"

	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/solve/layered"
	"github.com/gridtour/gridtour/internal/space"
)

// tabled makes any ground a [space.Regional] among the places of a matrix.
type tabled[Place comparable] struct {
	space.Ground[Place]
	costs   *cost.Matrix
	places  []Place
	numbers map[Place]int32
}

// amongClusters goes on from a route as on a ground with regions. The matrix has all the task's places.
func (s search[Place]) amongClusters(ctx context.Context, costs *cost.Matrix, places []Place) error {
	ground := &tabled[Place]{s.Ground, costs, places, make(map[Place]int32, len(places))}
	for number, place := range places {
		ground.numbers[place] = int32(number)
	}
	s.Task = new(*s.Task)
	s.Ground = ground
	r := &regionSearch[Place]{search: s, regions: ground, placed: map[string]bool{}}
	return r.refine(ctx, ctx, s.Stops, math.MaxInt, 0)
}

func (t *tabled[Place]) numbered(regions [][]Place) [][]int32 {
	all := make([][]int32, len(regions))
	for i, region := range regions {
		for _, place := range region {
			all[i] = append(all[i], t.numbers[place])
		}
	}
	return all
}

// Choose takes a first region of one place.
func (t *tabled[Place]) Choose(ctx context.Context, regions [][]Place) ([]Place, cost.Cost, error) {
	layers, chosen := t.numbered(regions), []Place{regions[0][0]}
	numbers, length := new(layered.Chooser).Choose(t.costs, int(layers[0][0]), layered.Open, layers[1:])
	if length == cost.None {
		return nil, length, cost.Contradiction("an order has no route, though all places reach each other")
	}
	for _, number := range numbers {
		chosen = append(chosen, t.places[number])
	}
	return chosen, length, ctx.Err()
}

func (*tabled[Place]) Entrances(region []Place) []Place { return region }

func (*tabled[Place]) Detours(context.Context, [][]Place, []Place, int64) (cost.Cost, bool) {
	return 0, false
}

func (t *tabled[Place]) RegionTable() space.RegionTable[Place] {
	return &tabledRegions[Place]{tabled: t}
}

type tabledRegions[Place comparable] struct {
	*tabled[Place]
	last cost.Matrix
}

func (t *tabledRegions[Place]) Update(
	ctx context.Context, regions [][]Place, changed []int32, threads int,
) (*cost.Matrix, error) {
	sets, stale, m := t.numbered(regions), make([]bool, len(regions)), cost.NewMatrix(len(regions), len(regions))
	for _, region := range changed {
		stale[region] = true
	}
	err := parallel.Each(ctx, threads, len(sets), func(_, a int) {
		for b := range sets {
			if !stale[a] && !stale[b] {
				m.Set(a, b, t.last.Between(a, b))
				continue
			}
			least := cost.None
			for _, from := range sets[a] {
				row := t.costs.Row(int(from))
				for _, to := range sets[b] {
					least = min(least, row[to])
				}
			}
			m.Set(a, b, least)
		}
	})
	t.last = *m
	return m, err
}
