package site

import (
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

func TestACacheOfOneKeepsOnlyTheSiteLastAskedFor(t *testing.T) {
	c, wide := &Cache{Capacity: 1}, clearance.Settings{Radius: 1}
	rules := grid.Rules{Costs: map[grid.Terrain]int{'~': 2}}
	first := c.Site(rules, wide)
	if first.with(clearance.Settings{}) == first || c.Site(rules, wide) != first {
		t.Error("looking for a reason displaces the site in use")
	}
	rules.Costs['~'] = 3
	if c.Site(rules, wide) == first {
		t.Error("other prices share a site")
	}
	if c.Site(first.Rules, wide) == first {
		t.Error("two sites are kept")
	}
}
