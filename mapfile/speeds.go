//go:build !rowsonly

package mapfile

import (
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/raster"
)

// speedPainter keeps a picture's values from 1 to 99, which a map takes as plain floor and a speed mask does not.
type speedPainter struct {
	thresholds
	// raster is nil until there is such a value. Its other cells are walls, which slow nothing.
	raster *raster.Raster
}

// watching returns a picture that paints each row as it is read.
func (s *speedPainter) watching(p picture) picture {
	if s.mode != scale && s.mode != raw {
		return p
	}
	var terrains [shades]grid.Terrain
	for grey := range shade(shades) {
		terrains[grey] = grid.Slowed(s.value(grey))
	}
	var kinds [shades]raster.Kind
	read := p.readRow
	p.readRow = func(y int, row []shade) error {
		if err := read(y, row); err != nil {
			return err
		}
		for x, grey := range row {
			grey %= shades
			if terrains[grey] == grid.Floor {
				continue
			}
			if s.raster == nil {
				s.raster = raster.New(p.width, p.height)
			}
			if kinds[grey] == 0 {
				kinds[grey], _ = s.raster.KindOf(rune(terrains[grey])) // 99 kinds always fit
			}
			spot := s.raster.Open().Spot(x, y)
			s.raster.Open().Set(spot)
			s.raster.Kinds()[spot] = kinds[grey]
		}
		return nil
	}
	return p
}
