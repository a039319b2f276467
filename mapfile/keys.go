package mapfile

import (
	"bytes"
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
			d.capitals = append(d.capitals, stranger{symbol, d.rows[y].line, x + 1})
		}
		d.Doors[i].Cells = append(d.Doors[i].Cells, at)
	default:
		return d.mark(symbol, x, y)
	}
	return nil
}

const puzzleHint = "; for a puzzle of keys and doors, give --keys (in a problem, set keys to true)"

// likePuzzle holds for rows with a single @.
func likePuzzle(rows []row) bool {
	count := 0
	for _, r := range rows {
		count += bytes.Count(r.text, []byte("@"))
	}
	return count == 1
}

// checkKeys returns an error for the first drawn door whose key is none of some stops.
func (m *Map) checkKeys(stops []gridtour.Stop) error {
	for i, floor := range m.floors {
		if err := floor.checkKeys(stops); err != nil {
			return fmt.Errorf("floors[%d]: %w", i, err)
		}
	}
	for _, door := range m.capitals {
		key := string(door.symbol - 'A' + 'a')
		if !slices.ContainsFunc(stops, func(s gridtour.Stop) bool { return s.Name == key }) {
			cause := fmt.Sprintf("%q is a door, but no stop is named %q; add its key, or list it in walls or in free",
				door.symbol, key)
			return &Error{File: m.name, Line: door.line, Column: door.column, Cause: cause}
		}
	}
	return nil
}
