// Package floorplan draws a warehouse's floor, in metres, from where its bins stand.
//
// Bins that share a coordinate form a row of racks. A gap that runs through all rows is a cross aisle, and cuts the
// floor into blocks. Two rows that are much nearer to each other than to the next stand back to back; any others have
// an aisle between them. Every such guess is put in words, and has an option that overrules it.
package floorplan

import (
	"fmt"
	"math"
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Bin is a place in a rack. Positions are metres, with y upwards.
type Bin struct {
	Name string
	At   grid.Point
	// Sides are the directions from the bin to where it is picked, if they are known.
	Sides []grid.Point
	// Access are positions that the floor must reach to.
	Access []grid.Point
}

// Options overrule what is otherwise told from the bins, which is what their zero values ask for.
type Options struct {
	// Along is the axis that the aisles follow: "x" or "y".
	Along string
	// MinAisle is the least distance between two rows of bins that have an aisle between them.
	// MinCrossAisle is the least between two bins of a row that have a cross aisle between them.
	MinAisle, MinCrossAisle float64
	CellSize                float64
	// OneWay gives the aisles alternate directions. Cross aisles go both ways.
	OneWay bool
	// Start and End may lie outside the racks. The floor reaches to them.
	Start, End *grid.Point
	// MaxCells, if not zero, lowers the limit on the plan's size.
	MaxCells int
	// Spelling is for [Plan.Assumed] and [Plan.Doubts].
	Spelling textio.Spelling
}

// Plan is a drawn floor.
type Plan struct {
	// Assumed says in sentences what was made of the bins.
	Assumed []string
	// Doubts tell of signs that the plan is not the real floor.
	Doubts []string
	Bins   []Bin
	// Cells has each bin's cell, which is at the face of its rack.
	Cells []grid.Cell

	// frame places the cells, and has no terrain.
	frame   *grid.Grid
	topLeft grid.Point
	rows    [][]byte
	// firsts has the bin at the front of each row.
	firsts []int
}

// mostCells keeps a plan within what a spreadsheet can edit.
const mostCells, longestSide = 1 << 22, 1 << 14

// Draw takes one bin or more. Its error is a [gridtour.InputError] whose field is a flag's name with _ for -.
func Draw(bins []Bin, o Options) (*Plan, error) { return draw(bins, o, (*floor).describe) }

func draw(bins []Bin, o Options, describe func(*floor, Options) []string) (*Plan, error) {
	if err := o.check(bins); err != nil {
		return nil, err
	}
	s := survey(bins, o)
	p := &Plan{Bins: bins, Cells: make([]grid.Cell, len(bins))}
	if err := p.lay(s, o); err != nil {
		return nil, err
	}
	p.drawRacks(s)
	if o.OneWay {
		p.drawArrows(s)
	}
	start, err := p.drawEnds(s, o)
	if err != nil {
		return nil, err
	}
	p.explain(describe(s, o), o, start)
	p.doubt(s, o)
	return p, nil
}

// Position is the centre of the cell of the bin at an index.
func (p *Plan) Position(bin int) grid.Point { return tidyPoint(p.frame.Centre(p.Cells[bin])) }

func refuse(field, format string, values ...any) error {
	return &gridtour.InputError{Field: field, Cause: fmt.Sprintf(format, values...)}
}

func (o *Options) check(bins []Bin) error {
	const farthest = 1e9
	for _, length := range []struct {
		field string
		value float64
	}{{"min_aisle", o.MinAisle}, {"min_cross_aisle", o.MinCrossAisle}, {"cell_size", o.CellSize}} {
		if length.value != 0 && !(length.value >= 1e-3 && length.value <= farthest) {
			return refuse(length.field, "%v is not a length of 0.001 m or more", length.value)
		}
	}
	if o.Along != "" && o.Along != "x" && o.Along != "y" {
		return refuse("aisles_along", "%q is not x or y", o.Along)
	} else if len(bins) == 0 {
		return refuse("bins", "there are no bins to draw a floor from")
	}
	for _, b := range bins {
		if !(math.Abs(b.At.X) <= farthest && math.Abs(b.At.Y) <= farthest) {
			return refuse("bins", "bin %.40q is at %v, which is too far from 0,0", b.Name, b.At)
		}
	}
	return nil
}

// tidy drops the error of arithmetic in binary from a length.
func tidy(length float64) float64 { return math.Round(length*1e6)/1e6 + 0 }

func tidyPoint(p grid.Point) grid.Point { return grid.Point{X: tidy(p.X), Y: tidy(p.Y)} }

func number(length float64) string { return strconv.FormatFloat(tidy(length), 'f', -1, 64) }
