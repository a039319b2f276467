package cli

import (
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/format/routefile"
)

// perVehicle replaces each robot's file by one for each of several vehicles, with the vehicle's name before the
// extension. A vehicle that turns out to be unused gets a file too, so that none is left from an earlier plan.
func perVehicle(outputs []output, vehicles []fleetview.Vehicle, inputs []string) (all []output, _ error) {
	for _, o := range outputs {
		if !routefile.ForOneRobot(o.format) || len(vehicles) == 1 {
			all = append(all, o)
			continue
		}
		if o.path == "" {
			return nil, exitWith(exitBadInput, "--format %s: each of the %d vehicles needs a file of its own; add -o FILE",
				o.format, len(vehicles))
		}
		extension := filepath.Ext(o.path)
		for i, stem := range fileStems(vehicles) {
			path := strings.TrimSuffix(o.path, extension) + "-" + stem + extension
			if err := checkDestination("-o", path, inputs); err != nil {
				return nil, err
			}
			all = append(all, output{path: path, format: o.format, vehicle: i})
		}
	}
	return all, nil
}

// fileStems turns the vehicles' names into parts of file names that differ on any system.
func fileStems(vehicles []fleetview.Vehicle) []string {
	const longest = 40
	stems, taken := make([]string, len(vehicles)), map[string]bool{}
	for i, v := range vehicles {
		safe := []rune(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
				return r
			}
			return '_'
		}, v.Name))
		stems[i] = string(safe[:min(len(safe), longest)])
		if taken[strings.ToLower(stems[i])] {
			stems[i] += "." + strconv.Itoa(i+1)
		}
		taken[strings.ToLower(stems[i])] = true
	}
	return stems
}
