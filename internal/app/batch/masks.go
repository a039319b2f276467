package batch

import (
	"os"
	"sync"

	"github.com/gridtour/gridtour/internal/base/lru"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/mapfile"
)

const mostMasks = 8

// maskCache keeps, by path, the masks that were named last, and the errors of those that failed.
// Jobs that name one path get one grid, which is how the planner knows that they share indexes.
type maskCache = lru.Cache[string, lazyMask]

type lazyMask func() (*mapfile.Map, error)

func (b *Batch) findMask(field problemspec.Field, name string) (problemspec.Mask, error) {
	path := b.Resolve(name)
	m, err := b.masks.Get(path, func() lazyMask {
		return sync.OnceValues(func() (*mapfile.Map, error) {
			return problemspec.Files(readRegular).LoadMap(path, b.Defaults.MapOptions())
		})
	})()
	if err != nil {
		return problemspec.Mask{}, &problemspec.FileError{Field: field, Err: err}
	}
	return problemspec.Mask{Name: path, Map: m}, nil
}

// readRegular refuses a pipe, which could hold up every later result, or be the one that the jobs come from.
func readRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, textio.Errorf(path, 0, "this is not a regular file")
	}
	return problemspec.ReadFile(path)
}
