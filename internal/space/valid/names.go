package valid

import (
	"cmp"
	"strconv"
)

// VehicleName is that of the one with a rank, from 0, among a vehicle with a count. index is its own among all.
func VehicleName(own string, count, rank, index int) string {
	if own != "" && count > 1 {
		return own + "-" + strconv.Itoa(rank+1)
	}
	return cmp.Or(own, strconv.Itoa(index+1))
}

// DepotName is a depot's own name or, if that is empty, one with its number counted from 1.
func DepotName(own string, index int) string { return cmp.Or(own, "depot "+strconv.Itoa(index+1)) }
