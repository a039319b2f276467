package server

import (
	"fmt"
	"log/slog"
	"math"
	"runtime"
	"time"
)

// Config says what a [Server] serves, and to whom.
type Config struct {
	Limits Limits
	// Hosts are the names by which requests may call the server, besides localhost and IP addresses. "*" allows any.
	Hosts []string
	// Origins are the sites whose pages may call the API, each as [ParseOrigin] returns it.
	Origins []string
	Log     *slog.Logger
}

// Limits bound what requests may take. Refusals name the flag of the serve command that sets each.
type Limits struct {
	// Body is the most bytes in a request's body.
	Body int
	// Cells is the most cells in a map that a request brings.
	Cells int
	Stops int
	// Time is the longest time limit that a request may ask for.
	Time time.Duration
	// Solves is how many requests may compute at once, and Waiting how many more may be held meanwhile.
	Solves, Waiting int
	// MapMemory is the most bytes for uploaded maps and their planners.
	MapMemory int
	// SolveMemory is how many bytes the heap may grow by during a search.
	SolveMemory int
	// ReplyMemory is the most bytes for replies that are being built or sent.
	ReplyMemory int
	// Drain is how long searches may go on once the server is told to stop.
	Drain time.Duration
}

// DefaultLimits suit one person's machine.
func DefaultLimits() Limits {
	return Limits{
		Body: 32 << 20, Cells: 4096 * 4096, Stops: 10_000, Time: time.Minute,
		Solves: max(2, runtime.GOMAXPROCS(0)), Waiting: 64, Drain: 10 * time.Second,
		MapMemory: 512 << 20, SolveMemory: min(2<<30, math.MaxInt), ReplyMemory: 512 << 20,
	}
}

// Size writes a count of bytes in the largest binary unit that it fills.
func Size(bytes int) string {
	for _, unit := range [...]struct {
		name  string
		bytes int
	}{{"GiB", 1 << 30}, {"MiB", 1 << 20}, {"KiB", 1 << 10}} {
		if bytes >= unit.bytes {
			return fmt.Sprintf("%.4g%s", float64(bytes)/float64(unit.bytes), unit.name)
		}
	}
	return fmt.Sprintf("%dB", bytes)
}
