package gridtour

import "fmt"

// InputError is a problem or an option that makes no sense, or is past a limit.
type InputError struct {
	// Field is spelt as in a problem file, such as "diagonal_cost" or "stops[2].at".
	Field string
	Cause string
}

func (e *InputError) Error() string { return e.Field + ": " + e.Cause }

func inputError(field, format string, args ...any) error {
	return &InputError{Field: field, Cause: fmt.Sprintf(format, args...)}
}

// FaultError is the first fault that [Check] finds in a result.
type FaultError struct{ Cause string }

func (e *FaultError) Error() string { return e.Cause }

func faultError(format string, args ...any) error {
	return &FaultError{Cause: fmt.Sprintf(format, args...)}
}
