package cli

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour/internal/app/contest"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

func (c *console) judgeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "judge robot|cheese [FILE]",
		Short: "Answer the Cleaning Robot or the Cheese contest problem",
		Long: `Read a contest's input from FILE or standard input, and print only its output: the
fewest moves for each case, or -1. There is no time limit, and every answer is proven.

robot   "W H", then rows of . x o *; many cases, ended by "0 0". Visit every *.
cheese  "H W N", then rows of . X S and 1 to N. Visit the digits in order.`,
		Example: `  gridtour judge robot < cases.txt
  gridtour judge cheese town.txt`,
		Args: cobra.RangeArgs(1, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return []string{"robot", "cheese"}, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
	}
	threads := command.Flags().Uint16("threads", 0, "use `N` threads (default: all cores)")
	command.RunE = func(command *cobra.Command, args []string) error {
		judge := contest.Robot
		if args[0] == "cheese" {
			judge = contest.Cheese
		} else if args[0] != "robot" {
			return exitWith(exitBadInput, "%q is not a contest: give robot or cheese", args[0])
		}
		name, source := standardInput, c.in
		if len(args) == 2 && args[1] != "-" {
			file, err := textio.Open(args[1])
			if err != nil {
				return err
			}
			defer file.Close()
			name, source = args[1], file
		}
		cores := runtime.GOMAXPROCS(0)
		if *threads > 0 {
			cores = min(cores, int(*threads))
		}
		return judge(command.Context(), name, source, c.out, cores)
	}
	return command
}
