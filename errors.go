package gridtour

import (
	"fmt"

	"github.com/gridtour/gridtour/internal/space/valid"
)

// InputError is a problem or an option that makes no sense, or is past a limit.
// It has two strings: Field, spelt as in a problem file, such as "diagonal_cost" or "stops[2].at", and Cause.
type InputError valid.Fault

func (e *InputError) Error() string { return e.Field + ": " + e.Cause }

func inputError(field, format string, args ...any) error {
	return asError(valid.Faultf(field, format, args...))
}

// itemError is about one item of a list, such as a stop.
func itemError(list string, index int, format string, args ...any) error {
	return asError(valid.Faultf("", format, args...).InItem(list, index))
}

func asError(fault *valid.Fault) error {
	if fault == nil {
		return nil
	}
	return (*InputError)(fault)
}

// FaultError is the first fault that [Check] finds in a result.
type FaultError struct{ Cause string }

func (e *FaultError) Error() string { return e.Cause }

func faultError(format string, args ...any) error {
	return &FaultError{Cause: fmt.Sprintf(format, args...)}
}
