package opening

import (
	"bufio"
	"encoding/json"
	"fmt"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/cellruns"
	"github.com/gridtour/gridtour/internal/space/clearance"
)

// cellKind is a cell's terrain, and what the masks say of it.
type cellKind struct {
	terrain  grid.Terrain
	keptOut  bool
	slowdown int
}

func (k cellKind) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Terrain  string `json:"terrain"`
		KeepOut  bool   `json:"keepout,omitempty"`
		Slowdown int    `json:"slowdown,omitempty"`
	}{cellruns.Spell(k.terrain), k.keptOut, k.slowdown})
}

type frame struct {
	Resolution float64    `json:"resolution"`
	Origin     grid.Point `json:"origin"`
	Yaw        float64    `json:"yaw"`
	YDown      bool       `json:"y_down,omitempty"`
}

// floor is what goes with a floor's cells.
type floor struct {
	Name  string                 `json:"name"`
	Frame *frame                 `json:"frame,omitempty"`
	Rooms map[string][]grid.Cell `json:"rooms,omitempty"`
}

// Write writes the document as a JSON object.
func (d *Document) Write(w *bufio.Writer) error {
	fields, err := json.Marshal(d)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, `%s,"building":%t,"floors":[`, fields[:len(fields)-1], d.input.Floor.Grid.Floors() != nil)
	for i := range max(1, len(d.input.Spec.Floors)) {
		if i > 0 {
			fmt.Fprint(w, ",")
		}
		if err := d.writeFloor(w, i); err != nil {
			return err
		}
	}
	_, err = fmt.Fprint(w, "]}")
	return err
}

func (d *Document) writeFloor(w *bufio.Writer, index int) error {
	spec, whole := &d.input.Spec, d.input.Floor.Grid
	g, corner, about := whole, grid.Cell{}, floor{Rooms: map[string][]grid.Cell{}}
	if floors := whole.Floors(); floors != nil {
		g, about.Name = floors[index], spec.Floors[index].Name
		corner, _ = whole.Locate(whole.OnFloor(index, g.Centre(grid.Cell{})))
	}
	if placed, ok := g.Frame(); ok {
		about.Frame = new(frame(placed))
	}
	for _, room := range spec.Sweep.Rooms {
		about.Rooms[room], _ = d.input.Floor.Rooms(room) // among several, one may have no floor
	}
	return cellruns.Write(w, g, func(c grid.Cell) cellKind {
		kind, joined := cellKind{terrain: g.At(c)}, grid.Cell{X: corner.X + c.X, Y: corner.Y + c.Y}
		if spec.KeepOut != nil {
			kind.keptOut = clearance.Sample(whole, spec.KeepOut, joined) == grid.Wall
		}
		if spec.SpeedMask != nil {
			kind.slowdown = clearance.Sample(whole, spec.SpeedMask, joined).Slowdown()
		}
		return kind
	}, about)
}
