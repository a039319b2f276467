package evidence

import (
	"bufio"
	"io"
	"slices"
	"strconv"

	"github.com/gridtour/gridtour/internal/solve/tour/cuts"
)

// Case is a proof for the routes between some ends: a start and, unless they finish at their last stop, an end.
type Case[Place comparable] struct {
	Ends  []Place
	Proof *Proof[Place]
}

// Units say what a step costs: its length times its cell's price in hundredths, divided by Quantum.
type Units struct{ Straight, Diagonal, Quantum int64 }

// Write writes a certificate. It asks for the cell of each place.
func Write[Place comparable](out io.Writer, units Units, cases []Case[Place], cell func(Place) (x, y int)) error {
	w := &writer{Writer: bufio.NewWriter(out)}
	w.line("gridtour-certificate", 1)
	w.line("units", units.Straight, units.Diagonal, units.Quantum)
	withCells := func(numbers []int64, places []Place) []int64 {
		for _, place := range places {
			x, y := cell(place)
			numbers = append(numbers, int64(x), int64(y))
		}
		return numbers
	}
	for _, c := range cases {
		w.line("case", withCells(nil, c.Ends)...)
		for _, stop := range c.Proof.Stops {
			for _, group := range stop.Groups {
				w.line("group", withCells([]int64{int64(stop.Index)}, group)...)
			}
		}
		switch {
		case c.Proof.Order:
			w.line("order")
		case c.Proof.Insertions != nil:
			w.insertions(c.Proof.Insertions)
		case c.Proof.Cycle == nil:
			w.line("sets")
		default:
			w.cycle(c.Proof.Cycle)
		}
	}
	w.line("end")
	return w.Flush()
}

// writer leaves its errors to Flush.
type writer struct {
	*bufio.Writer
	text []byte
	// The sets and cuts of one cycle are numbered as they are defined.
	sets map[string]int64
	cuts map[*cuts.Cut]int64
}

func spelled[Number ~int32 | ~int64](text []byte, word string, numbers []Number) []byte {
	text = append(text[:0], word...)
	for _, number := range numbers {
		text = strconv.AppendInt(append(text, ' '), int64(number), 10)
	}
	return append(text, '\n')
}

func (w *writer) line(word string, numbers ...int64) {
	w.text = spelled(w.text, word, numbers)
	_, _ = w.Write(w.text)
}

func (w *writer) insertions(tree Insertions) {
	var numbers []int64
	for len(tree) > 0 {
		numbers = append(numbers[:0], int64(tree[0])+1)
		for _, gap := range tree[2 : 2+tree[1]] {
			if gap != NoSubtree {
				numbers = append(numbers, int64(gap))
			}
		}
		w.line("insert", numbers...)
		tree = tree[2+tree[1]:]
	}
}

func (w *writer) cycle(c *Cycle) {
	w.line(string(c.Form))
	if c.Potentials != nil {
		_, _ = w.Write(spelled(nil, "potentials", c.Potentials))
	}
	w.sets, w.cuts = map[string]int64{}, map[*cuts.Cut]int64{}
	w.defineAll(&Node{Duals: c.Fix})
	w.defineAll(c.Root)
	if c.Fix != nil {
		w.duals("fix", c.Fix)
	}
	w.tree(c.Root)
}

func (w *writer) defineAll(n *Node) {
	if n.Set != nil {
		w.define(n.Set)
	}
	if n.Sides != nil {
		w.defineAll(&n.Sides[0])
		w.defineAll(&n.Sides[1])
	} else if n.Duals != nil {
		for _, weighted := range n.Duals.ByCut {
			w.define(weighted.Cut)
		}
	}
}

func (w *writer) define(c *cuts.Cut) {
	if _, known := w.cuts[c]; known {
		return
	}
	w.cuts[c] = int64(len(w.cuts))
	var numbers []int64
	switch {
	case c.Parity:
		numbers = append(numbers, w.set(c.Handle))
		for _, pair := range c.Pairs {
			numbers = append(numbers, w.set(pair[0]), w.set(pair[1]))
		}
		w.line("dominoes", numbers...)
	case c.Pairs != nil:
		near, beyond := c.Pairs[0][0], c.Pairs[0][1]
		if !slices.Contains(near, c.Anchor) {
			near, beyond = beyond, near
		}
		w.line("stretch", int64(c.Anchor), w.set(near), w.set(beyond))
	case c.Least == 2:
		w.line("subtour", w.set(c.Sets[0]))
	default:
		for _, set := range slices.Backward(c.Sets) {
			numbers = append(numbers, w.set(set))
		}
		w.line("runs", numbers...)
	}
}

// set returns a set's number, and defines it if it is new.
func (w *writer) set(nodes []int32) int64 {
	w.text = spelled(w.text, "set", slices.Sorted(slices.Values(nodes)))
	number, known := w.sets[string(w.text)]
	if !known {
		number = int64(len(w.sets))
		w.sets[string(w.text)] = number
		_, _ = w.Write(w.text)
	}
	return number
}

func (w *writer) duals(word string, d *Duals) {
	numbers := append([]int64{int64(d.Shift)}, d.ByNode...)
	for _, weighted := range d.ByCut {
		numbers = append(numbers, w.cuts[weighted.Cut], weighted.Multiplier)
	}
	w.line(word, numbers...)
}

func (w *writer) tree(n *Node) {
	switch {
	case n.Sides == nil && n.Duals == nil:
		w.line("empty")
		return
	case n.Sides == nil:
		w.duals("bound", n.Duals)
		return
	case n.Set != nil:
		w.line("crossings", w.cuts[n.Set])
	default:
		w.line("edge", int64(n.Edge[0]), int64(n.Edge[1]))
	}
	w.tree(&n.Sides[0])
	w.tree(&n.Sides[1])
}
