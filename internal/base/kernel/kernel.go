// Package kernel holds the inner loops that gain most from vector
// instructions. Each has a plain Go twin, used where AVX2 is missing or the purego
// build tag is set, and compared with it in tests.
package kernel

//go:generate go run -C gen . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernel
