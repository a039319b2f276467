package carts

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/carts/ladder"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

// randomWave has a ladder that is its floor, or one that was planted on a floor that it has nothing to do with.
func randomWave(random *rand.Rand) (w *Wave, alone [][]int32) {
	const places = 9
	l := ladder.New(ladder.Layout{
		Aisles: []int32{0, 3, 7}, Crossings: []int32{0, 9}, Ways: make([]ladder.Way, 3),
		End: ladder.Junction{Aisle: random.IntN(3), Crossing: random.IntN(2)},
	})
	w = &Wave{Floor: Floor{Costs: oracle.Costs(random, places, random.IntN(2) == 0, false), Ladder: l}}
	w.Points = make([]*ladder.Point, places)
	for place := 1; place < places; place++ {
		w.Points[place] = &ladder.Point{Segment: random.IntN(3), Offset: 1 + random.Int32N(8)}
		w.Spots = append(w.Spots, []int32{int32(place)})
		if place > 1 && random.IntN(8) == 0 {
			w.Spots[place-1] = append(w.Spots[place-1], 1+random.Int32N(int32(place-1)))
		}
	}
	if unit := oracle.Pick[cost.Cost](random, 0, 1, 6, 1e6); unit > 0 {
		for i := 1; i < places*places; i++ {
			length, _ := l.Distance(w.Points[i/places], w.Points[i%places])
			w.Costs.Values[i] = unit * cost.Cost(length)
		}
	}
	w.Capacity = Load{2 + random.Int64N(4), 10 + random.Int64N(20)}
	for order := range 2 + random.Int32N(8) {
		var needs []int32
		for _, spot := range random.Perm(len(w.Spots))[:1+random.IntN(3)] {
			needs = append(needs, int32(spot))
		}
		w.Needs, w.Loads = append(w.Needs, needs), append(w.Loads, Load{int64(min(1, random.IntN(8))), random.Int64N(11)})
		alone = append(alone, []int32{order})
	}
	return w, alone
}

// tripCosts has the least cost for each set of orders, or None if it does not fit.
func tripCosts(w *Wave) []cost.Cost {
	// onward is by the set of spots left and the place.
	onward := make([][]cost.Cost, 1<<len(w.Spots))
	for left := range onward {
		for from := range w.Costs.Rows {
			least := cost.None
			if left == 0 {
				least = w.Costs.Between(from, 0)
			}
			for spot, places := range w.Spots {
				for i := 0; i < len(places) && left>>spot&1 == 1; i++ {
					least = min(least, w.Costs.Between(from, int(places[i]))+onward[left^1<<spot][places[i]])
				}
			}
			onward[left] = append(onward[left], least)
		}
	}
	costs := make([]cost.Cost, 1<<len(w.Needs))
	for set := range costs {
		orders, spots := (&orderSet{uint64(set)}).list(), 0
		for _, order := range orders {
			for _, spot := range w.Needs[order] {
				spots |= 1 << spot
			}
		}
		if costs[set] = onward[spots][0]; !fits(&w.Orders, orders) {
			costs[set] = cost.None
		}
	}
	return costs
}

func cheapestPartition(trips []cost.Cost) cost.Cost {
	best := make([]cost.Cost, len(trips))
	for set := 1; set < len(best); set++ {
		best[set] = cost.None
		for trip := set; trip > 0; trip = (trip - 1) & set {
			best[set] = min(best[set], cost.Plus(trips[trip], best[set^trip]))
		}
	}
	return best[len(best)-1]
}

func costOfGroups(t *testing.T, trips []cost.Cost, groups [][]int32) (total cost.Cost) {
	t.Helper()
	all, count := 0, 0
	for _, orders := range groups {
		set := 0
		for _, order := range orders {
			set |= 1 << order
		}
		total, all, count = cost.Plus(total, trips[set]), all|set, count+len(orders)
	}
	if total == cost.None || all != len(trips)-1 || count != bits.OnesCount(uint(all)) {
		t.Fatalf("%v is no grouping", groups)
	}
	return total
}

func TestAmpleWorkProvesTheBestGrouping(t *testing.T) {
	oracle.Trials(t, 80, func(random *rand.Rand) {
		w, groups := randomWave(random)
		trips := tripCosts(w)
		var proof Proof
		proof.Advance(t.Context(), w, groups, Options{Work: 1e10, SearchWork: 1e10, Better: func(g [][]int32) { groups = g }})
		got, want := costOfGroups(t, trips, groups), cheapestPartition(trips)
		// Where the ladder knows all of the first grouping's spots, it is chosen though others have two places.
		exact := !slices.ContainsFunc(w.Spots, func(places []int32) bool { return len(places) > 1 })
		if proof.Bound > want || !proof.Finished || exact && (proof.Bound != want || got != want) {
			t.Fatalf("got %d with %+v, want %d", got, proof, want)
		}
	})
}

func TestBoundsAreTrueHoweverAProofIsCutShort(t *testing.T) {
	proven := 0
	oracle.Trials(t, 200, func(random *rand.Rand) {
		w, groups := randomWave(random)
		ctx, trips := oracle.Thresholds(t.Context(), random), tripCosts(w)
		work := func() int64 { return int64(math.Pow(10, 4+4*random.Float64())) }
		want := cheapestPartition(trips)
		var proof Proof
		for range 3 {
			proof.Advance(ctx, w, groups, Options{Work: work(), SearchWork: work(), Better: func(g [][]int32) { groups = g }})
			if costOfGroups(t, trips, groups); proof.Bound > want {
				t.Fatalf("%+v is above %d", proof, want)
			}
		}
		if proof.Bound == want {
			proven++
		}
	})
	if proven == 0 {
		t.Error("no bound was tight")
	}
}

// crowded hides a wave's orders among many that each fill a cart, so that sets of orders and spots take several
// words. It returns what the others add to the cost.
func crowded(random *rand.Rand, w *Wave) (large *Wave, alone [][]int32, added cost.Cost) {
	const full = 100
	large = &Wave{Floor: w.Floor, Orders: Orders{Capacity: append(slices.Clone(w.Capacity), full)}}
	trips := tripCosts(w)
	for i, order := range random.Perm(65 + random.IntN(MostProven-64)) {
		like := order % len(w.Needs)
		load := append(slices.Clone(w.Loads[like]), 1)
		if order != like {
			load[len(load)-1], added = full, added+trips[1<<like]
		}
		var needs []int32
		for _, spot := range w.Needs[like] {
			needs, large.Spots = append(needs, int32(len(large.Spots))), append(large.Spots, w.Spots[spot])
		}
		large.Needs, large.Loads = append(large.Needs, needs), append(large.Loads, load)
		alone = append(alone, []int32{int32(i)})
	}
	return large, alone, added
}

func TestBoundsAreTrueAmongManyOrders(t *testing.T) {
	proven := 0
	oracle.Trials(t, 15, func(random *rand.Rand) {
		small, _ := randomWave(random)
		w, groups, want := crowded(random, small)
		want += cheapestPartition(tripCosts(small))
		var proof Proof
		proof.Advance(t.Context(), w, groups, Options{Work: 1e8, SearchWork: 1e7, Better: func([][]int32) {}})
		if proof.Bound > want {
			t.Fatalf("%+v is above %d", proof, want)
		} else if proof.Bound == want {
			proven++
		}
	})
	if proven == 0 {
		t.Error("no bound was tight")
	}
}

func TestNoGaugeOrLayerIsAboveTheTruth(t *testing.T) {
	oracle.Trials(t, 100, func(random *rand.Rand) {
		w, _ := randomWave(random)
		trips, gauges := tripCosts(w), []*gauge{sampleGauge(w, oracle.Pick[int64](random, 0, 100, 1e4))}
		if f := w.fitLadder(w.Spots); f != nil {
			gauges = append(gauges, f.gauge(&w.Orders))
		}
		for set := 1; set < len(trips); set++ {
			for i, g := range gauges {
				if least, _ := g.of((&orderSet{uint64(set)}).list()); least > trips[set] {
					t.Fatalf("gauge %d says %d of a trip of %d", i, least, trips[set])
				}
			}
		}
		var parcels []Parcel
		for order, load := range w.Loads {
			parcels = append(parcels, Parcel{load, trips[1<<order]})
		}
		var bound cost.Cost
		for _, least := range Layers(parcels, w.Capacity) {
			bound += least
		}
		if want := cheapestPartition(trips); bound > want || bound < parcels[0].Least {
			t.Fatalf("layers give %d, and the best is %d", bound, want)
		}
	})
}

func TestASearchOnTheLadderKeepsTheLimits(t *testing.T) {
	oracle.Trials(t, 20, func(random *rand.Rand) {
		w, groups := randomWave(random)
		p := &Problem{Orders: w.Orders, Costs: NewCosts(w.Costs, []int32{0, 1, 2, 3, 4, 5, 6, 7, 8})}
		p.PriceOnLadder(w.Ladder, w.Points)
		var trips []Trip
		for _, orders := range groups {
			trips = append(trips, Trip{Orders: orders})
		}
		s := newSearch(p, trips, new(anneal.Random(random.Uint64())))
		for range 100 {
			s.step(random.Int64N(1 << 14))
			var total int64
			groups = groups[:0]
			for _, r := range s.routes {
				least, _ := p.gauge.of(r.orders)
				groups, total = append(groups, r.orders), total+int64(least)
			}
			if total != s.cost || slices.ContainsFunc(groups, func(g []int32) bool { return !fits(&w.Orders, g) }) {
				t.Fatalf("%v costs %d, not %d, or is overfull", groups, total, s.cost)
			}
		}
	})
}
