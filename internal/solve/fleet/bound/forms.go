package bound

import (
	"slices"

	"github.com/gridtour/gridtour/internal/solve/partition"
)

// arcForm is a form that is a sum over a column's arcs, so that pricing can take it into their costs.
type arcForm interface {
	partition.Form
	credit(to *credits, multiplier partition.Scaled)
}

// credits are what multipliers take off the costs of arcs.
type credits struct {
	nodes int
	// entering and leaving are by station, and between is by pair of nodes.
	entering, leaving, between []partition.Scaled
	// paired says whether between has anything but zeros.
	paired bool
}

func (c *credits) addBetween(a, b int32, amount partition.Scaled) {
	c.between[int(a)*c.nodes+int(b)] += amount
	c.paired = true
}

func (c *credits) addEntering(m *model, stop int32, amount partition.Scaled) {
	for s := m.firstStation[stop]; s < m.firstStation[stop+1]; s++ {
		c.entering[s] += amount
	}
}

// terminals counts the columns that leave from some starts, less those that reach an end, if that is not -1.
type terminals struct {
	starts  []int32
	lessEnd int32
}

func (t *terminals) Coefficient(c *partition.Column) (count int64) {
	if len(c.Detail) > 0 && slices.Contains(t.starts, c.Detail[0]) {
		count++
	}
	if len(c.Detail) > 0 && c.Detail[len(c.Detail)-1] == t.lessEnd {
		count--
	}
	return count
}

func (t *terminals) credit(to *credits, multiplier partition.Scaled) {
	for _, start := range t.starts {
		to.leaving[start] += multiplier
	}
	if t.lessEnd >= 0 {
		to.entering[t.lessEnd] -= multiplier
	}
}

// trips counts the arcs from the hub to a stop.
type trips struct{ m *model }

func (t *trips) Coefficient(c *partition.Column) (count int64) {
	for i := 1; i < len(c.Detail); i++ {
		if c.Detail[i-1] >= t.m.anyDepot && c.Detail[i] < t.m.anyDepot {
			count++
		}
	}
	return count
}

func (t *trips) credit(to *credits, multiplier partition.Scaled) {
	for stop := range t.m.hub {
		to.between[int(t.m.hub)*to.nodes+int(stop)] += multiplier
	}
}

// entries counts the arcs into a set of stops, less the visits to its anchor, if that is not -1.
type entries struct {
	m      *model
	stops  []int32
	anchor int32
	// inside is by station.
	inside []bool
}

func (m *model) entries(stops []int32, anchor int32) *entries {
	e := &entries{m, stops, anchor, make([]bool, len(m.stations))}
	for _, stop := range stops {
		for s := m.firstStation[stop]; s < m.firstStation[stop+1]; s++ {
			e.inside[s] = true
		}
	}
	return e
}

func (e *entries) Coefficient(c *partition.Column) (count int64) {
	for i := 1; i < len(c.Detail); i++ {
		if to := c.Detail[i]; e.inside[to] {
			if !e.inside[c.Detail[i-1]] {
				count++
			}
			if e.anchor >= 0 && e.m.node(to) == e.anchor {
				count--
			}
		}
	}
	return count
}

func (e *entries) credit(to *credits, multiplier partition.Scaled) {
	for _, a := range e.stops {
		if a != e.anchor {
			to.addEntering(e.m, a, multiplier)
		}
		for _, b := range e.stops {
			to.addBetween(a, b, -multiplier)
		}
	}
}

// link counts the arcs from one node to another, and on request those back.
type link struct {
	m        *model
	from, to int32
	bothWays bool
}

func (l *link) Coefficient(c *partition.Column) (count int64) {
	for i := 1; i < len(c.Detail); i++ {
		a, b := l.m.node(c.Detail[i-1]), l.m.node(c.Detail[i])
		if a == l.from && b == l.to || l.bothWays && a == l.to && b == l.from {
			count++
		}
	}
	return count
}

func (l *link) credit(to *credits, multiplier partition.Scaled) {
	to.addBetween(l.from, l.to, multiplier)
	if l.bothWays {
		to.addBetween(l.to, l.from, multiplier)
	}
}

// apart counts the columns that serve just one of two stops.
type apart [2]int32

func (a apart) Coefficient(c *partition.Column) int64 {
	if slices.Contains(c.Items, a[0]) != slices.Contains(c.Items, a[1]) {
		return 1
	}
	return 0
}
