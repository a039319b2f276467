package site

import (
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

func TestACacheOfOneKeepsOnlyTheSiteLastAskedFor(t *testing.T) {
	c := NewCache(nil, 1)
	wide := Ground{Rules: grid.Rules{Costs: map[grid.Terrain]int{'~': 2}}, Clearance: clearance.Settings{Radius: 1}}
	first := c.Site(wide)
	if first.with(Ground{}) == first || c.Site(wide) != first {
		t.Error("looking for a reason displaces the site in use")
	}
	wide.Rules.Costs['~'] = 3
	if c.Site(wide) == first {
		t.Error("other prices share a site")
	}
	if c.Site(first.Ground) == first {
		t.Error("two sites are kept")
	}
}
