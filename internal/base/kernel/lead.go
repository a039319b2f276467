package kernel

// Bearings are a cell's costs to and from some landmarks, in a coarse unit.
type Bearings [16]uint16

// Lead is the most by which a lane of a exceeds the same lane of b, or 0.
func Lead(a, b *Bearings) uint32 { return lead(a, b) }

func leadPlain(a, b *Bearings) uint32 {
	var most int32
	for lane := range a {
		most = max(most, int32(a[lane])-int32(b[lane]))
	}
	return uint32(most)
}
