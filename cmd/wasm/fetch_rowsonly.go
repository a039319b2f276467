//go:build js && rowsonly

package main

import (
	"context"
	"errors"
)

func newFetch() method {
	return func(context.Context, call) ([]byte, error) {
		return nil, errors.New("this module has no server; build it without the tag rowsonly")
	}
}
