package vrp

import "github.com/gridtour/gridtour/internal/base/cost"

// Host is what a method of proof sees of the run that it is part of. One goroutine calls it.
type Host interface {
	// Spend counts some work, in about nanoseconds that are never timed, and may let the search for plans take a turn.
	// It returns false once the method should end. Call it at least once in each millisecond of work.
	Spend(work int64) bool
	// Best returns the best plan so far, which must not be changed, and its worth. With none the worth is cost.None.
	Best() (Plan, cost.Cost)
	// Routes returns routes of good plans that the search has met since the last call.
	Routes() []Route
	// Offer takes a legal plan.
	Offer(Plan)
	// Raise takes a bound that no legal plan is below.
	Raise(bound cost.Cost)
	// Refute records a proof that there is no legal plan.
	Refute()
}
