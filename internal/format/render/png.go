package render

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// pixelCanvas turns every shape into polygons, and rasterises only the box that holds them.
type pixelCanvas struct {
	page       *image.RGBA
	rasteriser vector.Rasterizer
	coverage   []uint8
	glyphs     sfnt.Buffer
}

func (p *picture) writePNG(w io.Writer) error {
	c := &pixelCanvas{page: image.NewRGBA(image.Rect(0, 0, p.width, p.height))}
	draw.Draw(c.page, c.page.Rect, image.White, image.Point{}, draw.Src)
	p.paint(c)
	return png.Encode(w, c.page)
}

func (c *pixelCanvas) fill(ink color.NRGBA, polygons ...[]point) {
	var area image.Rectangle
	for _, polygon := range polygons {
		for _, p := range polygon {
			area = area.Union(image.Rect(int(p.x)-1, int(p.y)-1, int(p.x)+2, int(p.y)+2))
		}
	}
	area = area.Intersect(c.page.Rect)
	if area.Empty() {
		return
	}
	c.rasteriser.Reset(area.Dx(), area.Dy())
	c.rasteriser.DrawOp = draw.Src
	corner := point{float64(area.Min.X), float64(area.Min.Y)}
	for _, polygon := range polygons {
		for i, p := range polygon {
			p = p.minus(corner)
			if i == 0 {
				c.rasteriser.MoveTo(float32(p.x), float32(p.y))
			} else {
				c.rasteriser.LineTo(float32(p.x), float32(p.y))
			}
		}
		c.rasteriser.ClosePath()
	}
	c.coverage = slices.Grow(c.coverage[:0], area.Dx()*area.Dy())[:area.Dx()*area.Dy()]
	mask := &image.Alpha{Pix: c.coverage, Stride: area.Dx(), Rect: c.rasteriser.Bounds()}
	c.rasteriser.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	draw.DrawMask(c.page, area, image.NewUniform(ink), image.Point{}, mask, image.Point{}, draw.Over)
}

func (c *pixelCanvas) stroke(ink color.NRGBA, width float64, lines ...[]point) {
	polygons := make([][]point, len(lines))
	for i, line := range lines {
		polygons[i] = contour(line, width/2)
	}
	c.fill(ink, polygons...)
}

// contour walks a line out and back, keeping a radius to its left and swinging round the outside of each turn.
func contour(line []point, radius float64) (polygon []point) {
	line = slices.CompactFunc(slices.Clone(line), func(a, b point) bool { return a.minus(b).length() < 1e-6 })
	if len(line) == 1 {
		return circle(line[0], radius)
	}
	lap := 2 * (len(line) - 1)
	vertex := func(i int) point { return line[min(i%lap, lap-i%lap)] }
	for i := range lap {
		at := vertex(i + 1)
		in, out := at.minus(vertex(i)).unit(), vertex(i+2).minus(at).unit()
		turn := math.Atan2(in.cross(out), in.dot(out))
		if turn < 1e-6-math.Pi {
			turn = math.Pi
		}
		left := in.right().times(-radius)
		polygon = append(polygon, at.plus(left))
		if turn < 0 {
			polygon = append(polygon, at, at.minus(out.right().times(radius)))
			continue
		}
		pieces := math.Ceil(turn * math.Sqrt(radius) * 1.3)
		for piece := 1.0; piece <= pieces; piece++ {
			sin, cos := math.Sincos(turn * piece / pieces)
			polygon = append(polygon, at.plus(left.times(cos)).plus(left.right().times(sin)))
		}
	}
	return polygon
}

func (c *pixelCanvas) text(at point, s style, words string) {
	at.y = math.Round(at.y + s.baseline())
	if s.centred {
		at.x -= s.width(words) / 2
	}
	place := func(p fixed.Point26_6) point {
		return at.plus(point{float64(p.X), float64(p.Y)}.times(s.size / float64(glyphScale)))
	}
	var polygons [][]point
	for _, r := range words {
		index, advance := s.glyph(&c.glyphs, r)
		// A glyph that fails to load has no segments, and leaves a gap.
		segments, _ := s.font().LoadGlyph(&c.glyphs, index, glyphScale, nil)
		for _, segment := range segments {
			first, last := place(segment.Args[0]), len(polygons)-1
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				polygons = append(polygons, []point{first})
			case sfnt.SegmentOpLineTo:
				polygons[last] = append(polygons[last], first)
			default: // TrueType curves are all quadratic.
				pen := polygons[last][len(polygons[last])-1]
				polygons[last] = append(polygons[last], bow(pen, first, place(segment.Args[1]), 3)[1:]...)
			}
		}
		at.x += advance
	}
	c.fill(s.tone.solid(), polygons...)
}

func (c *pixelCanvas) cells(corner image.Point, zoom int, pixels *image.Paletted) {
	colours := make([]color.RGBA, len(pixels.Palette))
	for i, colour := range pixels.Palette {
		colours[i] = color.RGBAModel.Convert(colour).(color.RGBA)
	}
	for y := range pixels.Rect.Dy() * zoom {
		row := pixels.Pix[y/zoom*pixels.Stride:]
		for x := range pixels.Rect.Dx() * zoom {
			c.page.SetRGBA(corner.X+x, corner.Y+y, colours[row[x/zoom]])
		}
	}
}
