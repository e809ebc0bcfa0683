package simd

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

const (
	neon = portable + 1 + iota
	sdot
)

// HasSDOT reports whether the processor runs the SDOT kernels, here and in the encoder. Every Apple one does.
func HasSDOT() bool {
	return cpu.ARM64.HasASIMDDP || runtime.GOOS == "darwin"
}

// supported lists the kernels that this processor runs, fastest first.
func supported() []kernel {
	if HasSDOT() {
		return []kernel{sdot, neon, portable}
	}
	return []kernel{neon, portable}
}

func (k kernel) run(query, rows []int8, stride int, out []int32) {
	if k == sdot {
		dotsSDOT(query, rows, stride, out)
	} else {
		dotsNEON(query, rows, stride, out)
	}
}

//go:noescape
func dotsSDOT(query, rows []int8, stride int, out []int32)

//go:noescape
func dotsNEON(query, rows []int8, stride int, out []int32)
