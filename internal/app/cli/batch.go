package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/app/batch"
	"github.com/gridtour/gridtour/internal/base/atomicfile"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// batchFlags are those that only batch has.
type batchFlags struct {
	jobs, output string
	noPath       bool
}

func (c *console) batchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "batch INPUT --jobs FILE",
		Short: "Plan many routes on one map",
		Long: `Plan a route for each line of the jobs file, on all cores, and write one line of
JSON for each, in the same order. INPUT is a map or a problem, and is loaded once.

A job is a problem without a map, on one line, with an optional id. INPUT's fields
and the flags are each job's defaults. A Moving AI scenario is a jobs file too.

A bad job gets a line with the status "error" and the rest go on; the exit code is
then 2. A job with no route is an ordinary result. Ctrl-C keeps the finished results.`,
		Example: `  gridtour batch floor.txt --jobs jobs.jsonl -o results.jsonl
  gridtour batch arena.map --jobs arena.map.scen --no-path
  parallel --pipe --keep-order gridtour batch floor.txt --jobs - --threads 1 < jobs.jsonl`,
		Args: inputArguments("INPUT"),
	}
	var own batchFlags
	command.Flags().StringVar(&own.jobs, "jobs", "",
		"read jobs from `FILE`: JSON Lines or a Moving AI scenario, or - for standard input")
	command.Flags().BoolVar(&own.noPath, "no-path", false, "leave path and waypoints out of the results")
	command.Flags().StringVarP(&own.output, "output", "o", "", "write the results to `FILE` when the run ends")
	flags, options := addProblemFlags(command), addSearchFlags(command, "each job")
	command.Flags().Var(parsed{"json", onlyJSON}, "format", "the output's format, which is always JSON Lines")
	command.RunE = func(command *cobra.Command, args []string) error {
		if own.jobs == "" {
			return exitWith(exitBadInput, "--jobs is missing: give a file of jobs, or - for standard input")
		} else if own.jobs == "-" && inputPath(args) == "-" {
			return exitWith(exitBadInput, "INPUT and --jobs cannot both be standard input")
		}
		in, err := c.load(inputPath(args), flags)
		if err != nil {
			return err
		}
		if err := in.blame(cmp.Or(checkOptions(*options), in.Spec.CheckDefaults(in.Floor.Grid))); err != nil {
			return err
		}
		return c.batch(command.Context(), in, own, *options)
	}
	return command
}

func onlyJSON(format string) error {
	if format != "json" && format != "jsonl" {
		return errors.New("batch writes only JSON Lines")
	}
	return nil
}

func (c *console) batch(ctx context.Context, in *input, own batchFlags, options gridtour.Options) error {
	name, jobs := standardInput, c.in
	if own.jobs != "-" {
		file, err := textio.Open(own.jobs)
		if err != nil {
			return err
		}
		defer file.Close()
		name, jobs = own.jobs, file
	}
	b := &batch.Batch{Floor: in.Floor, Defaults: in.Spec, Options: options, NoPath: own.noPath}
	b.Resolve = func(path string) string { return problemspec.Beside(own.jobs, path) }
	b.Warn = func(warning string) { c.tell("warning: %s", warning) }
	if own.output == "" || own.output == "-" {
		return c.runBatch(ctx, b, name, jobs, "standard output", c.out)
	}
	if err := checkStreamDestination(own.output, in.files, jobs); err != nil {
		return err
	}
	// Finished results replace the file however the run ends. A run that fails before any leaves it as it was.
	var outcome error
	err := atomicfile.WriteUnbuffered(own.output, func(w io.Writer) error {
		outcome = c.runBatch(ctx, b, name, jobs, own.output, w)
		if b.Tally().Jobs == 0 {
			return outcome
		}
		return nil
	})
	if err != nil && !errors.Is(err, outcome) {
		return unwritable(own.output, err)
	}
	return outcome
}

// checkStreamDestination also knows the jobs file where the shell has opened it.
func checkStreamDestination(path string, inputs []string, jobs io.Reader) error {
	if file, ok := jobs.(*os.File); ok {
		read, _ := file.Stat()
		if old, _ := os.Stat(path); read != nil && old != nil && read.Mode().IsRegular() && os.SameFile(old, read) {
			return exitWith(exitBadInput, "-o %s: that would replace the jobs file", path)
		}
	}
	return checkDestination("-o", path, inputs)
}

func (c *console) runBatch(
	ctx context.Context, b *batch.Batch, name string, jobs io.Reader, outName string, out io.Writer,
) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	finish := func() {}
	// Results on a terminal are their own progress, and the two would garble each other.
	if _, _, onTerminal := terminalSize(out); !onTerminal {
		finish = c.showProgress(func() string {
			tally := b.Tally()
			return fmt.Sprintf("%s done, %d bad  (Ctrl-C keeps the results so far)",
				routefile.Count(tally.Jobs, "job"), tally.Bad)
		})
	}
	err := b.Run(ctx, name, jobs, out)
	finish()
	tally := b.Tally()
	if _, failed := errors.AsType[*batch.WriteError](err); failed {
		return unwritable(outName, err)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return exitWith(exitTimeout, "stopped after %s", routefile.Count(tally.Jobs, "job"))
	case err == nil && tally.Bad > 0:
		return exitWith(exitBadInput, "%d of %s could not be run; the first: %s",
			tally.Bad, routefile.Count(tally.Jobs, "job"), tally.FirstFault)
	case err == nil && tally.Jobs == 0:
		c.tell("warning: %s holds no jobs", name)
	}
	return err
}
