package mapfile

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/bitmap"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/valetudo"
)

// vacuumMap has pixels of 10 cm. In its rows # is wall, . floor, ? unmapped, and a letter a room.
func vacuumMap(rows string, entities ...string) string {
	var layers []string
	lines := strings.Split(rows, "/")
	for _, symbol := range "#.ab" {
		var runs []string
		for y, row := range lines {
			for x := 0; x < len(row); x++ {
				if count := len(row[x:]) - len(strings.TrimLeft(row[x:], string(symbol))); count > 0 {
					runs, x = append(runs, fmt.Sprintf("%d,%d,%d", x, y, count)), x+count
				}
			}
		}
		kind := map[rune]string{
			'#': `"wall"`, '.': `"floor"`, 'a': `"segment", "metaData": {"segmentId": "1", "name": "Küche"}`,
			'b': `"segment", "metaData": {"segmentId": 7}`,
		}[symbol]
		if runs != nil {
			layers = append(layers,
				fmt.Sprintf(`{"type": %s, "pixels": [], "compressedPixels": [%s]}`, kind, strings.Join(runs, ",")))
		}
	}
	return fmt.Sprintf(`{"metaData": {"version": 2}, "size": {"x": %d, "y": %d}, "pixelSize": 10,`+"\n"+
		`"layers": [%s], "entities": [%s]}`,
		10*len(lines[0])-3, 10*len(lines), strings.Join(layers, ","), strings.Join(entities, ","))
}

func entity(kind, points string) string {
	return fmt.Sprintf(`{"type": %q, "points": [%s]}`, kind, points)
}

func dock(points string) string { return entity("charger_location", points) }

func TestValetudoMaps(t *testing.T) {
	const open = "..../..../...."
	for _, c := range []struct{ file, cells, places, warning string }{
		{vacuumMap("#aaa.b?/#aaa.??/#aaa#??", dock("41,2")), "#.....?/#....??/#...#??", "0.41,0.02 Küche=0.25,0.15 room 7=0.55,0.05", ""},
		{`{"pixelSize": 5, "size": {"x": 5, "y": 5}, "layers": [{"type": "floor", "pixels": [1,0, 2,1]}]}`, "?.?/??.", "", ""},
		{vacuumMap(open, entity("no_go_area", "10,0,30,0,30,12,10,12"), entity("no_mop_area", "0,0,40,0,40,30")), ".##./.##./....", "", ""},
		{vacuumMap(open, entity("virtual_wall", "0,0,29,29")), "##../.##./..#.", "", ""},
		{vacuumMap(open, entity("robot_position", "15,25")), open, "0.15,0.25", "where the robot stands"},
		{vacuumMap(open, entity("obstacle", "15,25")), open, "", "have no size"},
		{vacuumMap(open, entity("moat", "15,25")), open, "", `unknown type "moat"`},
		{vacuumMap("?##?/.#../?#..", dock("14,15")), "?##?/.#../?#..", "0.25,0.15", "the dock at 0.14,0.15 is not on the open floor"},
		{vacuumMap("?#..", dock("5,5")), "?#..", "0.05,0.05", "give a start"},
		{vacuumMap("....", dock("500,5")), "....", "5,0.05", "give a start"},
		{vacuumMap("aaaaa/aaaaa/aaaaa", dock("5,5"), entity("virtual_wall", "15,0,15,30")), ".#.../.#.../.#...", "0.05,0.05 Küche=0.05,0.15", ""},
		{vacuumMap("a.#b", dock("15,5"), entity("no_go_area", "0,0,9,0,9,9")), "#.#.", "0.15,0.05 room 7=0.35,0.05", `the room "Küche" has no floor`},
	} {
		for _, compression := range []string{"", "zlib"} {
			m := parse(t, "m", string(compressed(compression, []byte(c.file))), Options{})
			var places []string
			if m.Start != nil {
				places = append(places, m.Start.String())
			}
			for _, stop := range m.Stops {
				places = append(places, fmt.Sprintf("%s=%v", stop.Name, stop.At))
			}
			warnings := strings.Join(m.Warnings, "\n")
			if drawn(m) != c.cells || strings.Join(places, " ") != c.places || !strings.Contains(warnings, c.warning) ||
				c.warning == "" && warnings != "" {
				t.Errorf("%s\ngot %s, %q, %q", c.file, drawn(m), places, warnings)
			}
		}
	}
}

func TestBadValetudoMaps(t *testing.T) {
	good := vacuumMap("..")
	changed := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for _, c := range [][2]string{
		{good[:len(good)-5], "not valid JSON"},
		{changed(`"pixelSize": 10`, `"pixelSize": 0`), "pixelSize: 0 is not"},
		{changed(`"pixelSize": 10,`, ""), "pixelSize is missing"},
		{changed(`"version": 2`, `"version": 3`), "versions 1 and 2"},
		{changed("0,0,2", "0,0"), "line 2: layers[0].compressedPixels: the list has 2 numbers"},
		{changed("0,0,2", "0,-1,2"), "-1 is not a number of pixels"},
		{changed("0,0,2", ""), "no layer has any pixels"},
		{changed("0,0,2", "9000,9000,1"), "9001x9001 is too large"},
		{changed("0,0,2", strings.Repeat("0,0,1000000,", 70)+"0,0,1"), "too many pixels"},
		{vacuumMap("..", entity("virtual_wall", "1,2")), "entities[0]: the virtual_wall has too few points"},
		{string(compressed("zlib", []byte(good))[:100]), "cut short"},
		{string(compressed("zlib", []byte("{"+strings.Repeat(" ", textio.ListBytes)))), "64 MiB unpacked"},
		{`{"rows": ["S*"]}`, "neither a Tiled map"},
	} {
		refused(t, "m.json", c[0], Options{}, c[1])
	}
}

func TestARoomsStopIsItsDeepestCell(t *testing.T) {
	const side = 14
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var room []valetudo.Run
		floor := bitmap.New(side, side)
		for _, y := range random.Perm(side) {
			room = append(room, valetudo.Run{Y: int32(y), X: 5, Count: side - 5}, valetudo.Run{Y: int32(y), Count: 5})
			for x := range side {
				if random.IntN(25) > 0 {
					floor.Set(floor.Spot(x, y))
				}
			}
		}
		depth := func(c grid.Cell) int {
			least := min(c.X+1, c.Y+1, side-c.X, side-c.Y)
			for i := range side * side {
				if x, y := i%side, i/side; !floor.Has(floor.Spot(x, y)) {
					least = min(least, max(x-c.X, c.X-x, y-c.Y, c.Y-y))
				}
			}
			return least
		}
		best, _ := deepest(room, floor)
		for i := range side * side {
			if other := (grid.Cell{X: i % side, Y: i / side}); depth(other) > depth(best) {
				t.Fatalf("%v is deeper than %v", other, best)
			}
		}
	}
}
