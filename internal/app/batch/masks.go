package batch

import (
	"sync"

	"github.com/gridtour/gridtour/internal/base/lru"
	"github.com/gridtour/gridtour/internal/format/problemspec"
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
			return problemspec.Files(problemspec.ReadRegular).LoadMap(path, b.Defaults.MapOptions())
		})
	})()
	if err != nil {
		return problemspec.Mask{}, &problemspec.FileError{Field: field, Err: err}
	}
	return problemspec.Mask{Name: path, Map: m}, nil
}
