package kernel

// Bearings are a cell's costs to and from some landmarks, in a coarse unit.
type Bearings [16]uint16

// Leads sets leads[i] to the most by which a lane of all[indexes[i]] exceeds the same lane of goal, or to 0. Taking
// many at once lets their loads overlap. Every index must be in range.
func Leads(leads []uint16, all []Bearings, indexes []int32, goal *Bearings) {
	if len(indexes) > 0 {
		findLeads(leads[:len(indexes)], all, indexes, goal)
	}
}

func findLeadsPlain(leads []uint16, all []Bearings, indexes []int32, goal *Bearings) {
	for i, index := range indexes {
		var most int32
		for lane, bearing := range &all[index] {
			most = max(most, int32(bearing)-int32(goal[lane]))
		}
		leads[i] = uint16(most)
	}
}
