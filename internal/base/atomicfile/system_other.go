//go:build !unix

package atomicfile

import (
	"errors"
	"os"
)

// checkAccess leaves it to the file's mode, and to the write itself.
func checkAccess(string) error { return nil }

func checkDescriptor(int) error { return errors.ErrUnsupported }

func copyDescriptor(int, string) (*os.File, error) { return nil, errors.ErrUnsupported }
