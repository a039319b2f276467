// Package evidence holds the grounds for a bound on one traveller's routes, and writes them as
// docs/certificates.md lays down. Nothing here is trusted: package verify/certificate checks it all again.
package evidence

import (
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// MostStops is the most for which there is evidence, unless the rules leave them one order.
const MostStops = 2000

// Proof shows that no route between one start and one end costs less than Bound. It is never changed.
// With no Order, Cycle or Insertions, the checker repeats the dynamic program over sets of stops.
type Proof[Place comparable] struct {
	Bound cost.Cost
	// Order says that the rules allow one order, which the checker follows itself.
	Order bool
	// Stops are those that the proof needs.
	Stops      []Stop[Place]
	Cycle      *Cycle
	Insertions Insertions
}

// Insertions is a tree of orders of some stops, in preorder. A node is the index in [Proof.Stops] of the stop that it
// inserts, a count, and that many gaps, each of which has the next subtree unless it is NoSubtree.
type Insertions []int16

// NoSubtree stands for a gap that needs none.
const NoSubtree = -1

// Stop is one of the problem's, with its places in groups within which moving is free.
type Stop[Place comparable] struct {
	Index  int32
	Groups [][]Place
}

// Better returns the proof of the higher bound, or the first on a tie. Either may be nil.
func Better[Place comparable](a, b *Proof[Place]) *Proof[Place] {
	if a == nil || b != nil && b.Bound > a.Bound {
		return b
	}
	return a
}

// Lift turns a proof, which may be nil, into one for the problem that its own is a relaxation of.
// It asks what each stop's index is there, and which places each of its places stands for.
func Lift[From, To comparable](p *Proof[From], index func(int32) int32, places func(From) []To) *Proof[To] {
	if p == nil {
		return nil
	}
	lifted := &Proof[To]{Bound: p.Bound, Order: p.Order, Cycle: p.Cycle, Insertions: p.Insertions}
	for _, stop := range p.Stops {
		groups := make([][]To, len(stop.Groups))
		for i, group := range stop.Groups {
			for _, place := range group {
				groups[i] = append(groups[i], places(place)...)
			}
		}
		lifted.Stops = append(lifted.Stops, Stop[To]{index(stop.Index), groups})
	}
	return lifted
}

// Same is for [Lift], where stops keep their indexes.
func Same(index int32) int32 { return index }

// Alone is for [Lift], where places stay as they are.
func Alone[Place comparable](place Place) []Place { return []Place{place} }

// Form is how a route is made a cycle.
type Form string

// The forms.
const (
	Loop     Form = "loop"
	Path     Form = "path"
	Directed Form = "directed"
)

// Cycle is a branch-and-cut tree.
type Cycle struct {
	Form Form
	// Potentials, if not nil, is by node. Costs are then doubled, and shifted by them.
	Potentials []cost.Cost
	// Fix, if not nil, rules edges in and out for the whole tree.
	Fix  *Duals
	Root *Node
}

// Duals are multipliers, in units of 2^-Shift, that give a bound.
type Duals struct {
	Bound  cost.Cost
	Shift  uint
	ByNode []int64
	ByCut  []Weighted
}

// Weighted is a cut and its multiplier.
type Weighted struct {
	Cut        *cuts.Cut
	Multiplier int64
}

// Node is a part of the cycles. It is split, or it has duals, or else its splits contradict each other.
type Node struct {
	// Sides are the cycles without Edge and with it or, if there is a Set, those that leave it twice and more often.
	Sides *[2]Node
	Edge  [2]int32
	Set   *cuts.Cut
	Duals *Duals
}
