package space

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// Sweep is a floor that one path must cover. It is safe for concurrent use.
// The path is made of strokes: legal paths of at least one place, each of which may be taken in either direction.
// What a method returns after its context has ended is legal, but may not cover enough.
type Sweep[Place comparable] interface {
	// Patterns is how many ways of laying strokes are worth trying.
	Patterns() int
	// Lay returns strokes that cover nearly enough.
	Lay(ctx context.Context, pattern int) [][]Place
	// Cut takes a path apart into strokes, in order, that cover as much.
	Cut(ctx context.Context, path []Place, seed uint64) [][]Place
	// Complete appends strokes until they cover enough.
	Complete(ctx context.Context, strokes [][]Place) [][]Place
	// Joints returns rough, symmetric costs among the path's end (0), its start (1), and then the first and the last
	// place of each stroke.
	Joints(ctx context.Context, strokes [][]Place) (cost.Table, error)
	// Open is true if the path may end anywhere.
	Open() bool
	// Join returns the whole path that enters the strokes at some of their joints in turn.
	Join(ctx context.Context, strokes [][]Place, entries []int32) ([]Place, error)
	// Shape makes a path cheaper, with about some work for each turn. If keep is set, a path that covers enough
	// still does. Otherwise it may fall a little short.
	Shape(ctx context.Context, path []Place, workEach int64, keep bool, seed uint64) []Place
	// Cost is that of a whole path, or None if it is not legal or does not cover enough.
	Cost(path []Place) cost.Cost
	// Bound is at most the cost of any path that covers enough.
	Bound(ctx context.Context) cost.Cost
}
