//go:build !purego

package kernel

// Every arm64 processor that runs Go has NEON.
func vectors() bool { return true }
