package cli

import (
	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour/internal/app/worker"
	"github.com/gridtour/gridtour/internal/base/atomicfile"
)

func (c *console) workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "worker",
		Short:  "Answer the Python package's calls; any release may change or remove this",
		Hidden: true,
		Args:   arguments(),
		RunE: func(command *cobra.Command, _ []string) error {
			watchSignals()
			defer atomicfile.Abandon()
			return worker.Run(command.Context(), c.in, c.out)
		},
	}
}
