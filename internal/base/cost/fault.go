package cost

import "fmt"

// ContradictionError is a claim of the planner's that its own evidence refutes, such as a bound above
// a known route. It is always a bug, and is reported so that no false proof gets out.
type ContradictionError struct{ Claim string }

func (e *ContradictionError) Error() string {
	return "internal error, please report it with the input: " + e.Claim
}

// Contradiction formats a [ContradictionError].
func Contradiction(format string, args ...any) error {
	return &ContradictionError{fmt.Sprintf(format, args...)}
}

// CheckBound returns a [ContradictionError] unless a lower bound lies from 0 to a route's cost.
func CheckBound(bound, length Cost) error {
	if bound < 0 || bound > length || length == None {
		return Contradiction("the lower bound %d does not fit a route that costs %d", bound, length)
	}
	return nil
}
