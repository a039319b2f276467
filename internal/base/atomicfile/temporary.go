package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// temporaries are the process's unfinished files. Each is made, renamed and removed under the lock.
var temporaries struct {
	sync.Mutex
	paths []string
}

func createTemporary(folder string) (*os.File, error) {
	path := filepath.Join(folder, ".gridtour-"+rand.Text())
	temporaries.Lock()
	defer temporaries.Unlock()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, fmt.Errorf("no file can be made in the folder %s: %w", folder, errors.Unwrap(err))
	}
	temporaries.paths = append(temporaries.paths, path)
	return file, nil
}

func promote(temporary, path string) error {
	temporaries.Lock()
	defer temporaries.Unlock()
	return errors.Unwrap(os.Rename(temporary, path)) // the cause, without the temporary name
}

// discard removes a temporary file, if it has not been promoted.
func discard(temporary string) {
	temporaries.Lock()
	defer temporaries.Unlock()
	_ = os.Remove(temporary)
	temporaries.paths = slices.DeleteFunc(temporaries.paths, func(path string) bool { return path == temporary })
}

// Abandon removes every unfinished file, for a process that is about to end. No file is made or replaced after
// it: those who try wait for ever.
func Abandon() {
	temporaries.Lock()
	for _, path := range temporaries.paths {
		_ = os.Remove(path) // nothing more can be done
	}
}
