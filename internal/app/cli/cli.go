// Package cli is the gridtour command: its flags, messages and exit codes. Each command has a file.
package cli

import (
	"cmp"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// version is set by the release build.
var version string

// console is the process's three streams.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// Run runs one command line and returns its exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &console{stdin, stdout, stderr}
	began := false
	root := &cobra.Command{
		Use:   "gridtour",
		Short: "Find the shortest route through many stops on a grid map",
		Long: `gridtour finds the shortest route that serves many stops on a grid map with
obstacles, and proves it shortest or says how close it is.

Exit codes: 0 a route was found; 1 a failure that is not the input's fault;
2 bad input or usage; 3 no route exists; 4 time ran out before any route.`,
		Example: `  gridtour solve floor.txt
  gridtour solve floor.txt --start 0,0 --stops stops.csv --return -o route.svg
  gridtour judge robot < cases.txt`,
		Version:          buildVersion(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { began = true },
	}
	for _, command := range c.commands(args) {
		refuseSecondFiles(command)
		root.AddCommand(command)
	}
	root.CompletionOptions.DisableDefaultCmd = len(root.Commands()) == 1
	root.SetFlagErrorFunc(plainFlagError)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	c.tell("%v", err)
	if !began {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return exitBadInput
	}
	return exitCode(err)
}

// commands builds only the one that the arguments name, if they do, since building all takes a noticeable part
// of a short run.
func (c *console) commands(args []string) (commands []*cobra.Command) {
	builders := map[string]func() *cobra.Command{
		"solve": c.solveCommand, "check": c.checkCommand, "info": c.infoCommand, "matrix": c.matrixCommand,
		"batch": c.batchCommand, "picks": c.picksCommand, "serve": c.serveCommand, "judge": c.judgeCommand,
		"layout": c.layoutCommand, "worker": c.workerCommand,
	}
	if len(args) > 0 && builders[args[0]] != nil {
		return []*cobra.Command{builders[args[0]]()}
	}
	for _, build := range builders {
		commands = append(commands, build())
	}
	return commands
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}

// tell writes a message to standard error, with users' text made safe for a terminal.
func (c *console) tell(format string, args ...any) {
	lines := strings.Split(strings.TrimSpace(fmt.Sprintf(format, args...)), "\n")
	for i, line := range lines {
		lines[i] = textio.Printable(strings.ReplaceAll(line, "\t", "  "))
	}
	fmt.Fprintf(c.err, "gridtour: %s\n", strings.Join(lines, "\n"))
}

// arguments checks the count of positional arguments, and names those that are missing.
func arguments(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("missing %s", strings.Join(names[len(args):], " and "))
		} else if len(args) > len(names) {
			return fmt.Errorf("unexpected argument %q; write a position as X,Y with no space", args[len(names)])
		}
		return nil
	}
}
