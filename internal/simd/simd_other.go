//go:build !amd64 && !arm64

package simd

func supported() []kernel { return []kernel{portable} }

func (kernel) run(_, _ []int8, _ int, _ []int32) { panic("simd: this processor has no vector kernel") }
