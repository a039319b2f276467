package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/routefile"
)

func (c *console) matrixCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "matrix INPUT",
		Short: "Find the shortest distances among the start and the stops",
		Long: `Find the shortest distance from each place to each other, for another solver.
The start comes first, then the stops, and each row is the costs from one place.

A pair with no path is null in JSON and "unreachable" in text and CSV. TSPLIB and
VROOM take only integers: those files state their scale, and a pair with no path
ends the run with exit code 3 unless --no-path-cost gives a number for it.
VROOM reads the numbers as seconds.`,
		Example: `  gridtour matrix floor.txt
  gridtour matrix city.map --start 10,20 --stops stops.csv -o distances.csv
  gridtour matrix problem.json --format vroom --scale 100`,
		Args: inputArguments("INPUT"),
	}
	flags, options := addProblemFlags(command), addSearchFlags(command, "finding the distances")
	outputs := addOutputFlags(command,
		format{"text", []string{".txt"}}, format{"json", []string{".json"}}, format{"csv", []string{".csv"}},
		format{"tsplib", []string{".tsp", ".atsp"}}, format{"vroom", []string{".json"}})
	var whole routefile.WholeMatrix
	command.Flags().Float64Var(&whole.Scale, "scale", 0,
		"multiply integer formats' costs by `FACTOR` (default 1 if all are whole, else 1000; less if solvers need it)")
	command.Flags().IntVar(&whole.NoPath, "no-path-cost", 0, "write `N` in integer formats for a pair with no path")
	command.RunE = func(command *cobra.Command, args []string) error {
		if !(whole.Scale >= 0) || math.IsInf(whole.Scale, 1) || whole.NoPath < 0 {
			return exitWith(exitBadInput, "--scale and --no-path-cost must be above 0")
		}
		if whole.NoPath > routefile.MostWhole {
			return exitWith(exitBadInput, "--no-path-cost: %d is too large: the limit is %d", whole.NoPath, routefile.MostWhole)
		}
		in, err := c.load(inputPath(args), flags)
		if err != nil {
			return err
		}
		planned, err := outputs.plan(in.files, "")
		if err != nil {
			return err
		}
		if (whole.Scale > 0 || whole.NoPath > 0) && !slices.ContainsFunc(planned, takesIntegers) {
			return exitWith(exitBadInput, "--scale and --no-path-cost apply only to the formats tsplib and vroom")
		}
		if whole.Matrix, err = c.findMatrix(command.Context(), in, *options); err != nil {
			return err
		}
		return c.writeMatrix(planned, whole, cmp.Or(options.Threads, runtime.GOMAXPROCS(0)))
	}
	return command
}

func (c *console) findMatrix(ctx context.Context, in *input, options gridtour.Options) (*gridtour.Matrix, error) {
	problem, err := in.problem()
	if err != nil {
		return nil, err
	}
	ctx, stop := interruptible(ctx)
	defer stop()
	finish := c.showProgress(func() string { return "finding distances" })
	m, err := gridtour.NewPlanner(problem.Grid).Matrix(ctx, problem, options)
	finish()
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, exitWith(exitTimeout, "the time limit of %v came before the matrix was whole; raise --time-limit",
			cmp.Or(options.TimeLimit, gridtour.DefaultTimeLimit))
	case errors.Is(err, context.Canceled):
		return nil, exitWith(exitTimeout, "stopped before the matrix was whole")
	case err != nil:
		return nil, in.blame(err)
	}
	c.tellOfSnaps(&problem, m.Snapped)
	return m, nil
}

func takesIntegers(o output) bool { return o.format == "tsplib" || o.format == "vroom" }

// writeMatrix fits each integer format by itself, since their limits differ, and writes every output that fits.
func (c *console) writeMatrix(outputs []output, m routefile.WholeMatrix, threads int) error {
	tsplib, vroom := m, m
	var unfit error
	for _, whole := range []struct {
		format string
		fit    func() ([]string, error)
	}{{"tsplib", tsplib.FitTSPLIB}, {"vroom", vroom.FitVROOM}} {
		inFormat := func(o output) bool { return o.format == whole.format }
		if !slices.ContainsFunc(outputs, inFormat) {
			continue
		}
		warnings, err := whole.fit()
		for _, warning := range warnings {
			c.tell("warning: %s", warning)
		}
		if err != nil {
			outputs = slices.DeleteFunc(outputs, inFormat)
			unfit = err
		}
	}
	if gap, ok := errors.AsType[*routefile.NoPathError](unfit); ok {
		unfit = exitWith(exitNoRoute,
			"%v, and an integer format cannot say so; use JSON or CSV, or choose a number with --no-path-cost", gap)
	}
	return errors.Join(unfit, c.write(outputs, func(w io.Writer, o output) error {
		switch o.format {
		case "json":
			return routefile.MatrixJSON(w, m.Matrix, threads)
		case "csv":
			return routefile.MatrixCSV(w, m.Matrix)
		case "tsplib":
			return tsplib.TSPLIB(w)
		case "vroom":
			return vroom.VROOM(w)
		}
		return routefile.MatrixText(w, m.Matrix)
	}))
}
