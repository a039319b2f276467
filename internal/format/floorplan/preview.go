package floorplan

import (
	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/mapfile"
)

// Name stands for a drawn floor's file in messages.
const Name = "the drawn floor"

// Map is the plan as its text reads.
func (p *Plan) Map() (*mapfile.Map, error) { return mapfile.Parse(Name, p.Text(), mapfile.Options{}) }

// Scene is a preview, which marks the first bin of each row so that it can be matched to the real floor.
func (p *Plan) Scene() (render.Scene, error) {
	m, err := p.Map()
	if err != nil {
		return render.Scene{}, err
	}
	scene := render.Scene{Title: "Floor plan", Caption: routefile.Count(len(p.Bins), "bin") +
		" · the first of each row is marked · cells of " + number(p.frame.CellSize()) + " m"}
	scene.Problem = gridtour.Problem{Grid: m.Grid, Start: *m.Start, Return: true, Rules: grid.Rules{Moves: m.Moves}}
	for _, bin := range p.firsts {
		stop := gridtour.Stop{Name: p.Bins[bin].Name, At: p.Position(bin), Within: p.frame.CellSize()}
		scene.Problem.Stops = append(scene.Problem.Stops, stop)
	}
	return scene, nil
}
