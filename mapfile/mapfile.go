// Package mapfile reads maps: text maps, Moving AI maps, CSV and .xlsx floor plans, ROS occupancy maps, bare images,
// and the maps of the Tiled editor and of Valetudo robots.
package mapfile

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Error is a file that cannot be read as a map. Its File, Line, Column and Cause say where
// and why. Line and Column count from 1, and are 0 where they do not apply.
type Error = textio.Error

// Format names a kind of map file.
type Format string

// The formats.
const (
	Text     Format = "text"
	MovingAI Format = "movingai"
	CSV      Format = "csv"
	XLSX     Format = "xlsx"
	ROS      Format = "ros"
	Image    Format = "image"
	Tiled    Format = "tiled"
	Valetudo Format = "valetudo"
)

// Map is a grid and what its file draws on it.
type Map struct {
	Grid *grid.Grid
	// SpeedMask is the file read as a Nav2 speed mask, for [gridtour.Problem.SpeedMask]. It is nil unless the file
	// is a ROS map in scale or raw mode, and has a value from 1 to 99.
	SpeedMask *grid.Grid
	Format    Format
	// Moves is the usual count for the format: 4 for text and CSV, and 8 for the rest.
	Moves int
	// Start and End are nil unless drawn.
	Start, End *grid.Point
	// Stops are in reading order. A digit is its stop's name, and the others are *1, *2 and so on.
	// A Tiled map's are its named points, and a Valetudo map's its rooms, in the file's order.
	Stops []gridtour.Stop
	// Before chains the digits in ascending order.
	Before [][2]string
	// Doors are drawn only with [Options.Keys].
	Doors []gridtour.Door
	// Labels are in reading order.
	Labels []Label
	// Sheet is the title of the one that was read, and empty unless the file is a workbook.
	Sheet string
	// WallLayers names the layers and groups of a Tiled map that were taken for walls.
	WallLayers []string
	// Warnings tell of things in the file that may not mean what its author thinks.
	Warnings []string

	name string
	// unpriceable holds the characters that stand for no terrain of their own.
	unpriceable string
	// strangers holds where each character with no meaning of its own first appears.
	strangers []stranger
	// capitals holds where each drawn door first appears. likePuzzle is true if one @ is drawn, and means nothing.
	capitals   []stranger
	likePuzzle bool
	// rooms are a Valetudo map's.
	rooms []room
	// floors is nil unless the map is from [Join].
	floors []*Map
}

// Label is text in a cell of a floor plan, such as a bin's name. The cell is a wall.
type Label struct {
	Text string
	Cell grid.Cell
	// Line is the file's, from 1.
	Line int
}

type stranger struct {
	symbol       rune
	line, column int
}

// Load reads a map file, telling its format from its content and its extension.
func Load(path string) (*Map, error) {
	data, err := textio.ReadFile(path, textio.MapBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, data, Options{ReadFile: Beside(path)})
}

// Options are for [Parse].
type Options struct {
	// ReadFile returns the image that a ROS map names, given the name as written or, if that fails, a likelier
	// form of it, such as one without folders. If it is nil, ROS maps are refused.
	// It also returns the tilesets and templates that a Tiled map names, by their paths from the map.
	ReadFile func(name string) ([]byte, error)
	// MaxCells, if not zero, refuses a larger map before memory is set aside for it.
	MaxCells int
	// Walls and Free are the characters that a text map or a floor plan uses for walls and for plain floor,
	// whatever they mean otherwise. Other formats ignore them. One that is in both is a [gridtour.InputError].
	Walls, Free string
	// Keys reads a text map as a puzzle: @ is the start, each small letter a stop, and its capital that stop's door.
	Keys bool
	// Sheets are preferred, in their order, among those of a workbook that look like a floor plan. If the workbook has
	// none of them, only one of its visible sheets may look so.
	Sheets []string
	// Labels lets a floor plan's cells hold text, for [Map.Labels]. A plan that states its scale always may.
	Labels bool
	// WallLayers names the layers or groups of a Tiled map whose tiles and objects are walls, in any letter case.
	// With none, the walls are the layers named like "collision" or "wall", and whatever has the property collides.
	// Other formats ignore them. One that the map lacks is a [gridtour.InputError].
	WallLayers []string
}

// Beside returns an [Options.ReadFile] that looks for relative names in the folder of path.
func Beside(path string) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if !filepath.IsAbs(name) && (name == "" || !os.IsPathSeparator(name[0])) {
			// Cleaning the path would undo a .. that follows a linked folder.
			folder, _ := filepath.Split(path)
			name = folder + name
		}
		return textio.ReadFile(name, textio.MapBytes)
	}
}

// Problem returns what the map draws, with its usual moves and the given prices for its terrains,
// which may be nil. If no start is drawn, the caller must set one. It fails as [Map.CheckCosts] does,
// or if a drawn door's key is none of Stops.
// For a price with decimals, list the terrain here and then set [grid.Rules.Prices].
func (m *Map) Problem(costs map[grid.Terrain]int) (gridtour.Problem, error) {
	if err := cmp.Or(m.CheckCosts(costs), m.checkKeys(m.Stops)); err != nil {
		return gridtour.Problem{}, err
	}
	start := cmp.Or(m.Start, &grid.Point{X: math.NaN(), Y: math.NaN()})
	return gridtour.Problem{
		Grid: m.Grid, Rules: grid.Rules{Moves: m.Moves, Costs: costs}, Start: *start, End: m.End, Stops: m.Stops,
		Before: m.Before, Doors: m.Doors,
	}, nil
}

// CheckCosts returns an error if the map has a character that means nothing unless priced,
// and costs does not price it, or if costs prices a wall or a mark.
func (m *Map) CheckCosts(costs map[grid.Terrain]int) error {
	for i, floor := range m.floors {
		if err := floor.CheckCosts(costs); err != nil {
			return fmt.Errorf("floors[%d]: %w", i, err)
		}
	}
	for _, s := range m.strangers {
		if _, priced := costs[grid.Terrain(s.symbol)]; !priced {
			err := textio.Errorf(m.name, s.line, "%q is not a map character; %s", s.symbol, m.choicesFor(s.symbol))
			err.Column = s.column
			return err
		}
	}
	for _, symbol := range m.unpriceable {
		if _, priced := costs[grid.Terrain(symbol)]; priced {
			return textio.Errorf(m.name, 0,
				"costs: %q cannot be priced, because on this map it is a wall, a mark or another spelling of .", symbol)
		}
	}
	return nil
}

// choicesFor tells how a character with no meaning can be given one.
func (m *Map) choicesFor(symbol rune) string {
	const choices = "list it in walls or in free, or give it a cost"
	if m.Format == Text && strings.ContainsRune(",;", symbol) {
		return "if it separates the cells, name the file .csv; otherwise " + choices
	} else if m.likePuzzle {
		return choices + puzzleHint
	}
	return choices
}
