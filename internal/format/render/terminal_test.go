package render

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

func corridor(t *testing.T) Scene {
	return solved(t, gridtour.Problem{
		Grid: oracle.Draw(
			".....#.",
			"####.##",
			"<.....~"),
		Rules:           grid.Rules{Costs: map[grid.Terrain]int{'~': 2}},
		End:             new(xy(1, 2)),
		Stops:           []gridtour.Stop{{Name: "\x1b[2J", At: xy(3, 0)}, {At: xy(5, 2)}, {At: xy(5, 2)}, {At: xy(6, 0)}},
		SkipUnreachable: true,
	})
}

func TestTerminal(t *testing.T) {
	diagonal := solved(t, gridtour.Problem{
		Grid: oracle.Draw("...", "...", "..."), Rules: grid.Rules{Moves: 8}, End: new(xy(2, 2)),
	})
	for _, test := range []struct {
		scene         Scene
		columns, rows int
		want          []string
	}{
		{corridor(t), 14, 4, []string{
			"S─→───1─╮ ██×",
			"████████↓ ████",
			"< E───←─┴─+ ~",
			"Cell 5,2: 2, 3",
		}},
		{corridor(t), 13, 3, []string{
			"S→─1╮█×",
			"████↓██",
			"<E─←┴+~",
		}},
		{diagonal, 80, 24, []string{
			"S · ·",
			"· ↘ ·",
			"· · E",
		}},
	} {
		if got, fits := Terminal(test.scene, test.columns, test.rows, false); !fits ||
			got != strings.Join(test.want, "\n")+"\n" {
			t.Errorf("in %dx%d:\n%swant\n%s", test.columns, test.rows, got, strings.Join(test.want, "\n"))
		}
	}
}

func TestTerminalRefusesWhatDoesNotFit(t *testing.T) {
	for _, size := range [][2]int{{6, 3}, {7, 2}, {0, 0}, {-1, 9}} {
		if got, fits := Terminal(corridor(t), size[0], size[1], false); fits || got != "" {
			t.Errorf("in %v: %q", size, got)
		}
	}
}

func TestTerminalColourAddsOnlyRenditions(t *testing.T) {
	plain, _ := Terminal(corridor(t), 80, 24, false)
	coloured, _ := Terminal(corridor(t), 80, 24, true)
	if stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""); coloured == plain ||
		stripped != plain {
		t.Errorf("coloured %q, plain %q", coloured, plain)
	}
}
