package plan

import "github.com/gridtour/gridtour/internal/base/cost"

// incumbent is the best route and the best bound that any method has found for one task.
// Its cost only falls and its bound only rises, so a false bound stays to be seen. Calls must not overlap.
type incumbent[Place comparable] struct {
	// length is cost.None, and build nil, until there is a route.
	length, bound cost.Cost
	build         func() draft[Place]
	changed       func(length, bound cost.Cost, build func() draft[Place])
}

// newIncumbent tells changed of each improvement, once there is a route.
func newIncumbent[Place comparable](
	changed func(length, bound cost.Cost, build func() draft[Place]),
) *incumbent[Place] {
	return &incumbent[Place]{length: cost.None, changed: changed}
}

// offer takes a route, which is built only if someone wants it, and a bound that is true for all routes.
func (in *incumbent[Place]) offer(length, bound cost.Cost, build func() draft[Place]) {
	if length >= in.length && bound <= in.bound {
		return
	}
	if length < in.length {
		in.length, in.build = length, build
	}
	in.bound = max(in.bound, bound)
	if in.build != nil && in.bound <= in.length {
		in.changed(in.length, in.bound, in.build)
	}
}

// raise takes a bound that is true for all routes.
func (in *incumbent[Place]) raise(bound cost.Cost) { in.offer(cost.None, bound, nil) }

// closes reports whether there is a route, and a bound is within a gap of it.
func (in *incumbent[Place]) closes(bound cost.Cost, gap float64) bool {
	return in.build != nil && float64(in.length-bound) <= gap*float64(in.length)
}

func (in *incumbent[Place]) gap() float64 {
	return float64(in.length-in.bound) / float64(max(in.length, 1))
}
