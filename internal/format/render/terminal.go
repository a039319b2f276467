package render

import (
	"strings"
	"unicode/utf8"

	"github.com/gridtour/gridtour/grid"
)

// ANSI graphic renditions.
const (
	ansiFaint  = "90"
	ansiRoute  = "36"
	ansiStart  = "1;32"
	ansiStop   = "1;35"
	ansiAlert  = "1;31"
	ansiRule   = "33"
	ansiBarred = "31"
)

// glyph is a cell as two characters, of which a narrow map shows the first.
type glyph struct{ text, rendition string }

// Terminal returns the route drawn on the map, and false if the map does not fit. Cells are two columns
// wide if there is room. A cell with several things on it shows +, and is spelt out below the map
// while rows remain; a stop whose number is wider than a cell shows *, and the first few are spelt out too.
// Every line ends in a newline. No names are written, so no user's text reaches the terminal.
func Terminal(s Scene, columns, rows int, colour bool) (string, bool) {
	s = s.withPaths()
	if s.check() != nil || s.Problem.Grid.Width() > columns || s.Problem.Grid.Height() > rows {
		return "", false
	}
	width, height := s.Problem.Grid.Width(), s.Problem.Grid.Height()
	cellWidth := min(2, columns/width)
	glyphs, g := routeGlyphs(&s), newGround(&s.Problem)
	const mostSpelt = 12
	var notes []string
	if s.Problem.Cover == nil {
		notes = routeKey(len(s.Result.Routes), columns)
	}
	for _, place := range newItinerary(&s).sites {
		mark, told := siteGlyph(place, cellWidth)
		if utf8.RuneCountInString(mark.text) == 1 {
			mark.text += filler(glyphs[place.cell])
		}
		glyphs[place.cell] = mark
		if !told || strings.HasPrefix(mark.text, "*") && len(notes) < mostSpelt {
			notes = append(notes, printable(place.spelt(s.Problem.Grid), columns))
		}
	}
	var out strings.Builder
	for y := range height {
		var line strings.Builder
		rendition := ""
		for x := range width {
			cell := grid.Cell{X: x, Y: y}
			shown, marked := glyphs[cell]
			if !marked {
				shown = groundGlyph(g, cell)
			}
			if colour && shown.rendition != rendition {
				rendition = shown.rendition
				line.WriteString("\x1b[0;" + rendition + "m")
			}
			line.WriteString(string([]rune(shown.text)[:cellWidth]))
		}
		out.WriteString(strings.TrimRight(line.String(), " "))
		if colour {
			out.WriteString("\x1b[0m")
		}
		out.WriteByte('\n')
	}
	for _, note := range notes[:min(len(notes), rows-height)] {
		out.WriteString(note + "\n")
	}
	return out.String(), true
}

// filler is the second character of a cell: the route's line if it carries on to the right.
func filler(under glyph) string {
	if strings.HasSuffix(under.text, "─") {
		return "─"
	}
	return " "
}

// siteGlyph returns false if the glyph stands for several things.
func siteGlyph(s *site, cellWidth int) (_ glyph, told bool) {
	tokens := s.tokens()
	mark := glyph{"*", ansiStop}
	if len(tokens) == 1 && utf8.RuneCountInString(tokens[0]) <= cellWidth {
		mark.text = tokens[0]
	}
	switch {
	case s.start:
		return glyph{"S", ansiStart}, len(s.calls) == 0 && !s.end && !s.depot
	case s.end:
		return glyph{"E", ansiStart}, len(s.calls) == 0 && !s.depot
	case s.depot:
		return glyph{"D", ansiStart}, len(s.calls) == 0
	case len(s.calls) > 1:
		return glyph{"+", ansiStop}, false
	case s.calls[0].route > 0:
		return vehicleGlyph(s.calls[0], cellWidth), true
	case s.calls[0].skipped:
		mark.rendition = ansiAlert
	}
	return mark, true
}

func groundGlyph(g ground, cell grid.Cell) glyph {
	switch g.shade(cell) {
	case wallShade:
		return glyph{"██", ansiFaint}
	case blockedShade:
		return glyph{"██", ansiBarred}
	case doorShade:
		return glyph{"▓▓", ansiRule}
	case voidShade:
		return glyph{"  ", ansiFaint}
	case keepOutShade:
		return glyph{"▒▒", ansiBarred}
	case unknownShade:
		return glyph{"░░", ansiFaint}
	case clearanceShade:
		return glyph{"::", ansiFaint}
	case floorShade, openUnknownShade:
		return glyph{"· ", ansiFaint}
	}
	// One-way and priced cells show their own character, unless it could be misread or is not plain ASCII.
	terrain := rune(g.Map.At(cell))
	if terrain <= ' ' || terrain == rune(grid.Floor) || terrain > '~' || strings.ContainsRune("0123456789SED*+", terrain) {
		terrain = '~'
	}
	return glyph{string(terrain) + " ", ansiRule}
}
