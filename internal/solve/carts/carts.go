// Package carts shares whole orders among trips so that the walking is short. It knows only costs between
// numbered places, which need not be symmetric, and perhaps a ladder that resembles the floor.
//
// [Improve] searches for good trips. [Layers] bounds any plan at once, and a [Proof] does so by set partitioning.
package carts

// Orders is what must be shared out.
type Orders struct {
	// Spots lists, for each spot, the places from which it can be served: at least one.
	Spots [][]int32
	// Needs lists each order's distinct spots: at least one.
	Needs [][]int32
	// Loads are by order, and each fits the Capacity.
	Loads    []Load
	Capacity Load
}

// Load is an amount of each thing that a cart limits, none of them negative.
type Load []int64

// Add adds another load some number of times, which may be negative.
func (l Load) Add(other Load, times int64) {
	for i, amount := range other {
		l[i] += times * amount
	}
}

// Fits reports whether the load is within some room.
func (l Load) Fits(room Load) bool {
	for i, amount := range l {
		if amount > room[i] {
			return false
		}
	}
	return true
}

// Trip leads from place 0 through its stops to place 0, which thus stands for both the start and the end.
// It has one stop for each spot of its orders.
type Trip struct {
	Orders []int32
	Stops  []Stop
}

// Stop is a spot and the place from which it is served.
type Stop struct{ Spot, Place int32 }
