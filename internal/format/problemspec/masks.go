package problemspec

import (
	"cmp"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/mapfile"
)

// MaskKind is a field whose value names a second map.
type MaskKind struct {
	Field Field
	// Usage is the help for the field's flag.
	Usage string
	// set returns a problem with the mask, which may be nil.
	set func(gridtour.Problem, *mapfile.Map) gridtour.Problem
	// review tells of a mask that seems not to be meant for a map.
	review func(name string, mask *mapfile.Map, floor *grid.Grid) (warnings []string)
}

// MaskKinds is all that the readers, the flags, batch and the server know of each mask.
var MaskKinds = [...]MaskKind{{
	Field: KeepOut, Usage: "keep out of the zones in a ROS mask's YAML `FILE`", review: reviewKeepOut,
	set: func(p gridtour.Problem, mask *mapfile.Map) gridtour.Problem {
		p.KeepOut = nil
		if mask != nil {
			p.KeepOut = mask.Grid
		}
		return p
	},
}, {
	Field: SpeedMask, Usage: "price cells by the speed limits in a ROS mask's YAML `FILE`", review: reviewSpeedMask,
	set: func(p gridtour.Problem, mask *mapfile.Map) gridtour.Problem {
		p.SpeedMask = speedsOf(mask)
		return p
	},
}}

// speedsOf returns a grid even for a mask that slows nothing, so that its units are still checked.
func speedsOf(mask *mapfile.Map) *grid.Grid {
	if mask == nil {
		return nil
	}
	return cmp.Or(mask.SpeedMask, mask.Grid)
}

// Mask is the value of such a field. An empty name means no mask.
type Mask struct {
	Name string
	// Map is nil until it is loaded.
	Map *mapfile.Map
}

// LoadMasks calls load for each mask that is named and not yet loaded, and puts what it returns in the spec.
func (s *Spec) LoadMasks(load func(field Field, name string) (Mask, error)) error {
	for i, named := range s.Masks {
		if named.Name == "" || named.Map != nil {
			continue
		}
		mask, err := load(MaskKinds[i].Field, named.Name)
		if err != nil {
			return err
		}
		s.setMask(i, mask)
	}
	return nil
}

func (s *Spec) setMask(kind int, mask Mask) {
	s.Masks[kind] = mask
	s.Problem = MaskKinds[kind].set(s.Problem, mask.Map)
}

// Warnings returns a loaded mask's own warnings, and those about its use on a floor. It may visit every cell.
func (k *MaskKind) Warnings(mask Mask, floor *grid.Grid) (warnings []string) {
	if mask.Map == nil {
		return nil
	}
	for _, warning := range mask.Map.Warnings {
		warnings = append(warnings, k.Field.Name()+": "+warning)
	}
	return append(warnings, k.review(mask.Name, mask.Map, floor)...)
}
