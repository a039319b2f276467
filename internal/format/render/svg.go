package render

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strconv"
)

// mostBlocks is how many rectangles of cells are worth their bytes. More become an embedded PNG.
const mostBlocks = 3000

// svgCanvas gathers elements as they are drawn.
type svgCanvas struct {
	out *bytes.Buffer
	err error
}

func (p *picture) writeSVG(w io.Writer) error {
	c := &svgCanvas{out: new(bytes.Buffer)}
	fmt.Fprintf(
		c.out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img"`+
			` font-family="Go,Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n", p.width,
		p.height)
	fmt.Fprintf(c.out, "<title>%s</title>\n"+`<rect width="%d" height="%d" fill="#fff"/>`+"\n",
		html.EscapeString(p.title), p.width, p.height)
	p.paint(c)
	c.out.WriteString("</svg>\n")
	if c.err != nil {
		return c.err
	}
	_, err := c.out.WriteTo(w)
	return err
}

func (c *svgCanvas) fill(ink color.NRGBA, polygons ...[]point) {
	c.path(svgPaint("fill", ink), polygons, "z")
}

func (c *svgCanvas) stroke(ink color.NRGBA, width float64, lines ...[]point) {
	c.path(fmt.Sprintf(`fill="none" %s stroke-width="%.3g"`, svgPaint("stroke", ink), width), lines, "")
}

// path writes relative moves between points rounded to a tenth of a pixel, so errors do not add up.
func (c *svgCanvas) path(attributes string, lines [][]point, ending string) {
	if len(lines) == 0 {
		return
	}
	fmt.Fprintf(c.out, `<path %s d="`, attributes)
	var data []byte
	for _, line := range lines {
		data = append(data[:0], 'M')
		var last point
		for i, p := range line {
			if i == 1 {
				data = append(data, 'l')
			} else if i > 1 {
				data = append(data, ' ')
			}
			tenths := point{math.Round(10 * p.x), math.Round(10 * p.y)}
			data = append(strconv.AppendFloat(data, (tenths.x-last.x)/10, 'f', -1, 64), ' ')
			data = strconv.AppendFloat(data, (tenths.y-last.y)/10, 'f', -1, 64)
			last = tenths
		}
		if len(line) == 1 {
			data = append(data, "h0"...)
		}
		c.out.Write(append(data, ending...))
	}
	c.out.WriteString("\"/>\n")
}

func (c *svgCanvas) text(at point, s style, words string) {
	fmt.Fprintf(c.out, `<text x="%.1f" y="%.1f" font-size="%.3g" %s`,
		at.x, at.y+s.baseline(), s.size, svgPaint("fill", s.tone.solid()))
	if s.bold {
		c.out.WriteString(` font-weight="bold"`)
	}
	if s.centred {
		c.out.WriteString(` text-anchor="middle"`)
	}
	fmt.Fprintf(c.out, ">%s</text>\n", html.EscapeString(words))
}

func (c *svgCanvas) cells(corner image.Point, zoom int, pixels *image.Paletted) {
	size := pixels.Rect.Size()
	blocks, few := mergedBlocks(pixels)
	if !few {
		var file bytes.Buffer
		if err := png.Encode(&file, enlarged(pixels, zoom)); err != nil {
			c.err = err
		}
		fmt.Fprintf(c.out, `<image x="%d" y="%d" width="%d" height="%d" style="image-rendering:pixelated" `+
			`href="data:image/png;base64,%s"/>`+"\n",
			corner.X, corner.Y, size.X*zoom, size.Y*zoom, base64.StdEncoding.EncodeToString(file.Bytes()))
		return
	}
	blocks[0] = []image.Rectangle{pixels.Rect}
	fmt.Fprintf(c.out, `<g transform="translate(%d %d) scale(%d)" shape-rendering="crispEdges">`+"\n", corner.X,
		corner.Y, zoom)
	for index, rectangles := range blocks {
		if len(rectangles) == 0 {
			continue
		}
		fmt.Fprintf(c.out, `<path %s d="`, svgPaint("fill", color.NRGBAModel.Convert(pixels.Palette[index]).(color.NRGBA)))
		for _, r := range rectangles {
			fmt.Fprintf(c.out, "M%d %dh%dv%dh-%[3]dz", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
		}
		c.out.WriteString("\"/>\n")
	}
	c.out.WriteString("</g>\n")
}

// mergedBlocks covers each colour but the first with rectangles: runs along a row, extended
// down while the next row repeats them. It gives up past mostBlocks.
func mergedBlocks(pixels *image.Paletted) (blocks [][]image.Rectangle, few bool) {
	blocks = make([][]image.Rectangle, len(pixels.Palette))
	width, total := pixels.Rect.Dx(), 0
	latestFrom := make([]int, width)
	for y := range pixels.Rect.Dy() {
		row := pixels.Pix[y*pixels.Stride:][:width]
		for from, to := 0, 0; from < width; from = to {
			index := row[from]
			for to < width && row[to] == index {
				to++
			}
			if index == 0 {
				continue
			}
			if same, i := blocks[index], latestFrom[from]; i < len(same) && same[i].Min.X == from &&
				same[i].Max == image.Pt(to, y) {
				same[i].Max.Y++
				continue
			}
			total++
			if total > mostBlocks {
				return nil, false
			}
			latestFrom[from], blocks[index] = len(blocks[index]), append(blocks[index], image.Rect(from, y, to, y+1))
		}
	}
	return blocks, true
}

// enlarged repeats pixels, so that cells stay sharp in viewers that smooth what they scale.
func enlarged(pixels *image.Paletted, zoom int) *image.Paletted {
	large := image.NewPaletted(image.Rectangle{Max: pixels.Rect.Max.Mul(zoom)}, pixels.Palette)
	for y := range large.Rect.Dy() {
		from := pixels.Pix[y/zoom*pixels.Stride:]
		for x := range large.Rect.Dx() {
			large.Pix[y*large.Stride+x] = from[x/zoom]
		}
	}
	return large
}

func svgPaint(property string, ink color.NRGBA) string {
	attributes := fmt.Sprintf(`%s="#%02x%02x%02x"`, property, ink.R, ink.G, ink.B)
	if ink.A < 255 {
		attributes += fmt.Sprintf(` %s-opacity="%.2f"`, property, float64(ink.A)/255)
	}
	return attributes
}
