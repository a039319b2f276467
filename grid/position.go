package grid

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// Cell is a column and a row, from 0 at the top left. Its JSON form is [x, y].
type Cell struct{ X, Y int }

// Point is a position in a map's units: cells, or metres for a map with a [Frame].
// Its JSON form is [x, y].
type Point struct{ X, Y float64 }

func (c Cell) String() string { return strconv.Itoa(c.X) + "," + strconv.Itoa(c.Y) }

func (p Point) String() string {
	return strconv.FormatFloat(p.X, 'g', 12, 64) + "," + strconv.FormatFloat(p.Y, 'g', 12, 64)
}

// MarshalJSON writes [x, y].
func (c Cell) MarshalJSON() ([]byte, error) { return json.Marshal([2]int{c.X, c.Y}) }

// MarshalJSON writes [x, y].
func (p Point) MarshalJSON() ([]byte, error) { return json.Marshal([2]float64{p.X, p.Y}) }

// UnmarshalJSON reads [x, y].
func (c *Cell) UnmarshalJSON(data []byte) error { return unmarshalPair(data, &c.X, &c.Y) }

// UnmarshalJSON reads [x, y].
func (p *Point) UnmarshalJSON(data []byte) error { return unmarshalPair(data, &p.X, &p.Y) }

func unmarshalPair[Number int | float64](data []byte, x, y *Number) error {
	var pair []*Number
	if err := json.Unmarshal(data, &pair); err != nil {
		return err
	}
	if len(pair) != 2 || pair[0] == nil || pair[1] == nil {
		return fmt.Errorf("a position is [x, y], not %.40s", data)
	}
	*x, *y = *pair[0], *pair[1]
	return nil
}
