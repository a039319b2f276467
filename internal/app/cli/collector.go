package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// DelayFirstCollection lets the heap reach 20 MB before the garbage collector first runs, which
// most runs never do. After that, and whenever GOGC is set, the collector keeps its usual pace.
func DelayFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(500)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
