package simd

import "golang.org/x/sys/cpu"

const (
	avx2 = portable + 1 + iota
	avx512
)

// HasAVX512VNNI reports whether the processor runs the AVX-512 kernels, here and in the encoder.
func HasAVX512VNNI() bool {
	x := &cpu.X86
	return x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512VNNI
}

// supported lists the kernels that this processor runs, fastest first.
func supported() (kernels []kernel) {
	if HasAVX512VNNI() {
		kernels = append(kernels, avx512)
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, avx2)
	}
	return append(kernels, portable)
}

func (k kernel) run(query, rows []int8, stride int, out []int32) {
	if k == avx512 {
		dotsAVX512(query, rows, stride, out)
	} else {
		dotsAVX2(query, rows, stride, out)
	}
}

//go:noescape
func dotsAVX512(query, rows []int8, stride int, out []int32)

//go:noescape
func dotsAVX2(query, rows []int8, stride int, out []int32)
