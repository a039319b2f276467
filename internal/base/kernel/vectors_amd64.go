//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 }
