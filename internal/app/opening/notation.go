package opening

import (
	"fmt"
	"math"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/space/site"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// notation writes values as a problem file has them: positions with their floors, and times on a clock if any was.
type notation struct {
	grid  *grid.Grid
	clock bool
}

type position []float64

type stop struct {
	Name     string        `json:"name"`
	At       position      `json:"at,omitempty"`
	AnyOf    []position    `json:"any_of,omitempty"`
	Within   float64       `json:"within,omitempty"`
	Sight    bool          `json:"sight,omitempty"`
	Nearest  bool          `json:"nearest,omitempty"`
	Heading  *float64      `json:"heading,omitempty"`
	Load     gridtour.Load `json:"load,omitempty"`
	Service  any           `json:"service,omitempty"`
	Window   []any         `json:"window,omitempty"`
	Penalty  *float64      `json:"penalty,omitempty"`
	Vehicles []string      `json:"vehicles,omitempty"`
}

type depot struct {
	Name    string   `json:"name,omitempty"`
	At      position `json:"at"`
	Service any      `json:"service,omitempty"`
}

type door struct {
	Key   string     `json:"key"`
	Cells []position `json:"cells"`
}

type shipment struct {
	From string        `json:"from"`
	To   string        `json:"to"`
	Load gridtour.Load `json:"load,omitempty"`
}

func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

func (n notation) position(p grid.Point) position {
	if n.grid.Floors() == nil {
		return position{p.X, p.Y}
	}
	floor, at := n.grid.FloorOf(p)
	return position{site.Tidy(at.X), site.Tidy(at.Y), float64(floor)}
}

// time is a number, a text, or nil for one that sets no limit.
func (n notation) time(value, unlimited float64) any {
	switch seconds := int64(value); {
	case value == unlimited:
		return nil
	case !n.clock || float64(seconds) != value || seconds < 0 || seconds >= 100*3600:
		return value
	case seconds%60 == 0:
		return fmt.Sprintf("%d:%02d", seconds/3600, seconds/60%60)
	default:
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
}

func (n notation) stops(all []gridtour.Stop) []stop {
	stops := make([]stop, len(all))
	for i, s := range all {
		stops[i] = stop{
			Name: valid.StopName(s.Name, i), AnyOf: each(s.AnyOf, n.position), Within: s.Within, Sight: s.Sight,
			Nearest: s.Nearest, Heading: s.Heading, Load: s.Load, Service: n.time(s.Service, 0), Penalty: s.Penalty,
			Vehicles: s.Vehicles,
		}
		if len(s.AnyOf) == 0 {
			stops[i].At = n.position(s.At)
		}
		if s.Window != nil {
			stops[i].Window = []any{n.time(s.Window.Opens, 0), n.time(s.Window.Closes, math.Inf(1))}
		}
	}
	return stops
}

func (n notation) depot(d gridtour.Depot) depot {
	return depot{d.Name, n.position(d.At), n.time(d.Service, 0)}
}

func (n notation) door(d gridtour.Door) door { return door{d.Key, each(d.Cells, n.position)} }
