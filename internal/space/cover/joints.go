package cover

import (
	"context"
	"math"
	"slices"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/base/anneal"
	"github.com/gridtour/gridtour/internal/base/cost"
	"github.com/gridtour/gridtour/internal/base/threshold"
)

// Cut takes a path apart into strokes, in order. It leaves out the stretches that cover nothing of their own, and
// breaks the rest at some places, where another order may join them otherwise. They cover all that the path does.
func (f *Floor) Cut(ctx context.Context, path []grid.Cell, seed uint64) (strokes []Stroke) {
	idle, random := f.idle(ctx, path), anneal.Random(seed)
	// Ordering takes memory for each stroke, so a long path has fewer cuts between its turns.
	const mostBetweenTurns = 10_000
	leastIdle, leastStroke, spacing := max(f.width/2, 1), f.width, max(12*f.width, len(path)/mostBetweenTurns)
	first := 0
	for i := 0; i < len(path); i++ {
		gap := 0
		for i+gap < len(path) && idle[i+gap] {
			gap++
		}
		turns := i > 0 && i+1 < len(path) && between(path[i-1], path[i]) != between(path[i], path[i+1])
		switch {
		case gap >= leastIdle:
			if i > first {
				strokes = append(strokes, path[first:i])
			}
			first, i = i+gap, i+gap-1
		case i-first >= leastStroke && (turns && random.Chance(0.7) || random.Below(spacing) == 0):
			// The two strokes share the cell only where that costs nothing.
			end := i + min(f.width-1, 1)
			strokes, first = append(strokes, path[first:end]), i
		}
	}
	if first < len(path) {
		strokes = append(strokes, path[first:])
	}
	return strokes
}

// idle marks cells of a path that can all go together with no loss.
func (f *Floor) idle(ctx context.Context, path []grid.Cell) []bool {
	t, idle := f.newTally(), make([]bool, len(path))
	for _, c := range path {
		if ctx.Err() != nil {
			return idle
		}
		t.add(f.spot(c), f.disc)
	}
	missed := t.missed
	for i := 1; i < len(path) && ctx.Err() == nil; i++ {
		t.remove(f.spot(path[i]), f.disc)
		idle[i] = t.missed == missed
		if !idle[i] {
			t.add(f.spot(path[i]), f.disc)
		}
	}
	return idle
}

// joints is the costs of going from the end of one stroke to that of another, the same both ways. They only steer:
// the turns are guessed from the straight line between the two.
type joints struct {
	cost.Table
	// factor scales the table, and turnCost is for 45 degrees.
	factor, turnCost cost.Cost
	ends             []end
	// at lists the ends at each of the table's places.
	at [][]int32
}

type end struct {
	cell  grid.Cell
	place int
	// out is the direction in which a stroke is left here.
	out direction
}

// Joints returns costs among the path's end (0), its start (1), and the first and last cells of each stroke in turn.
func (f *Floor) Joints(ctx context.Context, strokes []Stroke) (_ cost.Table, err error) {
	j := &joints{turnCost: cost.Cost(f.turnPrices()[2] / 2 * float64(f.unit)), factor: f.Factor}
	var cells []grid.Cell
	places := map[grid.Cell]int{}
	add := func(cell, before grid.Cell) {
		place, known := places[cell]
		if !known {
			place, places[cell] = len(cells), len(cells)
			cells, j.at = append(cells, cell), append(j.at, nil)
		}
		j.at[place] = append(j.at[place], int32(len(j.ends)))
		j.ends = append(j.ends, end{cell, place, between(before, cell)})
	}
	start, finish := f.Starts[0], f.Starts[0]
	if !f.Open() {
		finish = f.Ends[0]
	}
	add(finish, finish)
	add(start, moved(start, f.heading^4, int(1-f.heading/noDirection)))
	for _, s := range strokes {
		add(s[0], s[min(1, len(s)-1)])
		add(s[len(s)-1], s[max(0, len(s)-2)])
	}
	if len(cells) < threshold.Of(ctx).FewestOnDemand {
		j.Table, err = f.Engine.Matrix(ctx, cells, 1)
	} else {
		j.Table, err = f.Engine.Lazy(ctx, cells, 1)
	}
	return j, err
}

func (j *joints) Len() int { return len(j.ends) }

func (j *joints) Between(a, b int) cost.Cost {
	from, to := &j.ends[min(a, b)], &j.ends[max(a, b)]
	return j.factor*j.Table.Between(from.place, to.place) + j.turns(from, to)
}

func (j *joints) Floor(a, b int, enough cost.Cost) cost.Cost {
	return j.factor * j.Table.Floor(j.ends[min(a, b)].place, j.ends[max(a, b)].place, enough/j.factor+1)
}

func (j *joints) turns(from, to *end) cost.Cost {
	in := to.out
	if in != noDirection {
		in ^= 4
	}
	dx, dy := to.cell.X-from.cell.X, to.cell.Y-from.cell.Y
	// The nearest of the eight directions.
	const tan67 = 1 + math.Sqrt2
	if float64(abs(dx)) > tan67*float64(abs(dy)) {
		dy = 0
	} else if float64(abs(dy)) > tan67*float64(abs(dx)) {
		dx = 0
	}
	chord := toward(dx, dy)
	return j.turnCost * cost.Cost(max(eighths(from.out, in), eighths(from.out, chord)+eighths(chord, in)))
}

func (j *joints) Near(a int) (near []cost.Arc) {
	add := func(place int) {
		for _, b := range j.at[place] {
			if int(b) != a {
				near = append(near, cost.Arc{To: b, Cost: j.Between(a, int(b))})
			}
		}
	}
	add(j.ends[a].place)
	for _, arc := range j.Table.Near(j.ends[a].place) {
		add(int(arc.To))
	}
	return near
}

// Spanning joins all ends, whichever are asked for.
func (j *joints) Spanning([]int32) [][2]int32 {
	places := make([]int32, len(j.at))
	for place := range places {
		places[place] = int32(place)
	}
	pairs := slices.Clone(j.Table.Spanning(places))
	for i, pair := range pairs {
		pairs[i] = [2]int32{j.at[pair[0]][0], j.at[pair[1]][0]}
	}
	return pairs
}

func (j *joints) Fork() cost.Table {
	forked := *j
	forked.Table = j.Table.Fork()
	return &forked
}

// Join returns the path that enters the strokes at some of the places of their [Floor.Joints] in turn.
func (f *Floor) Join(ctx context.Context, strokes []Stroke, entries []int32) ([]grid.Cell, error) {
	path := []grid.Cell{f.Starts[0]}
	joinTo := func(cell grid.Cell) error {
		if cell == path[len(path)-1] {
			return nil
		}
		walk, err := f.Engine.Walk(ctx, []grid.Cell{path[len(path)-1], cell}, 1)
		if err == nil {
			path = append(path, walk.Path[1:]...)
		}
		return err
	}
	for _, entry := range entries {
		s := strokes[entry/2-1]
		if entry%2 == 1 {
			s = slices.Clone(s)
			slices.Reverse(s)
		}
		if err := joinTo(s[0]); err != nil {
			return nil, err
		}
		path = append(path, s[1:]...)
	}
	if !f.Open() {
		if err := joinTo(f.Ends[0]); err != nil {
			return nil, err
		}
	}
	return path, nil
}
