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

// whereabouts is a bin's spot, or else why it has none.
type whereabouts struct {
	spot    int32
	reason  string
	unknown bool
	// line indexes the first of the orders file's that names the bin.
	line int
}

// locateBins finds the start, and each bin by the name that the orders give it.
func (r *run) locateBins(ctx context.Context) (map[string]whereabouts, error) {
	located := map[string]whereabouts{}
	var names []string
	var bins []*bin
	for i := range r.Orders.lines {
		name := r.Orders.lines[i].bin
		if _, seen := located[name]; seen {
			continue
		}
		w := whereabouts{line: i}
		if b := r.Bins.named(name); b != nil {
			names, bins = append(names, name), append(bins, b)
		} else {
			w.reason, w.unknown = r.Bins.explainUnknown(name), true
		}
		located[name] = w
	}
	layout, err := r.lay(ctx, bins, r.Options.Threads)
	if err != nil {
		return nil, err
	}
	blocked := r.settleStart(ctx, layout)
	if blocked != "" && r.Floor.SkipUnreachable {
		return nil, &NoRouteError{blocked}
	}
	for i, b := range bins {
		spot, reason, err := r.locate(ctx, layout, i, b)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		w := located[names[i]]
		w.spot = spot
		if reason != nil {
			w.reason = fmt.Sprintf("bin %q %v (%s, line %d)", b.name, reason, r.Bins.file, b.line)
		}
		located[names[i]] = w
	}
	if r.Floor.SkipUnreachable {
		return located, nil
	}
	return located, r.refuse(blocked, located)
}

// refuse names all that cannot be gone to, if anything: a blocked start, unknown bins, and then those out of reach.
// An unknown bin is bad input.
func (r *run) refuse(blockedStart string, located map[string]whereabouts) error {
	var unknown, unreachable []whereabouts
	lines := 0
	for i := range r.Orders.lines {
		w := located[r.Orders.lines[i].bin]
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
		"%s; --skip-unreachable lists apart the %s that cannot be picked", r.explain(failed), routefile.Count(lines, "line"))
	switch {
	case blockedStart != "":
		return &NoRouteError{blockedStart + "; and " + fault.Error()}
	case len(unknown) > 0:
		return fault
	}
	return &NoRouteError{fault.Error()}
}

// explain gives the reasons for the first few bins, and the names of the rest. It leaves out the first one's line.
func (r *run) explain(failed []whereabouts) string {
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
