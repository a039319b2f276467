// Package kernel holds the inner loops that gain most from vector instructions, in AVX2 and in NEON.
// Each has a plain Go twin, used on other processors or where the purego build tag is set, and compared
// with it in tests.
package kernel

//go:generate go run -C gen . -out ../avx2_amd64.s
