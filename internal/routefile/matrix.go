package routefile

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/parallel"
	"github.com/gridtour/gridtour/internal/resultjson"
	"github.com/gridtour/gridtour/internal/textio"
)

// rowFormat is the text around a matrix's entries. between goes after each row but the last.
type rowFormat struct{ open, separator, shut, between string }

// writeRows formats a few rows at a time, on up to the given number of threads.
func writeRows(w io.Writer, size, threads int, f rowFormat, entry func(text []byte, from, to int) []byte) error {
	texts := make([][]byte, 64)
	for first := 0; first < size; first += len(texts) {
		texts = texts[:min(len(texts), size-first)]
		err := parallel.Each(context.Background(), threads, len(texts), func(_, i int) {
			text := texts[i][:0]
			text = append(text, f.open...)
			for to := range size {
				if to > 0 {
					text = append(text, f.separator...)
				}
				text = entry(text, first+i, to)
			}
			if texts[i] = append(text, f.shut...); first+i < size-1 {
				texts[i] = append(texts[i], f.between...)
			}
		})
		for i := 0; i < len(texts) && err == nil; i++ {
			_, err = w.Write(texts[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func namesJSON(m *gridtour.Matrix) []byte {
	text := []byte("[")
	for _, name := range m.Names {
		text = append(resultjson.AppendText(text, name), ',')
	}
	return append(text[:len(text)-1], ']')
}

// MatrixJSON writes null for a pair with no path.
func MatrixJSON(w io.Writer, m *gridtour.Matrix, threads int) error {
	fmt.Fprintf(w, "{\"names\":%s,\"costs\":[\n", namesJSON(m))
	err := writeRows(w, len(m.Names), threads, rowFormat{"[", ",", "]", ",\n"}, func(text []byte, from, to int) []byte {
		if c, found := m.Cost(from, to); found {
			return resultjson.AppendNumber(text, c)
		}
		return append(text, "null"...)
	})
	fmt.Fprint(w, "\n]}\n")
	return err
}

const noPath = "unreachable"

// MatrixCSV writes names along the top and down the side.
func MatrixCSV(w io.Writer, m *gridtour.Matrix) error {
	out, row := csv.NewWriter(w), []string{"from/to"}
	for _, name := range m.Names {
		row = append(row, Inert(name))
	}
	for from, name := range m.Names {
		if err := out.Write(row); err != nil {
			return err
		}
		row[0] = Inert(name)
		for to := range m.Names {
			if c, found := m.Cost(from, to); found {
				row[1+to] = decimal(c)
			} else {
				row[1+to] = noPath
			}
		}
	}
	return out.WriteAll([][]string{row})
}

// MatrixText writes an aligned table for people.
func MatrixText(w io.Writer, m *gridtour.Matrix) error {
	const mostAligned = 200
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	if len(m.Names) <= mostAligned {
		w = table
	}
	fmt.Fprint(w, "from/to\t")
	for _, name := range m.Names {
		fmt.Fprintf(w, "%s\t", textio.Printable(name))
	}
	err := writeRows(w, len(m.Names), 1, rowFormat{"\n", "\t", "\t", ""}, func(text []byte, from, to int) []byte {
		if to == 0 {
			text = append(append(text, textio.Printable(m.Names[from])...), '\t')
		}
		if c, found := m.Cost(from, to); found {
			return append(text, Rounded(c, 3)...)
		}
		return append(text, noPath...)
	})
	if fmt.Fprintln(w); err != nil {
		return err
	}
	return table.Flush()
}

// WholeMatrix is a matrix for solvers that take only integers.
type WholeMatrix struct {
	*gridtour.Matrix
	// Scale multiplies each cost before it is rounded. Zero is for [WholeMatrix.Fit] to choose.
	Scale float64
	// NoPath, if not zero, is written for a pair with no path.
	NoPath    int
	symmetric bool
}

// NoPathError is a pair with no path, in a format that cannot say so.
type NoPathError struct{ From, To string }

func (e *NoPathError) Error() string {
	return fmt.Sprintf("there is no path from %q to %q", e.From, e.To)
}

// Fit makes the matrix ready to write. It chooses the scale 1 if every cost is whole, and otherwise
// 1000, or less if a tour's cost might then pass 31 bits.
func (m *WholeMatrix) Fit() error {
	whole, dearest := true, 0.0
	m.symmetric = true
	for from := range m.Names {
		for to := range m.Names {
			c, found := m.Cost(from, to)
			if !found && m.NoPath == 0 {
				return &NoPathError{m.Names[from], m.Names[to]}
			}
			back, foundBack := m.Cost(to, from)
			whole, dearest, m.symmetric = whole && c == math.Trunc(c), max(dearest, c), m.symmetric && c == back && found == foundBack
		}
	}
	if m.Scale == 0 {
		for m.Scale = 1; !whole && m.Scale < 1000 && 10*m.Scale*dearest*float64(len(m.Names)) < math.MaxInt32; {
			m.Scale *= 10
		}
	}
	if m.Scale*dearest > math.MaxInt32 {
		return &gridtour.InputError{Field: "--scale", Cause: fmt.Sprintf("at scale %v the cost %v does not fit 31 bits; give a smaller scale", m.Scale, dearest)}
	}
	return nil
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
	fmt.Fprintf(w, "NAME: gridtour\nTYPE: %s\nCOMMENT: %s\nDIMENSION: %d\n", kind, strings.Join(comment, ", "), len(m.Names))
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
