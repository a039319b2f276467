package problemspec

import (
	"cmp"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// InputError returns the first fault that is not nil as a [gridtour.InputError], or nil.
func InputError(faults ...*valid.Fault) error {
	if fault := cmp.Or(faults...); fault != nil {
		return (*gridtour.InputError)(fault)
	}
	return nil
}

// Clearance is the fields that say which cells may be used. The masks must be loaded.
func (s *Spec) Clearance() clearance.Settings {
	return clearance.Settings{Radius: s.Radius, KeepOut: s.KeepOut, UnknownFree: s.UnknownFree}
}

// CheckDefaults refuses fields that would fail every problem laid over them. It passes over what such
// a problem may complete: a missing start, and the stops that the rules on order name.
func (s *Spec) CheckDefaults(g *grid.Grid) error {
	given := valid.Problem{
		Grid: g, Rules: s.Rules, Clearance: s.Clearance(), Snap: s.Snap, End: s.End, Return: s.Return,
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
