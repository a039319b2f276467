//go:build !rowsonly

package mapfile

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/outline"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/tiled"
)

// level is a Tiled map being turned into cells.
type level struct {
	notes
	file  *tiled.Map
	walls outline.Canvas
	// solid holds the layers of which everything is a wall.
	solid map[*tiled.Layer]bool
	// usual says that no wall layers are given, so that names and properties decide.
	usual bool
	// wallish and negated are for [level.namesWalls].
	wallish, negated *regexp.Regexp
	// shaped is the first layer with a tile that has collision shapes, and may be floor.
	shaped *tiled.Layer
}

func (s source) readTiled(text []byte) (*Map, error) {
	file, err := tiled.Parse(s.name, text, s.ReadFile)
	if err != nil {
		return nil, err
	}
	r, err := s.newRaster(file.Bounds.Dx(), file.Bounds.Dy())
	if err != nil {
		return nil, err
	}
	l := &level{
		notes: newNotes(&Map{Grid: (*grid.Grid)(r), Format: Tiled, Moves: 8, name: s.name}),
		file:  file, walls: outline.Canvas{Bitmap: r.Open().Blank()}, usual: len(s.WallLayers) == 0,
		wallish: regexp.MustCompile(`(?i:collision|collid)|(?:(?:^|[^a-zA-Z])(?i:wall)|W(?:all|ALL))[sS]?(?:$|[^a-z])`),
		negated: regexp.MustCompile(`(?i)^no[nt]?[ _-]*(coll|wall)`),
	}
	if err := l.chooseLayers(s.WallLayers); err != nil {
		return nil, err
	}
	byProperty := l.usual && file.DescribesTiles()
	for _, layer := range file.Layers {
		if err := l.addLayer(layer, byProperty); err != nil {
			return nil, err
		}
	}
	floor := outline.Canvas{Bitmap: r.Open()}
	for y := range floor.Height {
		floor.Run(y, 0, floor.Width-1)
	}
	for i, word := range l.walls.Words {
		floor.Words[i] &^= word
	}
	l.warnOfDoubts()
	return l.Map, nil
}

// namesWalls holds for Collision, walls2 and OuterWall, but not for wallpaper or "no collision".
func (l *level) namesWalls(name string) bool {
	const longest = 200
	return len(name) <= longest && l.wallish.MatchString(name) && !l.negated.MatchString(name)
}

// chooseLayers lets a group stand for its members.
func (l *level) chooseLayers(names []string) error {
	l.solid = map[*tiled.Layer]bool{}
	key := func(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
	wanted, found := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		wanted[key(name)] = true
	}
	for _, layer := range l.file.Layers {
		found[key(layer.Name)] = true
		if wanted[key(layer.Name)] || l.usual && (layer.Collides || l.namesWalls(layer.Name)) {
			l.solid[layer], l.WallLayers = true, append(l.WallLayers, layer.Name)
		} else if l.solid[layer.Group] && (!l.usual || !l.negated.MatchString(layer.Name)) {
			l.solid[layer] = true
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return !found[key(name)] }); i >= 0 {
		cause := fmt.Sprintf("%s has no layer called %s; %s", l.name, textio.Excerpt(names[i]), l.listLayers())
		return &gridtour.InputError{Field: "wall_layers", Cause: cause}
	}
	return nil
}

func (l *level) listLayers() string {
	const mostListed = 30
	var names []string
	for _, layer := range l.file.Layers[:min(len(l.file.Layers), mostListed)] {
		names = append(names, textio.Excerpt(layer.Name))
	}
	if len(names) == 0 {
		return "it has no layers"
	} else if len(l.file.Layers) > mostListed {
		names = append(names, "...")
	}
	return "its layers are " + strings.Join(names, ", ")
}

func (l *level) addLayer(layer *tiled.Layer, byProperty bool) error {
	if l.solid[layer] || byProperty {
		if err := l.addTiles(layer); err != nil {
			return err
		}
	}
	for _, object := range layer.Objects {
		if err := l.addObject(layer, object); err != nil {
			return err
		} else if l.walls.Err() != nil {
			return textio.Errorf(l.name, object.Line, "%v", l.walls.Err())
		}
	}
	return nil
}

func (l *level) addTiles(layer *tiled.Layer) error {
	solid, blocks, last := l.solid[layer], false, 0
	var tile tiled.Tile
	err := l.file.Tiles(layer, func(x, y, id int) {
		if !solid && id != last {
			tile, last = l.file.Tile(id), id
		}
		if solid || tile.Collides {
			l.walls.Set(l.walls.Spot(x, y))
			blocks = true
		} else if tile.Shaped && !tile.Decided && l.shaped == nil && !l.walls.Has(l.walls.Spot(x, y)) {
			l.shaped = layer
		}
	})
	if blocks && layer.Misaligned {
		l.warn(layer.Line, "the offset of the layer %s is rounded to whole tiles", textio.Excerpt(layer.Name))
	}
	return err
}

func (l *level) addObject(layer *tiled.Layer, o tiled.Object) error {
	isStop := o.IsPoint && (o.Name != "" || l.markOf(o) != nil) && !o.Collides
	isWall := l.solid[layer] || l.usual && l.namesWalls(o.Class)
	if l.usual && (o.Decided || o.Collides) {
		isWall = o.Collides
	}
	switch {
	case o.MissingTemplate != nil && isWall:
		return o.MissingTemplate
	case o.MissingTemplate != nil:
		l.warn(0, "an object that could be a stop or a wall is left out: %v", o.MissingTemplate)
	case isStop || isWall:
		return l.addShape(layer, o, isStop)
	}
	return nil
}

func (l *level) addShape(layer *tiled.Layer, o tiled.Object, isStop bool) error {
	points, closed := l.file.Shape(layer, o)
	switch {
	case l.file.Err() != nil:
	case isStop:
		l.addPoint(o, grid.Point{X: math.Floor(points[0].X), Y: math.Floor(points[0].Y)})
	case closed:
		l.walls.Polygon(inCells(points, 1))
	default:
		l.walls.Line(inCells(points, 1))
	}
	return l.file.Err()
}

// inCells takes points in a unit of which a cell's side has some.
func inCells(points []grid.Point, side float64) []outline.Point {
	scaled := make([]outline.Point, len(points))
	for i, p := range points {
		scaled[i] = outline.Point{X: p.X / side, Y: p.Y / side}
	}
	return scaled
}

// markOf returns the start or the end, if a point is called so or is of that class.
func (l *level) markOf(o tiled.Object) **grid.Point {
	is := func(word string) bool { return strings.EqualFold(o.Name, word) || strings.EqualFold(o.Class, word) }
	if is("start") {
		return &l.Start
	} else if is("end") {
		return &l.End
	}
	return nil
}

func (l *level) addPoint(o tiled.Object, at grid.Point) {
	name := o.Name
	if name == "" {
		name = o.Class
	}
	mark := l.markOf(o)
	switch _, inside := l.Grid.Locate(at); {
	case !inside:
		l.warn(o.Line, "the point %s is outside the map, and is left out", textio.Excerpt(name))
	case mark == nil:
		l.addStop(name, at)
	case *mark == nil:
		*mark = &at
	default:
		l.warn(o.Line, "the point %s is a second start or end, and is read as a stop", textio.Excerpt(name))
		l.addStop(name, at)
	}
}

func (l *level) warnOfDoubts() {
	if corner := l.file.Bounds.Min; corner.X != 0 || corner.Y != 0 {
		l.warn(0, "the map is infinite, and its cell 0,0 is the tile that Tiled calls %d,%d", corner.X, corner.Y)
	}
	if !l.usual {
		return
	}
	if l.file.MissingTileset != nil {
		l.warn(0, "any tiles that collide are taken for floor, since their tileset is missing: %v", l.file.MissingTileset)
	}
	if l.shaped != nil {
		l.warn(l.shaped.Line, "the layer %s has tiles with collision shapes, which are taken for floor; "+
			"to make them walls, give them the property collides", textio.Excerpt(l.shaped.Name))
	}
	if l.walls.Count() == 0 {
		l.warn(0, "the map has no walls; name the layers that hold them with --wall-layer, or wall_layers; %s",
			l.listLayers())
	}
}
