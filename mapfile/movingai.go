package mapfile

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/kernel"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// readMovingAI reads the format of Sturtevant's benchmarks (2012), for a walker on land.
func (s source) readMovingAI(text []byte) (*Map, error) {
	const walls = "@OTWotw"
	var width, height int
	var rows []row
	inBody := false
	for line, content := range textio.Lines(text) {
		var err error
		content = bytes.TrimSpace(content)
		switch {
		case len(content) == 0:
			err = s.checkLine(line)
		case !inBody:
			inBody, err = s.readMovingAIHeader(line, content, &width, &height)
		case len(rows) == height:
			err = textio.Errorf(s.name, line, "the header says %d rows, but there are more", height)
		case len(content) != width || utf8.RuneCount(content) != width:
			err = textio.Errorf(s.name, line, "the row has %d cells, but the header says %d plain letters",
				utf8.RuneCount(content), width)
		default:
			rows = append(rows, row{line, content})
		}
		if err != nil {
			return nil, err
		}
	}
	if !inBody {
		return nil, textio.Errorf(s.name, 0, `the header does not end with a line "map"`)
	}
	if len(rows) < height {
		return nil, textio.Errorf(s.name, 0, "the header says %d rows, but there are only %d", height, len(rows))
	}
	r, err := s.newRaster(width, height)
	if err != nil {
		return nil, err
	}
	m := &Map{Grid: (*grid.Grid)(r), Format: MovingAI, Moves: 8, name: s.name, unpriceable: walls + "gsbe"}
	err = s.paintRows(r, rows, kernel.NewAlphabet(".", walls), func(symbol rune, x, y int) error {
		// Grass, swamp, a ground variant and the League of Robot Runners' drop-off are floor that can be priced.
		symbol = unicode.ToUpper(symbol)
		if !strings.ContainsRune("GSBE", symbol) {
			return fmt.Errorf("%q is not a Moving AI terrain: . G S B E are free and @ O T W are blocked", symbol)
		}
		return r.Paint(r.Open().Spot(x, y), symbol)
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// readMovingAIHeader reads one line, and reports whether it ends the header.
func (s source) readMovingAIHeader(line int, content []byte, width, height *int) (last bool, err error) {
	fields := strings.Fields(strings.ToLower(string(content[:min(len(content), 200)])))
	switch key, size := fields[0], height; {
	case key == "map" && len(fields) == 1:
		if *width == 0 || *height == 0 {
			return false, textio.Errorf(s.name, line, "the header must give a height and a width above 0")
		}
		return true, s.checkSize(line-1, *width, *height)
	case key == "type" && len(fields) == 2:
		if fields[1] != "octile" {
			return false, textio.Errorf(s.name, line, "Moving AI maps of type %s are not supported, only octile",
				textio.Excerpt(fields[1]))
		}
	case (key == "height" || key == "width") && len(fields) == 2:
		if key == "width" {
			size = width
		}
		if *size, err = strconv.Atoi(fields[1]); err != nil {
			return false, textio.Errorf(s.name, line, "the %s %s is not a whole number in range", key, textio.Excerpt(fields[1]))
		}
	default:
		return false, textio.Errorf(s.name, line, "expected type, height, width or map, not %s", textio.Excerpt(content))
	}
	return false, nil
}
