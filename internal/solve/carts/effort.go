package carts

import (
	"math"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// tightest is the kind of load that fills most carts.
func (o *Orders) tightest() (kind int) {
	most := 0.0
	for i, capacity := range o.Capacity {
		carts := 0.0
		for _, load := range o.Loads {
			carts += float64(load[i]) / float64(capacity)
		}
		if carts > most {
			kind, most = i, carts
		}
	}
	return kind
}

// countCarts estimates how many sets of orders fit a cart, by counting those that keep each limit alone.
func (o *Orders) countCarts() float64 {
	const steps = 240
	least := math.Inf(1)
	for kind, capacity := range o.Capacity {
		sets, total := [steps + 1]float64{1}, 0.0
		for _, load := range o.Loads {
			size := int(math.Round(float64(load[kind]) / float64(capacity) * steps))
			for used := steps; used >= size; used-- {
				sets[used] += sets[used-size]
			}
		}
		for _, count := range sets {
			total += count
		}
		least = min(least, total)
	}
	return least
}

// Pricings is a rough guess at how many carts a proof has to price.
func (o *Orders) Pricings() float64 {
	return 30 * float64(len(o.Loads)) * math.Pow(o.countCarts(), 0.35)
}

// chooseGauge takes whichever says more of some carts, within a proof's work.
func chooseGauge(w *Wave, groups [][]int32, work int64) (best *gauge) {
	const mostEach = 3e6
	each := min(float64(work)/min(w.Pricings()/2, 2*w.countCarts()), mostEach)
	gauges, most := []*gauge{sampleGauge(w, int64(each))}, cost.Cost(-1)
	if f := w.fitLadder(w.Spots); f != nil {
		gauges = append([]*gauge{f.gauge(&w.Orders)}, gauges...)
	}
	for _, g := range gauges {
		var total cost.Cost
		for _, orders := range groups {
			least, _ := g.of(orders)
			total += least
		}
		if total > most {
			best, most = g, total
		}
	}
	return best
}
