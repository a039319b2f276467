// Package space is the seam between the ground and the planning on it. A kind of ground is a package
// below this one that implements [Ground] over places of its own type, which planning cannot look into.
//
// A ground may also implement [OnDemand], [Pocketed], [Layered] and [Regional]. They change no optimum, and
// let planning reach sizes that a matrix cannot. Work is in about nanoseconds, counted and never timed.
package space

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// Ground gives costs among places and the paths that have them. It is safe for concurrent use.
// No detour through a place is cheaper than the direct way.
type Ground[Place comparable] interface {
	Traits() Traits
	// Matrix returns the cheapest costs among some places, from row to column.
	Matrix(ctx context.Context, places []Place, threads int) (*cost.Matrix, error)
	// Walk joins places in turn by cheapest paths. It may fail with a [NoLegError] or [ErrTooLong].
	Walk(ctx context.Context, places []Place, threads int) (Walk[Place], error)
	// WalkWork estimates one thread's work for a walk. Its length is 0 if that is not known.
	WalkWork(legs int, length cost.Cost) int64
	// Sketch is roughly where a place lies, with neither number below 0. It steers, and proves nothing.
	Sketch(Place) (x, y int)
}

// Traits are what a ground promises of its costs.
type Traits struct {
	// Symmetric is true if every path costs the same in both directions.
	Symmetric bool
	// Stride, at least 1, divides the difference in cost of any two walks with the same ends.
	Stride cost.Cost
}

// Walk is a path through given places in order.
type Walk[Place comparable] struct {
	Path []Place
	// Arrivals is the index in Path of each given place.
	Arrivals []int
	// Cost is the sum of the legs' least costs, as the searches found them.
	Cost cost.Cost
	// Rough is set where a ground prefers some cheapest paths to others, but had no time to find them.
	Rough bool
}

// NoLegError reports that there is no path to the place at Index from the one before it.
type NoLegError struct{ Index int }

func (e *NoLegError) Error() string { return fmt.Sprintf("no path for leg %d", e.Index) }

// MostSteps bounds a walk, which then takes 512 MiB on a grid.
const MostSteps = 1 << 25

// ErrTooLong is a walk of more than [MostSteps].
var ErrTooLong = errors.New("the walk is too long")

// OnDemand is a ground that can do without a matrix.
type OnDemand[Place comparable] interface {
	// Lazy returns the costs among distinct places that all reach each other, in memory linear in
	// their count. It finds most of them only when they are asked for.
	Lazy(ctx context.Context, places []Place, threads int) (cost.Table, error)
	// TableWork estimates one thread's work for Matrix and for Lazy.
	TableWork(ctx context.Context, places int) (matrix, lazy int64)
}

// Pocketed is a ground that can tell, where it is symmetric, which places a single point shuts off.
type Pocketed[Place comparable] interface {
	// Pockets finds the groups of two or more distinct places that a single point shuts off from the first.
	// It lists the places' indexes so that each group is a range of them, and gives inner ranges before
	// outer ones. No group holds the index end. It finds no groups if ctx ends.
	Pockets(ctx context.Context, places []Place, end int) (order []int32, groups [][2]int32)
	PocketsWork() int64
}

// Locked is a ground on which some ways need keys. As a [Ground] it has every door open.
type Locked[Place comparable] interface {
	// Keyed returns the costs among some places.
	Keyed(ctx context.Context, places []Place, threads int) (cost.Keyed, error)
	// WalkHolding is [Ground.Walk] with the keys that are held on each leg.
	WalkHolding(ctx context.Context, places []Place, held []cost.Keys, threads int) (Walk[Place], error)
}

// Layered is a ground that needs no matrix to choose the places for a given order.
type Layered[Place comparable] interface {
	// Choose picks one place from each region so that the walk through them in turn is cheapest, and
	// returns its cost. It may fail with a [NoLegError].
	Choose(ctx context.Context, regions [][]Place) ([]Place, cost.Cost, error)
}

// Regional is a ground that can search from many places at once, for stops that cover whole regions.
type Regional[Place comparable] interface {
	Layered[Place]
	// Entrances returns the places of a region at which a path from outside can first meet it.
	Entrances(region []Place) []Place
	// Detours is at least the sum, over the regions, of going from any of a region's places to its
	// centre and back. It returns false if that is not known within the work allowed, or ctx ends.
	Detours(ctx context.Context, regions [][]Place, centres []Place, work int64) (cost.Cost, bool)
	// RegionTable returns an empty table.
	RegionTable() RegionTable[Place]
}

// RegionTable keeps the least cost from any place of each region to any place of each other.
type RegionTable[Place comparable] interface {
	// Update returns the costs among regions, of which those at the changed indexes are new or differ.
	Update(ctx context.Context, regions [][]Place, changed []int32, threads int) (*cost.Matrix, error)
}
