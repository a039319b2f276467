// Package angle converts between the degrees of problems and results, and the radians of geometry and of ROS.
package angle

import "math"

// Degrees is from 0 up to 360, to six decimals.
func Degrees(radians float64) float64 {
	const parts = 1e6
	whole := math.Mod(math.Round(radians*180/math.Pi*parts), 360*parts)
	if whole < 0 {
		whole += 360 * parts
	}
	return math.Abs(whole) / parts
}

// Radians is from -π to π.
func Radians(degrees float64) float64 { return math.Remainder(degrees, 360) * math.Pi / 180 }
