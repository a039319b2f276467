package site

// UnitLength is what a cost of 1 is in the map's units, not rounded.
func (s Scale) UnitLength() float64 { return s.cellSize / s.unit }
