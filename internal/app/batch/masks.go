package batch

import (
	"os"
	"slices"
	"sync"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

const mostMasks = 8

// maskCache keeps the keep-out masks that were named last, and the errors of those that failed.
// Jobs that name one path get one grid, which is how the planner knows that they share a site.
type maskCache struct {
	read  func(path string) (*grid.Grid, error)
	mutex sync.Mutex
	masks []mask // the most recently used first
}

type mask struct {
	path string
	load func() (*grid.Grid, error)
}

func (c *maskCache) load(path string) (*grid.Grid, error) { return c.find(path).load() }

func (c *maskCache) find(path string) mask {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	i := slices.IndexFunc(c.masks, func(m mask) bool { return m.path == path })
	if i < 0 {
		i = min(len(c.masks), mostMasks-1)
		c.masks = append(c.masks[:i], mask{path, sync.OnceValues(func() (*grid.Grid, error) { return c.read(path) })})
	}
	m := c.masks[i]
	copy(c.masks[1:], c.masks[:i])
	c.masks[0] = m
	return m
}

func (b *Batch) readMask(path string) (*grid.Grid, error) {
	m, err := problemspec.Files(readRegular).LoadMap(path, b.Defaults.MapOptions())
	if err != nil {
		return nil, err
	}
	for _, warning := range problemspec.MaskWarnings(path, m, b.Floor.Grid) {
		b.warnings.add(warning)
	}
	return m.Grid, nil
}

// readRegular refuses a pipe, which could hold up every later result, or be the one that the jobs come from.
func readRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, textio.Errorf(path, 0, "this is not a regular file")
	}
	return textio.ReadFile(path, textio.MapBytes)
}
