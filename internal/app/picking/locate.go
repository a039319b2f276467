package picking

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// source is where some lines can be picked: one bin, or any that stocks an item.
type source struct {
	// bins are those within reach, in the sequence of their file. If there are none, reason says why.
	bins    []stockist
	spot    int32
	reason  string
	unknown bool
	// line indexes the first of the orders file's that has this source.
	line int
}

// stockist is a bin, by the name that the plan gives it, and its spot.
type stockist struct {
	name string
	spot int32
}

// listSources returns the source of each line, and for each distinct one its bins, by their index in a list of all.
func (r *run) listSources() (byLine []*source, choices map[*source][]int, bins []*bin, err error) {
	stock, err := r.readStock()
	if err != nil {
		return nil, nil, nil, err
	}
	type key struct{ bin, item string }
	sources, indexes := map[key]*source{}, map[*bin]int{}
	byLine, choices = make([]*source, len(r.Orders.lines)), map[*source][]int{}
	for i := range r.Orders.lines {
		l := &r.Orders.lines[i]
		k, stocking := key{item: l.item}, stock[l.item]
		if l.bin != "" && stocking == nil {
			k = key{bin: l.bin}
		}
		if byLine[i] = sources[k]; byLine[i] != nil {
			continue
		}
		s := &source{line: i}
		sources[k], byLine[i] = s, s
		if named := r.Bins.named(k.bin); named != nil {
			stocking = []*bin{named}
		} else if stocking == nil {
			s.reason, s.unknown = r.explainUnstocked(l), true
		}
		for _, b := range stocking {
			if _, listed := indexes[b]; !listed {
				indexes[b], bins = len(bins), append(bins, b)
			}
			choices[s] = append(choices[s], indexes[b])
		}
	}
	return byLine, choices, bins, nil
}

// locateBins finds the start, the end, and the source of each line.
func (r *run) locateBins(ctx context.Context) ([]*source, error) {
	located, choices, bins, err := r.listSources()
	if err != nil {
		return nil, err
	}
	layout, err := r.lay(ctx, bins, r.Options.Threads)
	if err != nil {
		return nil, err
	}
	blocked := r.settleStart(ctx, layout)
	if blocked != "" && r.Floor.SkipUnreachable {
		return nil, &NoRouteError{blocked}
	} else if blocked == "" {
		if err := r.settleEnd(ctx, layout); err != nil {
			return nil, err
		}
	}
	spots, reasons := make([]int32, len(bins)), make([]string, len(bins))
	for i, b := range bins {
		spot, reason, err := r.locate(ctx, layout, i, b)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		spots[i] = spot
		if reason != nil {
			reasons[i] = fmt.Sprintf("bin %q %v (%s, line %d)", b.name, reason, b.file, b.line)
		}
	}
	for i, s := range located {
		if s.line != i || s.unknown {
			continue
		}
		for _, k := range choices[s] {
			name := bins[k].name
			if r.Orders.itemHeading == "" {
				name = r.Orders.lines[i].bin
			}
			if reasons[k] == "" {
				s.bins = append(s.bins, stockist{name, spots[k]})
			}
		}
		if s.bins == nil {
			s.reason = reasons[choices[s][0]]
		} else {
			s.spot = r.join(s.bins)
		}
	}
	if r.Floor.SkipUnreachable {
		return located, nil
	}
	return located, r.refuse(blocked, located)
}

// refuse names all that cannot be gone to, if anything: a blocked start, unknown bins, and then those out of reach.
// An unknown bin is bad input.
func (r *run) refuse(blockedStart string, located []*source) error {
	var unknown, unreachable []*source
	lines := 0
	for i, w := range located {
		if w.reason == "" {
			continue
		}
		lines++
		if w.line == i && w.unknown {
			unknown = append(unknown, w)
		} else if w.line == i {
			unreachable = append(unreachable, w)
		}
	}
	if lines == 0 && blockedStart == "" {
		return nil
	} else if lines == 0 {
		return &NoRouteError{blockedStart}
	}
	failed := slices.Concat(unknown, unreachable)
	fault := textio.Errorf(r.Orders.file, r.Orders.lines[failed[0].line].Line,
		"%s; %s lists apart the %s that cannot be picked",
		r.explain(failed), r.Orders.spell("--skip-unreachable"), routefile.Count(lines, "line"))
	switch {
	case blockedStart != "":
		return &NoRouteError{blockedStart + "; and " + fault.Error()}
	case len(unknown) > 0:
		return fault
	}
	return &NoRouteError{fault.Error()}
}

// explain gives the reasons for the first few bins, and the names of the rest. It leaves out the first one's line.
func (r *run) explain(failed []*source) string {
	const mostExplained = 10
	var sentences, others []string
	for i, w := range failed {
		l, sentence := &r.Orders.lines[w.line], w.reason
		if i >= mostExplained {
			others = append(others, textio.Excerpt(l.bin))
			continue
		}
		if i > 0 {
			sentence = fmt.Sprintf("line %d: %s", l.Line, sentence)
		}
		if similar := r.Bins.lookalike(l.bin); w.unknown && similar != nil {
			sentence += fmt.Sprintf(", which has %s on line %d", textio.Excerpt(similar.name), similar.line)
		}
		sentences = append(sentences, sentence)
	}
	if len(others) > 0 {
		sentences = append(sentences, fmt.Sprintf("nor can %d more be picked: %s", len(others), strings.Join(others, ", ")))
	}
	return strings.Join(sentences, "; and ")
}
