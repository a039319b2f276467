package contest

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gridtour/gridtour/grid"
	"github.com/gridtour/gridtour/internal/testkit/oracle"
)

type judge func(context.Context, string, io.Reader, io.Writer, int) error

// drawCase returns a map's rows with marks on distinct cells, and the answer by the oracle.
func drawCase(random *rand.Rand, side int, marks string, wall byte, ordered bool) (rows string, count, answer int) {
	g := oracle.Map(random, 1+random.IntN(side), 1+random.IntN(side), "")
	text := bytes.ReplaceAll([]byte(oracle.Rows(g)), []byte("#"), []byte{wall})
	fields := map[grid.Cell]map[grid.Cell]float64{}
	e := oracle.Errand[grid.Cell]{Leg: func(from, to grid.Cell) float64 {
		if c, reached := fields[from][to]; reached {
			return c
		}
		return math.Inf(1)
	}}
	for _, cell := range oracle.FreeCells(random, g, 1+random.IntN(len(marks))) {
		if fields[cell] != nil {
			continue
		}
		text[cell.Y*(g.Width()+1)+cell.X] = marks[len(fields)]
		if len(fields) == 0 {
			e.Start = cell
		} else if e.Stops = append(e.Stops, []grid.Cell{cell}); ordered && len(e.Stops) > 1 {
			e.Before = append(e.Before, [2]int32{int32(len(e.Stops) - 2), int32(len(e.Stops) - 1)})
		}
		fields[cell] = oracle.Distances(g, grid.Rules{}, cell)
	}
	answer = -1
	if !math.IsInf(e.Cheapest(), 1) {
		answer = int(e.Cheapest())
	}
	return string(text), len(e.Stops), answer
}

func size(rows string) (width, height int) {
	return strings.IndexByte(rows, '\n'), strings.Count(rows, "\n")
}

func TestRobotMatchesTheOracle(t *testing.T) {
	oracle.Trials(t, 4, func(random *rand.Rand) {
		var input, want, got strings.Builder
		for range 100 {
			rows, _, answer := drawCase(random, oracle.Pick(random, 8, 20, 32, 45), "o********", 'x', false)
			width, height := size(rows)
			fmt.Fprintf(&input, "%d %d\n%s", width, height, rows)
			fmt.Fprintln(&want, answer)
		}
		source := oracle.Pick(random, iotest.HalfReader, iotest.OneByteReader)(strings.NewReader(input.String() + "0 0\n"))
		if err := Robot(t.Context(), "cases", source, &got, 3); err != nil || got.String() != want.String() {
			t.Fatalf("error %v, and answers\n%s\nnot\n%s", err, got.String(), want.String())
		}
	})
}

func TestCheeseMatchesTheOracle(t *testing.T) {
	oracle.Trials(t, 150, func(random *rand.Rand) {
		rows, count, answer := drawCase(random, oracle.Pick(random, 10, 80), "S123456789", 'X', true)
		width, height := size(rows)
		var got strings.Builder
		if err := Cheese(t.Context(), "town", strings.NewReader(fmt.Sprintf("%d %d %d\n%s", height, width, count, rows)),
			&got, 2); err != nil || got.String() != fmt.Sprintln(answer) {
			t.Fatalf("error %v and answer %s, not %d, on\n%s", err, got.String(), answer, rows)
		}
	})
}

func TestUntidyAndBadInput(t *testing.T) {
	for _, c := range []struct {
		judge                judge
		input, answers, want string
	}{
		{Robot, "\uFEFF3 1\r\no.* \r\n\r\n2 1\r*o\r0 0\rignored", "2\n1\n", ""},
		{Robot, "\xFF\xFE2\x00 \x001\x00\n\x00o\x00*\x00", "1\n", ""},
		{Robot, "41 1\n" + strings.Repeat("*.", 10) + "o" + strings.Repeat(".*", 10), "60\n", ""},
		{Robot, "", "", "in: case 1: the input is empty"},
		{Robot, "2 1\no*\n2 1\n.*\n", "1\n", "in, line 3: case 2: the map has no robot"},
		{Robot, "2 1\no*\n2 2\noo\n", "1\n", "in, line 4, column 2: case 2: 'o' is a second robot"},
		{Robot, "2 2\no*\n", "", "in, line 2: case 1: the input ends after 1 of 2 rows"},
		{Robot, "2 1\no*.\n", "", "in, line 2: case 1: the row has 3 cells"},
		{Robot, "2 1\noé\n", "", "in, line 2, column 2: case 1: 'é' is not one of"},
		{Robot, "2 -1\n", "", "in, line 1: case 1: expected the header"},
		{Robot, "99999999999999999999 1\n", "", "in, line 1: case 1: a number in the header"},
		{Robot, "900000 900000\n", "", "in, line 1: case 1: a map of 900000x900000 is too large"},
		{Cheese, "1 3 2\nS.1\n", "", "in, line 1: cheese 2 is missing"},
		{Cheese, "1 3 1\n..1\n", "", "in, line 1: the map has no start"},
		{Cheese, "1 3 1\nS11\n", "", "in, line 2, column 3: '1' is drawn twice"},
		{Cheese, "1 3 1\nS12\n", "", "in, line 2, column 3: '2' is past"},
		{Cheese, "1 2 1\nS1\n..\n", "", "in, line 3: the header says 1 rows, but there are more"},
	} {
		var got strings.Builder
		err := c.judge(t.Context(), "in", strings.NewReader(c.input), &got, 1)
		if got.String() != c.answers || (err == nil) != (c.want == "") ||
			err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q gave %q and %v", c.input, got.String(), err)
		}
	}
}

func TestRobotAnswersEachCaseBeforeTheNextComes(t *testing.T) {
	cases, feed := io.Pipe()
	answers, sink := io.Pipe()
	go func() { sink.CloseWithError(Robot(t.Context(), "pipe", cases, sink, 2)) }()
	defer feed.Close()
	lines := bufio.NewScanner(answers)
	for width := 2; width < 40; width += 9 {
		fmt.Fprintf(feed, "%d 1\no%s*\n", width, strings.Repeat(".", width-2))
		lines.Scan()
		if lines.Text() != fmt.Sprint(width-1) {
			t.Fatalf("got %q for width %d", lines.Text(), width)
		}
	}
}

func TestSmallCasesAllocateNothing(t *testing.T) {
	allocations := func(cases int) float64 {
		input := strings.Repeat("7 3\no..*..*\n.xxx.x.\n*..*..*\n", cases)
		return testing.AllocsPerRun(3, func() {
			if err := Robot(t.Context(), "cases", strings.NewReader(input), io.Discard, 1); err != nil {
				t.Fatal(err)
			}
		})
	}
	if few, many := allocations(2000), allocations(12000); many-few > 100 {
		t.Errorf("10,000 more cases took %v more allocations", many-few)
	}
}

func FuzzJudges(f *testing.F) {
	f.Add("3 2\no.*\nx.*\n0 0\n")
	f.Add("2 3 2\nS.1\nX.2\n")
	f.Fuzz(func(t *testing.T, input string) {
		for _, j := range []judge{Robot, Cheese} {
			if err := j(t.Context(), "in", strings.NewReader(input[:min(len(input), 200)]), io.Discard, 1); err != nil &&
				!strings.HasPrefix(err.Error(), "in") {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
	})
}
