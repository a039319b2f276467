package routefile

import (
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// fleetColumns are those that a CSV has only for a result with an objective.
type fleetColumns struct {
	present bool
	kinds   int
}

func (c fleetColumns) headings() []string {
	if !c.present {
		return nil
	}
	headings := []string{"vehicle", "depot", "time"}
	if c.kinds == 1 {
		return append(headings, "aboard")
	}
	for kind := range c.kinds {
		headings = append(headings, "aboard_"+strconv.Itoa(kind+1))
	}
	return headings
}

func (c fleetColumns) blank() []string { return make([]string, len(c.headings())) }

func (c fleetColumns) ofVehicle(name string) []string {
	cells := c.blank()
	if c.present {
		cells[0] = textio.Inert(name)
	}
	return cells
}

func (c fleetColumns) cells(route *gridtour.Route, v gridtour.Visit) []string {
	if !c.present {
		return nil
	}
	cells := c.ofVehicle(route.Name)
	cells[2] = decimal(v.Time)
	if v.Depot != nil {
		cells[1] = strconv.Itoa(*v.Depot)
	}
	for kind, amount := range aboard(v)[:min(c.kinds, len(aboard(v)))] {
		cells[3+kind] = decimal(amount)
	}
	return cells
}
