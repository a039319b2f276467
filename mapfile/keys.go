package mapfile

import (
	"fmt"
	"slices"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
)

// puzzleMarks are the characters that [Options.Keys] gives a meaning.
const puzzleMarks = "@abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// markPuzzle is mark for a map of keys and doors.
func (d *drawing) markPuzzle(symbol rune, x, y int) error {
	at := grid.Point{X: float64(x), Y: float64(y)}
	switch {
	case symbol == '@':
		return markOnce(&d.Start, at, "start", symbol)
	case symbol >= 'a' && symbol <= 'z':
		if slices.ContainsFunc(d.Stops, func(s gridtour.Stop) bool { return s.Name == string(symbol) }) {
			return fmt.Errorf("key %c is drawn twice", symbol)
		}
		d.Stops = append(d.Stops, gridtour.Stop{Name: string(symbol), At: at})
	case symbol >= 'A' && symbol <= 'Z':
		key := string(symbol - 'A' + 'a')
		i := slices.IndexFunc(d.Doors, func(door gridtour.Door) bool { return door.Key == key })
		if i < 0 {
			i, d.Doors = len(d.Doors), append(d.Doors, gridtour.Door{Key: key})
		}
		d.Doors[i].Cells = append(d.Doors[i].Cells, at)
	default:
		return d.mark(symbol, x, y)
	}
	return nil
}
