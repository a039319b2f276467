package space

import (
	"context"

	"github.com/gridtour/gridtour/internal/base/cost"
)

// Join makes a walk of legs, each of which lacks its first place, and meters it. A leg with no path costs cost.None.
func Join[Place comparable](ctx context.Context, start Place, legs [][]Place, costs []cost.Cost) (Walk[Place], error) {
	w := Walk[Place]{Path: []Place{start}, Arrivals: []int{0}}
	for i, leg := range legs {
		if costs[i] == cost.None {
			return Walk[Place]{}, &NoLegError{Index: i + 1}
		} else if len(w.Path)+len(leg)-1 > MostSteps {
			return Walk[Place]{}, ErrTooLong
		}
		w.Path, w.Cost = append(w.Path, leg...), w.Cost+costs[i]
		w.Arrivals = append(w.Arrivals, len(w.Path)-1)
	}
	return w, Meter(ctx, len(w.Path)-1)
}
