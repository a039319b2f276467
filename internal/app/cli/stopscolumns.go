package cli

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gridtour/gridtour/internal/format/stopfile"
	"github.com/gridtour/gridtour/internal/syntax/table"
)

// addPlaceColumnFlags adds the flags that stops and bins share. whose is the one or the other, for the help.
func addPlaceColumnFlags(flags *pflag.FlagSet, whose string, name *string, position *table.PositionHeadings) {
	of := "the `HEADING` of the " + whose + "' "
	flags.StringVar(name, "name-column", "", of+"names, if it is not a usual one")
	flags.StringVar(&position.X, "x-column", "", of+"x")
	flags.StringVar(&position.Y, "y-column", "", of+"y")
	flags.StringVar(&position.Both, "position-column", "", of+"positions, where one column has both x and y")
}

func addStopColumnFlags(flags *pflag.FlagSet, columns *stopfile.Columns) {
	addPlaceColumnFlags(flags, "stops", &columns.Name, &columns.Position)
	flags.StringVar(&columns.Within, "within-column", "", "the `HEADING` of the distances that stops are served from")
	flags.StringVar(&columns.Loads, "load-column", "",
		"the `HEADING` of the stops' loads; for several kinds, put commas between them")
	flags.StringVar(&columns.Yaw, "yaw-column", "", "the `HEADING` of the stops' yaws")
	flags.Var(parsed{"rad|deg", func(value string) error {
		columns.YawUnit = stopfile.AngleUnit(value)
		if columns.YawUnit != stopfile.Radians && columns.YawUnit != stopfile.Degrees {
			return errors.New("give rad or deg")
		}
		return nil
	}}, "yaw-unit", "the unit of the stops' yaws (default: as their heading says, or else rad)")
	flags.Var(parsed{"[X,Y,]Z,W", func(value string) error {
		headings := strings.Split(value, ",")
		if len(headings) != 2 && len(headings) != 4 {
			return errors.New("give the headings of z and w, or of x, y, z and w")
		}
		columns.Quaternion = [4]string{}
		copy(columns.Quaternion[4-len(headings):], headings)
		return nil
	}}, "quaternion-columns", "the headings of the parts of the stops' orientations")
}
