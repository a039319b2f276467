package routefile

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/base/parallel"
	"github.com/gridtour/gridtour/internal/syntax/resultjson"
	"github.com/gridtour/gridtour/internal/syntax/textio"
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
			texts[i] = append(text, f.shut...)
			if first+i < size-1 {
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
		row = append(row, textio.Inert(name))
	}
	for from, name := range m.Names {
		if err := out.Write(row); err != nil {
			return err
		}
		row[0] = textio.Inert(name)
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
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	if len(m.Names) <= mostAligned {
		w = aligned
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
	fmt.Fprintln(w)
	if err != nil {
		return err
	}
	return aligned.Flush()
}
