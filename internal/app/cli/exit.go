package cli

import (
	"errors"
	"fmt"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

const (
	exitFailure  = 1
	exitBadInput = 2
	exitNoRoute  = 3
	exitTimeout  = 4
)

// exitError is a message with its exit code.
type exitError struct {
	code    int
	message string
}

func (e *exitError) Error() string { return e.message }

func exitWith(code int, format string, args ...any) error {
	return &exitError{code, fmt.Sprintf(format, args...)}
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.code
	}
	_, inFile := errors.AsType[*textio.Error](err)
	if _, inProblem := errors.AsType[*gridtour.InputError](err); inFile || inProblem {
		return exitBadInput
	}
	return exitFailure
}

// noRoute returns the exit for a result without a route, and nil for one with.
func noRoute(result gridtour.Result) error {
	switch result.Status {
	case gridtour.Infeasible:
		return exitWith(exitNoRoute, "no route: %s", result.Reason)
	case gridtour.Timeout:
		return exitWith(exitTimeout, "%s", result.Reason)
	default:
		return nil
	}
}
