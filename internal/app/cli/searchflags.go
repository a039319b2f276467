package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/space/valid"
)

// addWorkFlags adds --time-limit, whose help says what it bounds, and --threads.
func addWorkFlags(command *cobra.Command, bounded string) *gridtour.Options {
	options := &gridtour.Options{TimeLimit: gridtour.DefaultTimeLimit}
	command.Flags().Var(parsed{"DURATION", func(text string) (err error) {
		options.TimeLimit, err = time.ParseDuration(text)
		if err != nil || options.TimeLimit < 0 {
			return errors.New("give a time with its unit, such as 500ms, 30s or 2m, or 0 for no limit")
		}
		if options.TimeLimit == 0 {
			options.TimeLimit = gridtour.NoTimeLimit
		}
		return nil
	}}, "time-limit", "the time for "+bounded+", or 0 for no limit (default 10s)")
	command.Flags().IntVar(&options.Threads, "threads", 0, "use `N` threads (default: all cores)")
	return options
}

// addSearchFlags adds those and the flags that steer ordering.
func addSearchFlags(command *cobra.Command, bounded string) *gridtour.Options {
	options := addWorkFlags(command, bounded)
	command.Flags().Float64Var(&options.Gap, "gap", 0,
		"stop once proven within this `SHARE` of the shortest, such as 0.01")
	command.Flags().Uint64Var(&options.Seed, "seed", 0, "seed the search's random choices with `N`")
	return options
}

// checkOptions is for a command that must refuse the flags before its first search.
func checkOptions(options gridtour.Options) error {
	return problemspec.InputError(valid.Options(options.Gap, options.Threads))
}
