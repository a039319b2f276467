package floorplan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// span writes the least and the greatest of some ascending lengths.
func span(lengths []float64) string {
	least, most := routefile.Rounded(lengths[0], 2), routefile.Rounded(lengths[len(lengths)-1], 2)
	if least == most {
		return least + " m"
	}
	return least + " to " + most + " m"
}

// layoutHint names the flag of the layout command that overrules a guess. No field does that.
func (o Options) layoutHint(flag string) string {
	if o.Spelling == textio.AsFields {
		return ""
	}
	return " (" + flag + ")"
}

func (p *Plan) explain(racks []string, o Options, start grid.Point) {
	cell := p.frame.CellSize()
	p.Assumed = racks
	p.Assumed = append(p.Assumed, fmt.Sprintf("The floor is %s by %s m, in cells of %s m%s.",
		number(cell*float64(p.inside().Dx())), number(cell*float64(p.inside().Dy())), number(cell),
		o.layoutHint("--cell-size")))
	if o.OneWay {
		p.Assumed = append(p.Assumed, "Aisles are one-way by turns, and cross aisles go both ways.")
	}
	if o.Start == nil {
		p.Assumed = append(p.Assumed,
			fmt.Sprintf("Trips start in the corner, at %s,%s (%s).", number(start.X), number(start.Y), o.Spelling.Of("--start")))
	}
}

func (f *floor) countRows() (rows int) {
	for _, z := range f.zones {
		rows += len(z.rows)
	}
	return rows
}

// describe says what was made of bins' positions.
func (f *floor) describe(o Options) (sentences []string) {
	say := func(format string, values ...any) { sentences = append(sentences, fmt.Sprintf(format, values...)) }
	along := "y"
	if f.alongX {
		along = "x"
	}
	say("Lengths are metres (%s), and y runs upwards.", o.Spelling.Of("--unit"))
	say("The racks hold %s in %s along %s%s.",
		routefile.Count(len(f.bins), "bin"), routefile.Count(f.countRows(), "row"), along, o.layoutHint("--aisles-along"))
	if len(f.aisles) > 0 {
		say("Rows that are %s apart have an aisle between them%s.", span(f.aisles), o.layoutHint("--min-aisle"))
	}
	if len(f.backs) > 0 {
		say("Rows that are %s apart stand back to back.", span(f.backs))
	} else if !slices.ContainsFunc(f.bins, func(b Bin) bool { return b.Sides != nil }) {
		say("No rows stand back to back, so a bin is picked from either side.")
	}
	if len(f.crossings) > 0 {
		say("There is a cross aisle at each end, and in each gap of %s that runs through all rows: %s%s.",
			span(f.crossings), f.listCrossings(along), o.layoutHint("--min-cross-aisle"))
	} else {
		say("There is a cross aisle at each end, and none between%s.", o.layoutHint("--min-cross-aisle"))
	}
	return sentences
}

func (f *floor) listCrossings(along string) string {
	const mostListed = 6
	var middles []string
	for i := 1; i < len(f.blocks) && i <= mostListed; i++ {
		middles = append(middles, routefile.Rounded((f.blocks[i-1].to+f.blocks[i].from)/2, 2))
	}
	if len(f.crossings) > mostListed {
		middles = append(middles, "...")
	}
	return along + " = " + strings.Join(middles, ", ")
}

func (p *Plan) doubt(f *floor, o Options) {
	const widestAisle, narrowestAisle, manyRows, fewInARow = 15, 0.7, 8, 5
	say := func(format string, values ...any) { p.Doubts = append(p.Doubts, fmt.Sprintf(format, values...)) }
	if f.aisle() > widestAisle {
		say("aisles of %s m are unlikely; if the positions are not metres, give their %s",
			number(f.aisle()), o.Spelling.Of("--unit"))
	} else if len(f.aisles) > 0 && f.aisles[0] < narrowestAisle {
		say("an aisle of %s m is unlikely; look for bins that are out of line", number(f.aisles[0]))
	}
	if rows := f.countRows(); rows > manyRows && len(p.Bins) < 2*rows {
		say("the bins do not stand in rows along x or y, so the racks drawn are not the real ones; give a map")
	} else if len(f.crossings) > 0 && len(p.Bins) < fewInARow*rows && !f.allSided {
		say("with so few bins, a gap may be taken for a cross aisle that is none; give all the bins, picked or not")
	}
	for i, c := range p.Cells {
		if p.rows[c.Y-1][c.X] == '#' && p.rows[c.Y+1][c.X] == '#' && p.rows[c.Y][c.X-1] == '#' && p.rows[c.Y][c.X+1] == '#' {
			say("bin %s has no aisle beside it", textio.Excerpt(p.Bins[i].Name))
			break
		}
	}
}
