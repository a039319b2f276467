package floorplan

import (
	"bytes"
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
)

// capCells is the rack that must go on past a row's last bin, so that the bin is not picked from the cross aisle.
func (f *floor) capCells() float64 {
	if f.allSided {
		return 0
	}
	return 1
}

// coarsest is the largest cell that leaves floor in every aisle. A cross aisle also holds the ends of two racks.
func (f *floor) coarsest() float64 {
	most := math.Inf(1)
	if len(f.aisles) > 0 {
		most = f.aisles[0] / 2
	}
	if len(f.crossings) > 0 {
		most = min(most, f.crossings[0]/(2+2*f.capCells()))
	}
	if len(f.backs) > 0 {
		most = min(most, f.backs[0])
	}
	return most
}

// cellSize is a round length that gives an aisle three cells or more, and a bay its own unless bays are tiny.
func (f *floor) cellSize() float64 {
	const smallest = 1e-3
	return roundDown(max(smallest, min(f.coarsest(), f.aisle()/3, max(cmp.Or(f.bay, f.aisle()), f.aisle()/8))))
}

// roundDown gives a power of ten times 1, 2, 2.5 or 5.
func roundDown(most float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(most) + 1e-9)))
	for _, digits := range [...]float64{5, 2.5, 2} {
		if digits*power <= most+1e-9 {
			return tidy(digits * power)
		}
	}
	return tidy(power)
}

// overhang is how far a rack goes on past its last bin's cell: to the end of its bay.
func (f *floor) overhang(cell float64) float64 {
	cells := math.Floor((f.bay/cell-1)/2 + 1e-9)
	if len(f.crossings) > 0 {
		cells = min(cells, math.Floor(f.crossings[0]/cell/2)-1)
	}
	return max(f.capCells(), cells) * cell
}

// extent is the centres of the first and last cells inside the outer wall, before any widening for the start.
func (f *floor) extent(cell float64) (low, high grid.Point) {
	walkway := max(1, math.Round(f.aisle()/cell)-1) * cell
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, z := range f.zones {
		first, last := z.rows[0].at, z.rows[len(z.rows)-1].at
		if !f.againstWall(z, false) {
			first -= walkway
		}
		if !f.againstWall(z, true) {
			last += walkway
		}
		lowest, highest = min(lowest, first), max(highest, last)
	}
	ends := f.overhang(cell) + walkway
	return f.join(lowest, f.blocks[0].from-ends), f.join(highest, f.blocks[len(f.blocks)-1].to+ends)
}

// lay makes an empty floor with a wall around it. The first row and the first bay lie on the centres of cells.
func (p *Plan) lay(f *floor, o Options) error {
	cell := cmp.Or(tidy(o.CellSize), f.cellSize())
	if most := f.coarsest(); o.CellSize > most+1e-9 {
		return refuse("cell_size", "cells of %s m would close an aisle, or join two rows; take %s m or less",
			number(cell), number(most))
	}
	low, high := f.extent(cell)
	anchor, points := low, []*grid.Point{o.Start, o.End}
	for i := range p.Bins {
		for k := range p.Bins[i].Access {
			points = append(points, &p.Bins[i].Access[k])
		}
	}
	for _, at := range points {
		if at != nil {
			low = grid.Point{X: min(low.X, at.X), Y: min(low.Y, at.Y)}
			high = grid.Point{X: max(high.X, at.X), Y: max(high.Y, at.Y)}
		}
	}
	// These count cells from the anchor, and take in the wall.
	steps := func(from, to float64) float64 { return math.Floor((to-from)/cell + 0.5 + 1e-9) }
	left, right := steps(anchor.X, low.X)-1, steps(anchor.X, high.X)+1
	bottom, top := steps(anchor.Y, low.Y)-1, steps(anchor.Y, high.Y)+1
	width, height := right-left+1, top-bottom+1
	if most := min(mostCells, cmp.Or(o.MaxCells, mostCells)); !(width*height <= float64(most)) ||
		max(width, height) > longestSide {
		return refuse("bins", "a floor from %v to %v would be %.0fx%.0f cells of %s m, and the limit is %d, with %d a side; "+
			"look for a bin that is far from the rest or out of line, or a start or an end that is not in metres; "+
			"or give a map",
			tidyPoint(low), tidyPoint(high), width, height, number(cell), most, longestSide)
	}
	p.topLeft = tidyPoint(grid.Point{X: anchor.X + (left-0.5)*cell, Y: anchor.Y + (top+0.5)*cell})
	blank, err := grid.New(int(width), int(height), func(grid.Cell) grid.Terrain { return grid.Wall })
	if err != nil {
		return err
	}
	origin := grid.Point{X: p.topLeft.X, Y: p.topLeft.Y - cell*height}
	if p.frame, err = blank.WithFrame(grid.Frame{Resolution: cell, Origin: origin}); err != nil {
		return refuse("bins", "%v", err)
	}
	for range int(height) {
		p.rows = append(p.rows, bytes.Repeat([]byte("#"), int(width)))
	}
	p.paint(p.inside(), '#', '.')
	return nil
}

func (p *Plan) inside() image.Rectangle {
	return image.Rect(1, 1, p.frame.Width()-1, p.frame.Height()-1)
}

// locate takes the nearest cell inside the wall.
func (p *Plan) locate(at grid.Point) grid.Cell {
	low, high := p.frame.Extent()
	margin := 1.5 * p.frame.CellSize()
	cell, _ := p.frame.Locate(grid.Point{
		X: min(max(at.X, low.X+margin), high.X-margin), Y: min(max(at.Y, low.Y+margin), high.Y-margin),
	})
	return cell
}

// between is the cells from one corner to another.
func (p *Plan) between(a, b grid.Point) image.Rectangle {
	r := image.Rectangle{image.Point(p.locate(a)), image.Point(p.locate(b))}.Canon()
	r.Max = r.Max.Add(image.Pt(1, 1))
	return r
}

func (p *Plan) paint(r image.Rectangle, old, symbol byte) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if p.rows[y][x] == old {
				p.rows[y][x] = symbol
			}
		}
	}
}

// drawRacks gives each row that has a bin in a block a rack of the block's length.
func (p *Plan) drawRacks(f *floor) {
	overhang := f.overhang(p.frame.CellSize())
	for _, z := range f.zones {
		for _, row := range z.rows {
			first := slices.MinFunc(row.bins, func(a, b int) int { return cmp.Compare(f.along(a), f.along(b)) })
			p.firsts = append(p.firsts, first)
		}
	}
	for _, b := range f.blocks {
		for _, row := range b.rows {
			i := nearest(b.zone.rows, row.at)
			first, last := i, i
			if i > 0 && b.zone.backed[i-1] {
				first--
			}
			if i < len(b.zone.backed) && b.zone.backed[i] {
				last++
			}
			p.paint(p.between(f.join(b.zone.rows[first].at, b.from-overhang), f.join(b.zone.rows[last].at, b.to+overhang)),
				'.', '#')
			for _, bin := range row.bins {
				p.Cells[bin] = p.locate(f.join(b.zone.rows[i].at, f.along(bin)))
			}
		}
	}
}

// drawArrows counts the aisles of a zone from its lowest, which leads away from the front. A walkway outside the
// racks is an aisle too. The racks' ends have no arrows, so that a cart can turn there.
func (p *Plan) drawArrows(f *floor) {
	low, high := f.extent(p.frame.CellSize())
	lowest, _ := f.split(low)
	highest, _ := f.split(high)
	arrows := "^v"
	if f.alongX {
		arrows = "><"
	}
	for _, b := range f.blocks {
		z, count := b.zone, 0
		aisle := func(from, to float64) {
			p.paint(p.between(f.join(from, b.from), f.join(to, b.to)), '.', arrows[count%2])
			count++
		}
		if !f.againstWall(z, false) {
			aisle(lowest, z.rows[0].at)
		}
		for i, backed := range z.backed {
			if !backed {
				aisle(z.rows[i].at, z.rows[i+1].at)
			}
		}
		if !f.againstWall(z, true) {
			aisle(z.rows[len(z.rows)-1].at, highest)
		}
		// With one aisle there would be no way back.
		if count == 1 {
			p.paint(p.between(f.join(lowest, b.from), f.join(highest, b.to)), arrows[0], '.')
		}
	}
}

// drawEnds draws the start, and makes sure that it and the end are on the floor.
func (p *Plan) drawEnds(f *floor, o Options) (start grid.Point, err error) {
	start, _ = f.extent(p.frame.CellSize())
	if o.Start != nil {
		start = *o.Start
	}
	for i, at := range []*grid.Point{&start, o.End} {
		if at != nil && p.at(p.locate(*at)) == '#' {
			return start, refuse([]string{"start", "end"}[i], "%v is in a rack of the floor drawn from the bins; "+
				"move it into an aisle, or look at the floor with gridtour layout", *at)
		}
	}
	cell := p.locate(start)
	p.rows[cell.Y][cell.X] = 'S'
	return start, nil
}

func (p *Plan) at(c grid.Cell) byte { return p.rows[c.Y][c.X] }

// IsFloor reports whether one can stand at a position.
func (p *Plan) IsFloor(at grid.Point) bool { return p.at(p.locate(at)) != '#' }
