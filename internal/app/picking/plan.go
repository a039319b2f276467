package picking

import (
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// Plan is the trips, and the lines that are in none.
type Plan struct {
	// Trips go wave by wave, and otherwise by their first order in the file.
	Trips   []Trip
	Splits  []Split
	Skipped []Skip
	Snapped []gridtour.Snap
	// Status is Optimal if no grouping has shorter trips, and else Feasible. No grouping is below LowerBound.
	Status           gridtour.Status
	Cost, LowerBound float64
	// The comparisons all fill the carts in file order. They walk the bins as first listed, by name, in the sequences
	// of two rules of thumb, which are 0 on a floor with no aisles, and by the best routes found.
	ListedCost, ByNameCost, SShapeCost, LargestGapCost, RoutedCost float64
	// GroupingStopped says that the time limit, or the context, ended the grouping before its work was done.
	GroupingStopped bool
	// Finish is when the last trip ends, if the plan is [Plan.Scheduled].
	Finish float64
	// Late is nil without due times, and otherwise has the latest order first.
	Late []Late

	run   *run
	shift *shift
}

// Trip is one cart's way from the start to the end.
type Trip struct {
	Wave string
	// Orders are in file order. Each has a tote, numbered from 1 in this sequence.
	Orders []string
	// Picks are in walking order, one for each bin.
	Picks []Pick
	// Loads has the sum under each of [Settings.Limits].
	Loads []float64
	// Status is Optimal if no route through these bins is shorter, and else Feasible.
	Status           gridtour.Status
	Cost, LowerBound float64
	// Turn is nil unless the plan is [Plan.Scheduled].
	Turn *Turn
}

// Turn says who takes a trip, and when. Times are seconds from the midnight before the shift: see [Plan.Clock].
type Turn struct {
	// Picker counts from 1.
	Picker int     `json:"picker"`
	Begins float64 `json:"begins"`
	Ends   float64 `json:"ends"`
}

// Pick is a bin, the cell from which it is picked, and what is taken from it.
type Pick struct {
	Bin  string
	Cell grid.Cell
	// Lines are in file order.
	Lines []Line
}

// Line is one of the orders file's, as a trip picks it.
type Line struct {
	// Number is that in the file, from 1.
	Number int
	Order  string
	Tote   int
	// Item and Quantity are as the file has them, and empty if it has no such column.
	Item, Quantity string
	// Divided marks a line too large for a cart. Quantity is then this trip's share.
	Divided bool
	// index is that among the orders' lines.
	index int
}

// Split is an order too large for a cart.
type Split struct {
	Order string `json:"order"`
	// Trips count from 1.
	Trips []int `json:"trips"`
}

// Late is an order whose last trip ends after it is due. Times are as in a [Turn].
type Late struct {
	Order string  `json:"order"`
	Trip  int     `json:"trip"`
	Due   float64 `json:"due"`
	Ready float64 `json:"ready"`
}

// Skip is a line whose bin is unknown or cannot be reached.
type Skip struct {
	Reason string
	line   int
}

// Saving splits what the plan saves over ListedCost into what better routes alone save, and what the grouping adds.
func (p *Plan) Saving() (routing, grouping float64) {
	return tidy(p.ListedCost - p.RoutedCost), tidy(p.RoutedCost - p.Cost)
}

// Scheduled reports whether trips have pickers and times.
func (p *Plan) Scheduled() bool { return p.shift != nil }

// Clock writes a time of a scheduled plan for people, with its date if that is not the shift's.
func (p *Plan) Clock(seconds float64) string { return p.shift.format(seconds) }

// ChoosesBins reports whether a line's bin may be another than the one that it names.
func (p *Plan) ChoosesBins() bool { return p.run.Orders.itemHeading != "" }

// DividesLines reports whether any line is [Line.Divided].
func (p *Plan) DividesLines() bool {
	return slices.ContainsFunc(p.run.orders, func(o order) bool {
		return o.partial && slices.ContainsFunc(o.items, func(it item) bool { return it.units > 0 })
	})
}
