package routefile

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour"
)

// The largest entries that other solvers take.
const (
	// MostWhole is the limit in every integer format.
	MostWhole = math.MaxInt32
	// mostForLKH leaves room for the factor of 100 that LKH applies in 32 bits.
	mostForLKH = MostWhole / 100
	// mostForSmallConcorde holds from 4 to 9 nodes.
	mostForSmallConcorde = 32768
)

// WholeMatrix is a matrix for solvers that take only integers.
type WholeMatrix struct {
	*gridtour.Matrix
	// Scale multiplies each cost before it is rounded. Zero is for FitTSPLIB or FitVROOM to choose.
	Scale float64
	// NoPath, if not zero, is written for a pair with no path. It is at most [MostWhole].
	NoPath    int
	symmetric bool
}

// NoPathError is a pair with no path, in a format that cannot say so.
type NoPathError struct{ From, To string }

func (e *NoPathError) Error() string {
	return fmt.Sprintf("there is no path from %q to %q", e.From, e.To)
}

// entryLimit is the largest entry that a solver takes, and what it does with a larger one.
type entryLimit struct {
	most   float64
	beyond string
}

// FitTSPLIB makes the matrix ready for [WholeMatrix.TSPLIB]. The scale that it chooses suits Concorde and LKH.
func (m *WholeMatrix) FitTSPLIB() (warnings []string, err error) {
	limits := []entryLimit{{mostForLKH, "LKH overflows on"}}
	if nodes := len(m.Names); nodes >= 4 && nodes <= 9 {
		limits = append(limits, entryLimit{mostForSmallConcorde, "with 4 to 9 nodes Concorde refuses"})
	}
	costs, err := m.survey()
	if err != nil {
		return nil, err
	}
	if costs.gaps && m.NoPath > mostForLKH {
		cause := fmt.Sprintf("%d is too large for TSPLIB: the limit is %d, past which LKH overflows", m.NoPath, mostForLKH)
		return nil, &gridtour.InputError{Field: "--no-path-cost", Cause: cause}
	}
	return m.fit(costs, limits)
}

// FitVROOM makes the matrix ready for [WholeMatrix.VROOM].
func (m *WholeMatrix) FitVROOM() (warnings []string, err error) {
	costs, err := m.survey()
	if err != nil {
		return nil, err
	}
	return m.fit(costs, nil)
}

// costSurvey is what the choice of a scale rests on.
type costSurvey struct {
	dearest                     float64
	fractions, gaps, asymmetric bool
}

func (m *WholeMatrix) survey() (costs costSurvey, err error) {
	for from := range m.Names {
		for to := range m.Names {
			c, found := m.Cost(from, to)
			if !found && m.NoPath == 0 {
				return costs, &NoPathError{m.Names[from], m.Names[to]}
			}
			back, foundBack := m.Cost(to, from)
			costs.dearest = max(costs.dearest, c)
			costs.fractions = costs.fractions || c != math.Trunc(c)
			costs.gaps = costs.gaps || !found
			costs.asymmetric = costs.asymmetric || c != back || found != foundBack
		}
	}
	return costs, nil
}

// defaultScale is 1 if every cost is whole, and otherwise 1000, or less if a tour's cost might then pass 31 bits.
// It is then lowered, by powers of ten, until every entry is within most.
func (costs costSurvey) defaultScale(nodes int, most float64) float64 {
	power := 0
	for costs.fractions && power < 3 && math.Pow10(power+1)*costs.dearest*float64(nodes) < MostWhole {
		power++
	}
	for math.Round(math.Pow10(power)*costs.dearest) > most {
		power--
	}
	return math.Pow10(power)
}

// fit keeps a scale of its own choice within the limits, and warns where the user's numbers pass them.
func (m *WholeMatrix) fit(costs costSurvey, limits []entryLimit) (warnings []string, err error) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	m.symmetric = !costs.asymmetric
	if m.Scale == 0 {
		most := float64(MostWhole)
		for _, limit := range limits {
			most = min(most, limit.most)
		}
		m.Scale = costs.defaultScale(len(m.Names), most)
		if m.Scale < 1 {
			warn("costs are rounded at scale %s, to keep each entry within %.0f; --scale sets another", decimal(m.Scale), most)
		}
	}
	largest := math.Round(m.Scale * costs.dearest)
	if largest > MostWhole {
		cause := fmt.Sprintf("at scale %v the cost %v does not fit 31 bits: the limit is %d; give a smaller scale",
			m.Scale, costs.dearest, MostWhole)
		return nil, &gridtour.InputError{Field: "--scale", Cause: cause}
	}
	for _, limit := range limits {
		if largest > limit.most {
			warn("--scale gives an entry of %.0f, and %s any above %.0f", largest, limit.beyond, limit.most)
		}
		if costs.gaps && float64(m.NoPath) > limit.most {
			warn("--no-path-cost is %d, and %s any entry above %.0f", m.NoPath, limit.beyond, limit.most)
		}
	}
	if costs.gaps && float64(m.NoPath) <= largest {
		warn("--no-path-cost is %d, no more than the dearest real path, which is %.0f at scale %s",
			m.NoPath, largest, decimal(m.Scale))
	}
	return warnings, nil
}

func (m *WholeMatrix) appendEntry(text []byte, from, to int) []byte {
	value := int64(m.NoPath)
	if c, found := m.Cost(from, to); found || from == to {
		value = int64(math.Round(c * m.Scale))
	}
	return strconv.AppendInt(text, value, 10)
}

// TSPLIB writes an explicit full matrix. Node 1 is the start.
func (m *WholeMatrix) TSPLIB(w io.Writer) error {
	kind, comment := "ATSP", []string{"node 1 is the start", "scale " + decimal(m.Scale)}
	if m.symmetric {
		kind = "TSP"
	}
	if m.NoPath != 0 {
		comment = append(comment, fmt.Sprintf("%d means no path", m.NoPath))
	}
	fmt.Fprintf(w, "NAME: gridtour\nTYPE: %s\nCOMMENT: %s\nDIMENSION: %d\n",
		kind, strings.Join(comment, ", "), len(m.Names))
	fmt.Fprint(w, "EDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n")
	err := writeRows(w, len(m.Names), 1, rowFormat{"", " ", "\n", ""}, m.appendEntry)
	fmt.Fprint(w, "EOF\n")
	return err
}

// VROOM writes an object with VROOM's matrices block, for its default profile, and beside it the scale and the names.
func (m *WholeMatrix) VROOM(w io.Writer) error {
	fmt.Fprintf(w, "{\"scale\":%s,\"names\":%s,", decimal(m.Scale), namesJSON(m.Matrix))
	if m.NoPath != 0 {
		fmt.Fprintf(w, "\"no_path\":%d,", m.NoPath)
	}
	fmt.Fprint(w, "\"matrices\":{\"car\":{\"durations\":[\n")
	err := writeRows(w, len(m.Names), 1, rowFormat{"[", ",", "]", ",\n"}, m.appendEntry)
	fmt.Fprint(w, "\n]}}}\n")
	return err
}
