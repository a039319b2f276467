package main

import (
	"fmt"
	"math"
	"os"
	"strings"
)

// series is a line of seconds against stops.
type series struct {
	name   string
	points [][2]float64
}

func (s *series) add(stops int, seconds float64) {
	if !math.IsInf(seconds, 1) {
		s.points = append(s.points, [2]float64{float64(stops), seconds})
	}
}

// writePlot draws up to two lines on logarithmic axes.
func writePlot(path string, lines ...series) {
	const left, right, top, bottom = 70.0, 610.0, 50.0, 330.0
	x := func(stops float64) float64 { return left + (right-left)*math.Log10(stops/10)/2 }
	y := func(seconds float64) float64 { return bottom - (bottom-top)*math.Log10(seconds/1e-3)/4.3 }
	var svg strings.Builder
	svg.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 380"
 font-family="sans-serif" font-size="13" fill="#334">
<rect width="640" height="380" fill="#fff"/>
<text x="70" y="26" font-size="15" font-weight="bold">Median time to a proven round trip, one core</text>
<text x="340" y="370" text-anchor="middle">stops</text>
`)
	for _, seconds := range []float64{1e-3, 1e-2, 0.1, 1, 10} {
		fmt.Fprintf(&svg, `<path d="M%g %.1fH%g" stroke="#dde"/><text x="%g" y="%.1f" text-anchor="end">%s</text>`+"\n",
			left, y(seconds), right, left-8, y(seconds)+4, duration(seconds))
	}
	for _, stops := range []float64{10, 20, 50, 100, 200, 500, 1000} {
		fmt.Fprintf(&svg, `<text x="%.1f" y="%g" text-anchor="middle">%g</text>`+"\n", x(stops), bottom+20, stops)
	}
	for i, line := range lines {
		colour, points := [2]string{"#1d63d8", "#d9631e"}[i], ""
		for _, p := range line.points {
			points += fmt.Sprintf("%.1f,%.1f ", x(p[0]), y(p[1]))
			fmt.Fprintf(&svg, `<circle cx="%.1f" cy="%.1f" r="4" fill="%s"/>`+"\n", x(p[0]), y(p[1]), colour)
		}
		if points != "" {
			fmt.Fprintf(&svg, `<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/><text x="%g" y="%g" `+
				`text-anchor="end" fill="%[2]s">%[5]s</text>`+"\n",
				points, colour, right, bottom-14-20*float64(i), line.name)
		}
	}
	check(os.WriteFile(path, []byte(svg.String()+"</svg>\n"), 0o600))
}
