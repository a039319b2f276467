package cli

import (
	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour/internal/app/picking"
	"github.com/gridtour/gridtour/internal/syntax/table"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// addBinFlags adds the flags that picks and layout share.
func addBinFlags(command *cobra.Command, path *string, sources *picking.Sources) {
	flags, columns := command.Flags(), &sources.BinColumns
	flags.StringVar(path, "bins", "", "read the bins from `FILE`: a table with the columns bin, x and y")
	addPlaceColumnFlags(flags, "bins", &columns.Name, &columns.Position)
	flags.StringVar(&columns.Side, "side-column", "", "the `HEADING` of the sides that the bins are picked from")
	flags.Var(parsed{"UNIT", func(text string) (err error) {
		columns.Unit, err = picking.ParseUnit(text)
		return err
	}}, "unit", "the unit of the bins' positions: m, cm, mm, ft, in, or the metres in one (default m)")
	flags.Var(parsed{"HEADING=VALUE", func(text string) error {
		filter, err := table.ParseFilter(text)
		sources.Only = append(sources.Only, filter)
		return err
	}}, "only", "read only the rows with this value, of each table that has the column; repeat for more")
	completeFrom(command, "unit", "m", "cm", "mm", "ft", "in")
}

// readTable returns no file for an empty path.
func (c *console) readTable(path string) (file picking.File, err error) {
	if path != "" {
		file.Name, file.Data, err = c.read(path, textio.ListBytes)
	}
	return file, err
}

func (c *console) warnOf(warnings []string) {
	for _, warning := range warnings {
		c.tell("warning: %s", warning)
	}
}
