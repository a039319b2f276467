package problemspec

import (
	"cmp"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/price"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// InputError returns the first fault that is not nil as a [gridtour.InputError], or nil.
func InputError(faults ...*valid.Fault) error {
	if fault := cmp.Or(faults...); fault != nil {
		return (*gridtour.InputError)(fault)
	}
	return nil
}

// Ground is the fields of a problem that say where one may go, and at what cost.
func Ground(p *gridtour.Problem) site.Ground {
	return site.Ground{
		Rules: p.Rules, Blocked: p.Blocked,
		Clearance: clearance.Settings{Radius: p.Radius, KeepOut: p.KeepOut, UnknownFree: p.UnknownFree, Size: p.Size},
		Pricing:   price.Settings{SpeedMask: p.SpeedMask, WallCost: p.WallCost, WallDistance: p.WallDistance},
	}
}

// Site is a valid problem's map as those fields leave it.
func Site(p *gridtour.Problem) *site.Site { return site.New(p.Grid, Ground(p)) }

// CheckGround checks those fields on a map. The masks must be loaded.
func (s *Spec) CheckGround(g *grid.Grid) error {
	return InputError(valid.Ground(g, Ground(&s.Problem)))
}

// CheckDefaults refuses fields that would fail every problem laid over them. It passes over what such
// a problem may complete: a missing start, and the stops that the rules on order name.
func (s *Spec) CheckDefaults(g *grid.Grid) error {
	given := valid.Problem{
		Grid: g, Ground: Ground(&s.Problem), Snap: s.Snap, End: s.End, Return: s.Return,
		Stops: len(s.Stops), Stop: func(i int) valid.Stop {
			stop := &s.Stops[i]
			return valid.Stop{Name: stop.Name, At: stop.At, Within: stop.Within, AnyOf: stop.AnyOf}
		},
	}
	if s.Has(Start) {
		given.Start = &s.Start
	}
	_, repeated := given.Names()
	return InputError(given.Fields(), repeated)
}
