// Package cellruns writes a map's cells as JSON, in runs of like cells.
package cellruns

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/gridtour/gridtour/grid"
)

// Spell is a terrain's character, or "unknown".
func Spell(t grid.Terrain) string {
	if t == grid.Unknown {
		return "unknown"
	}
	return string(t)
}

// Write writes an object with width, height, kinds, runs and the fields of rest, which must have some. Runs has an
// index into kinds and then a count, and so on, in reading order. They go out as they are found, and take no memory.
func Write[Kind comparable](w *bufio.Writer, g *grid.Grid, kindAt func(grid.Cell) Kind, rest any) error {
	var kinds []Kind
	var current Kind
	indexes, count := map[Kind]int{}, 0
	endRun := func(separator string) {
		index, known := indexes[current]
		if !known {
			index = len(kinds)
			indexes[current] = index
			kinds = append(kinds, current)
		}
		text := append(strconv.AppendInt(w.AvailableBuffer(), int64(index), 10), ',')
		_, _ = w.Write(append(strconv.AppendInt(text, int64(count), 10), separator...)) // Flush reports a failure
	}
	fmt.Fprint(w, `{"runs":[`)
	for y := range g.Height() {
		for x := range g.Width() {
			kind := kindAt(grid.Cell{X: x, Y: y})
			if kind != current && count > 0 {
				endRun(",")
				count = 0
			}
			current, count = kind, count+1
		}
	}
	endRun("]")
	kindsText, err := json.Marshal(kinds)
	if err != nil {
		return err
	}
	restText, err := json.Marshal(rest)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, `,"kinds":%s,"width":%d,"height":%d,%s`, kindsText, g.Width(), g.Height(), restText[1:])
	return err
}
