package rank

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func log(x float32) float32  { return float32(math.Log(float64(x))) }
func exp(x float32) float32  { return float32(math.Exp(float64(x))) }

// ratio is a/b, or 0 where b is 0.
func ratio(a, b float32) float32 {
	if b == 0 {
		return 0
	}
	return a / b
}

func dot(a, b []float32) float32 { return gonum.Implementation{}.Sdot(len(a), a, 1, b, 1) }

// raise lifts a strength to a new one if that is greater, and returns the gain.
func raise(strength *float32, to float32) float32 {
	if to <= *strength {
		return 0
	}
	gain := to - *strength
	*strength = to
	return gain
}

// truth is 1 or 0.
func truth(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
