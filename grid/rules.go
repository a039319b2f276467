package grid

// Corners says what a diagonal step needs of the two cells that it passes between.
type Corners string

// The corner rules.
const (
	Strict  Corners = "strict"  // both are free
	Cut     Corners = "cut"     // at least one is free
	Squeeze Corners = "squeeze" // neither need be
)

// Rules say which steps are legal and what they cost. The zero value is four moves that cost 1 each.
type Rules struct {
	// Moves is 4 or 8. Zero means 4.
	Moves int
	// Corners applies to diagonal steps. Empty means [Strict].
	Corners Corners
	// DiagonalCost is a diagonal step's length, from 1 to 2. Zero means the square root of 2.
	DiagonalCost float64
	// Costs prices terrains, from 1 to 1,000,000; the rest cost 1. A step costs its
	// length times the cost of the cell that it enters.
	Costs map[Terrain]int
	// Prices is like Costs, but from 0.01 and to two decimals. It wins where a terrain is in both.
	Prices map[Terrain]float64
}

// Price is what Prices or else Costs says of a terrain, and 1 if neither has it.
func (r Rules) Price(t Terrain) float64 {
	if price, listed := r.Prices[t]; listed {
		return price
	}
	return float64(max(1, r.Costs[t]))
}
