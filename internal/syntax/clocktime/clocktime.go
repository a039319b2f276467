// Package clocktime reads times as people type them. A time such as 14:30 stands for a number of seconds.
package clocktime

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridtour/gridtour/internal/syntax/textio"
)

// Is reports whether text is meant as a time on a clock, and not as a plain number.
func Is(text string) bool { return strings.Contains(text, ":") }

// HasHalf reports whether a time on a clock ends in AM or PM.
func HasHalf(text string) bool {
	return strings.HasSuffix(strings.ToLower(strings.TrimSpace(text)), "m")
}

// Beside returns a time's reading on a clock, in brackets, if another time of the same problem seems to have come
// from one: it is a whole minute from 1:00 on. Otherwise it is empty.
func Beside(seconds, other float64) string {
	const hour, week = 3600, 7 * 24 * 3600
	if other >= hour && math.Mod(other, 60) == 0 && seconds >= 0 && seconds < week {
		return " (" + Format(seconds) + ")"
	}
	return ""
}

// Seconds reads H:MM or H:MM:SS, with AM or PM or without. Hours may pass 24, and seconds may have decimals.
func Seconds(text string) (float64, error) {
	const minute, hour = 60, 3600
	clock := strings.ToLower(strings.TrimSpace(text))
	clock, morning := strings.CutSuffix(clock, "am")
	clock, afternoon := strings.CutSuffix(clock, "pm")
	parts := strings.Split(strings.TrimSpace(clock), ":")
	if len(parts) == 2 {
		parts = append(parts, "00")
	}
	malformed := fmt.Errorf("%s is not a time such as 14:30 or 14:30:15", textio.Excerpt(text))
	if len(parts) != 3 || morning && afternoon {
		return 0, malformed
	}
	whole, fraction, _ := strings.Cut(parts[2], ".")
	hours, badHours := strconv.ParseUint(parts[0], 10, 20)
	minutes, badMinutes := strconv.ParseUint(parts[1], 10, 8)
	seconds, badSeconds := strconv.ParseFloat(parts[2], 64)
	switch {
	case badHours != nil || badMinutes != nil || badSeconds != nil || strings.Trim(whole+fraction, "0123456789") != "":
		return 0, malformed
	case len(parts[1]) != 2 || len(whole) != 2 || minutes >= minute || seconds >= minute:
		return 0, malformed
	case (morning || afternoon) && (hours < 1 || hours > 12):
		return 0, malformed
	case morning:
		hours %= 12
	case afternoon:
		hours = hours%12 + 12
	}
	return float64(hours*hour+minutes*minute) + seconds, nil
}

// Format writes a number of seconds as H:MM:SS, to the nearest second, and leaves out :00 at the end.
func Format(seconds float64) string {
	whole := int64(math.Round(seconds))
	return strings.TrimSuffix(fmt.Sprintf("%d:%02d:%02d", whole/3600, whole/60%60, whole%60), ":00")
}
