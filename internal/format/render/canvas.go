package render

import (
	"image"
	"image/color"
	"math"
)

// canvas is all that a back end must draw. Coordinates are pixels from the top left.
type canvas interface {
	// fill paints the union of polygons that all wind the same way.
	fill(ink color.NRGBA, polygons ...[]point)
	// stroke paints the union of lines with round caps and joins. A line of one point is a disc.
	stroke(ink color.NRGBA, width float64, lines ...[]point)
	// text writes one line, which has been through [printable], with its middle at the height of at.
	text(at point, s style, words string)
	// cells paints each pixel of an opaque image as a square whose side is zoom.
	cells(corner image.Point, zoom int, pixels *image.Paletted)
}

// picture is a finished layout: its layers, painted in order on white, are all that a back end sees.
type picture struct {
	width, height int
	title         string
	layers        []func(canvas)
}

func (p *picture) add(layer func(canvas)) { p.layers = append(p.layers, layer) }

func (p *picture) paint(c canvas) {
	for _, layer := range p.layers {
		layer(c)
	}
}

// point is a position or a direction, with y growing downwards.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// right is the direction a quarter turn clockwise on the page.
func (p point) right() point { return point{-p.y, p.x} }

// unit is the same direction at length 1. The zero point stays zero.
func (p point) unit() point { return p.times(1 / max(p.length(), 1e-12)) }

func (p point) towards(q point, share float64) point { return p.plus(q.minus(p).times(share)) }

func heading(angle float64) point { return point{math.Cos(angle), math.Sin(angle)} }

// box is an upright rectangle.
type box struct{ low, high point }

func boxAround(centre, size point) box {
	return box{centre.minus(size.times(0.5)), centre.plus(size.times(0.5))}
}

func (b box) centre() point { return b.low.towards(b.high, 0.5) }
func (b box) size() point   { return b.high.minus(b.low) }

func (b box) grown(by float64) box {
	return box{b.low.minus(point{by, by}), b.high.plus(point{by, by})}
}

// nearest is the point of the box that is closest to p.
func (b box) nearest(p point) point {
	return point{min(max(p.x, b.low.x), b.high.x), min(max(p.y, b.low.y), b.high.y)}
}

func (b box) polygon() []point {
	return []point{b.low, {b.high.x, b.low.y}, b.high, {b.low.x, b.high.y}}
}
