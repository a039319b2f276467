package carts

import (
	"cmp"
	"slices"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// Parcel is a load that fits a cart, and a cost that no trip with any of it is below.
type Parcel struct {
	Load  Load
	Least cost.Cost
}

// Layers bounds the trips of any plan, even one that divides parcels: the k-th dearest costs at least the k-th value.
// Parcels that need some cost fill some number of carts, so at least that many trips cost so much (after Haimovich
// and Rinnooy Kan 1985). It sorts the parcels.
func Layers(parcels []Parcel, capacity Load) (trips []cost.Cost) {
	slices.SortFunc(parcels, func(a, b Parcel) int { return cmp.Compare(b.Least, a.Least) })
	room := make(Load, len(capacity))
	for _, p := range parcels {
		if trips == nil || !p.Load.Fits(room) {
			trips = append(trips, p.Least)
			room.Add(capacity, 1)
		}
		room.Add(p.Load, -1)
	}
	return trips
}
