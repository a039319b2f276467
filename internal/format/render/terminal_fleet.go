package render

import (
	"strconv"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/fleetview"
)

// routeLetters mark a fleet's stops, so that the routes can be told apart without colour.
const routeLetters = "abcdefghijklmnopqrstuvwxyz"

func routeRendition(route int) string {
	renditions := [...]string{"94", "91", "36", "95", "93", "92", "34", "35"}
	return renditions[route%len(renditions)]
}

// routeGlyphs draws all the paths. A cell has its route's colour if only one of a fleet's passes it.
func routeGlyphs(s *Scene) map[grid.Cell]glyph {
	const shared = "37"
	glyphs, owners := pathGlyphs(s.Problem.Grid, pathsOf(fleetview.Routes(&s.Result))...), map[grid.Cell]int{}
	for i, route := range s.Result.Routes {
		for _, cell := range route.Path {
			owner, owned := owners[cell]
			if !owned {
				owners[cell], glyphs[cell] = i, glyph{glyphs[cell].text, routeRendition(i)}
			} else if owner != i {
				glyphs[cell] = glyph{glyphs[cell].text, shared}
			}
		}
	}
	return glyphs
}

// vehicleGlyph is a stop's route as a letter, and its number there if that fits.
func vehicleGlyph(c call, cellWidth int) glyph {
	mark := glyph{string(routeLetters[(c.route-1)%len(routeLetters)]), "1;" + routeRendition(c.route-1)}
	if number := strconv.Itoa(c.number); 1+len(number) <= cellWidth {
		mark.text += number
	}
	return mark
}

// routeKey explains the letters, if there are any.
func routeKey(routes, columns int) []string {
	switch {
	case routes == 0:
		return nil
	case routes > len(routeLetters):
		return []string{printable("A stop's letter is its route: a to z in the order below, and then again", columns)}
	}
	return []string{printable("A stop's letter is its route: a is the first vehicle below", columns)}
}
