package floorplan

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/gridtour/gridtour/grid"
)

// Racks is a warehouse of parallel aisles along y, with a rack on both sides of each. Lengths are metres.
type Racks struct {
	// Bays counts those on one side of an aisle. CrossAisles counts those between the front and the back.
	Aisles, Bays, CrossAisles       int
	AisleWidth, BayWidth, RackDepth float64
}

// Draw names a bin for each bay, such as A03-L12: the twelfth on the left of the third aisle, seen from the front.
// Its error is as that of [Draw].
func (r Racks) Draw(o Options) (*Plan, error) {
	if err := cmp.Or(r.check(), o.check([]Bin{{}})); err != nil {
		return nil, err
	}
	// A bin stands in the cell at the face of its rack, so that the aisles have their true width.
	if o.CellSize == 0 {
		o.CellSize = roundDown(min(r.RackDepth, r.BayWidth, r.AisleWidth/2))
	}
	inset := min(r.RackDepth, o.CellSize) / 2
	digits := func(count int) int { return max(2, len(strconv.Itoa(count))) }
	var bins []Bin
	for aisle := range r.Aisles {
		left := r.RackDepth + float64(aisle)*(r.AisleWidth+2*r.RackDepth)
		for side, x := range [...]float64{left - inset, left + r.AisleWidth + inset} {
			for bay := range r.Bays {
				crossed := bay * (r.CrossAisles + 1) / r.Bays
				bins = append(bins, Bin{
					Name:  fmt.Sprintf("A%0*d-%c%0*d", digits(r.Aisles), aisle+1, "LR"[side], digits(r.Bays), bay+1),
					At:    tidyPoint(grid.Point{X: x, Y: float64(1+crossed)*r.AisleWidth + (float64(bay)+0.5)*r.BayWidth}),
					Sides: []grid.Point{{X: float64(1 - 2*side)}},
				})
			}
		}
	}
	o.Along, o.MinCrossAisle = "y", r.BayWidth+r.AisleWidth/2
	return draw(bins, o, func(*floor, Options) []string {
		return []string{
			fmt.Sprintf("Aisles and cross aisles are %s m wide (--aisle-width), racks %s m deep (--rack-depth), "+
				"and bays %s m wide (--bay-width).", number(r.AisleWidth), number(r.RackDepth), number(r.BayWidth)),
			fmt.Sprintf("There is a cross aisle at each end, and %d between (--cross-aisles).", r.CrossAisles),
			fmt.Sprintf("The %d bins are named %s to %s, by aisle, side and bay.",
				len(bins), bins[0].Name, bins[len(bins)-1].Name),
		}
	})
}

func (r Racks) check() error {
	const mostBins = 1 << 20
	for _, length := range []struct {
		field string
		value float64
	}{{"aisle_width", r.AisleWidth}, {"bay_width", r.BayWidth}, {"rack_depth", r.RackDepth}} {
		if !(length.value >= 0.1 && length.value <= 100) {
			return refuse(length.field, "%v is not from 0.1 to 100 m", length.value)
		}
	}
	switch {
	case r.Aisles < 1:
		return refuse("aisles", "give a count of 1 or more")
	case r.Bays < 1:
		return refuse("bays", "give a count of 1 or more")
	case r.Aisles > mostBins/2/r.Bays:
		return refuse("aisles", "%d aisles of %d bays are too many: the limit is %d bins", r.Aisles, r.Bays, mostBins)
	case r.CrossAisles < 0 || r.CrossAisles >= r.Bays:
		return refuse("cross_aisles", "%d is not from 0 to %d, one fewer than the bays", r.CrossAisles, r.Bays-1)
	}
	return nil
}
