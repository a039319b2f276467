package routefile

import (
	"fmt"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// SnapNotes has a sentence for each position that was moved. The problem may be empty.
func SnapNotes(p *gridtour.Problem, snaps []gridtour.Snap) (notes []string) {
	nearest := map[string]bool{}
	for i := 0; len(snaps) > 0 && i < len(p.Stops); i++ {
		if p.Stops[i].Nearest {
			nearest[valid.StopName(p.Stops[i].Name, i)] = true
		}
	}
	for _, s := range snaps {
		what, why := "the "+s.What, "is blocked"
		if s.What == "stop" || s.What == "depot" {
			what = fmt.Sprintf("%s %q", s.What, s.Name)
		} else if s.Name != "" {
			what += fmt.Sprintf(" of vehicle %q", s.Name)
		}
		if s.What == "stop" && nearest[s.Name] {
			why = "is out of reach"
		}
		notes = append(notes,
			fmt.Sprintf("%s %s at %s, and moved to %s", what, why, site.Spell(p.Grid, s.From), site.Spell(p.Grid, s.To)))
	}
	return notes
}
