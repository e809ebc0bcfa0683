package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func forEachSet(t *testing.T, test func(t *testing.T, s *Set, r *rand.Rand)) {
	for _, s := range Supported() {
		t.Run(s.Name, func(t *testing.T) { test(t, s, rand.New(rand.NewPCG(3, 4))) })
	}
}

func normal(r *rand.Rand, n int, deviation float32) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(r.NormFloat64()) * deviation
	}
	return x
}

func newLayer(matrix, bias []float32) *Linear {
	inputs := len(matrix) / len(bias)
	l := NewLinear(inputs, len(bias))
	for j, b := range bias {
		l.SetOutput(j, matrix[j*inputs:][:inputs], b)
	}
	return &l
}

// whole returns rows of n integers within [lo, hi] that reach both ends, and so lose nothing to rounding.
func whole(r *rand.Rand, rows, n, lo, hi int) []float32 {
	x := make([]float32, rows*n)
	for i := range x {
		x[i] = float32(lo + r.IntN(hi-lo+1))
	}
	for row := range slices.Chunk(x, n) {
		i := r.IntN(n)
		row[i], row[(i+1)%n] = float32(lo), float32(hi)
	}
	return x
}

func TestApplyIsExactOnWholeLevels(t *testing.T) {
	forEachSet(t, func(t *testing.T, s *Set, r *rand.Rand) {
		var scratch Scratch
		for range 20 {
			rows, inputs, outputs := 1+r.IntN(9), 64*(1+r.IntN(4)), 64*(1+r.IntN(3))
			matrix, bias := whole(r, outputs, inputs, -maxWeight, maxWeight), whole(r, 1, outputs, -9, 9)
			x, want := whole(r, rows, inputs, -55, 200), make([]float32, rows*outputs)
			for i := range want {
				want[i] = bias[i%outputs]
				for k, v := range x[i/outputs*inputs:][:inputs] {
					want[i] += v * matrix[i%outputs*inputs+k]
				}
			}
			got := make([]float32, Pad(rows, TileRows)*outputs)
			s.Apply(newLayer(matrix, bias), got, x, &scratch)
			require.Equal(t, want, got[:len(want)])
		}
	})
}

func TestApplyTakesExtremeAndConstantRows(t *testing.T) {
	const inputs, outputs = 1536, 64
	forEachSet(t, func(t *testing.T, s *Set, _ *rand.Rand) {
		x := slices.Concat(slices.Repeat([]float32{2}, 2*inputs), make([]float32, 2*inputs))
		x[0], x[2*inputs] = 0, 2
		for _, weight := range []float32{-1, 0, 1} {
			got := make([]float32, TileRows*outputs)
			s.Apply(newLayer(slices.Repeat([]float32{weight}, inputs*outputs), make([]float32, outputs)), got, x, new(Scratch))
			for i, sum := range []float32{2 * (inputs - 1), 2 * inputs, 2, 0} {
				require.InDeltaSlice(t, slices.Repeat([]float32{sum * weight}, outputs), got[i*outputs:][:outputs], 0.01)
			}
		}
	})
}

func TestMatMul(t *testing.T) {
	const stride = 100
	forEachSet(t, func(t *testing.T, s *Set, r *rand.Rand) {
		for trial := range 20 {
			rows, depth, columns := 1+r.IntN(13), 1+r.IntN(70), 1+r.IntN(70)
			a := View{Data: whole(r, stride, stride, -9, 9), Row: stride, Transposed: trial%2 == 1}
			b := View{Data: whole(r, depth, stride+1, -9, 9), Row: stride + 1}
			c := View{Data: normal(r, stride*stride, 1), Row: stride + 2}
			want := slices.Clone(c.Data)
			for i := range Pad(rows, TileRows) {
				for j := range Pad(columns, TileColumns) {
					want[i*c.Row+j] = 0
					for k := range depth {
						at := i*stride + k
						if a.Transposed {
							at = k*stride + i
						}
						want[i*c.Row+j] += a.Data[at] * b.Data[k*b.Row+j]
					}
				}
			}
			s.MatMul(c, a, b, rows, depth, columns)
			require.Equal(t, want, c.Data)
		}
	})
}

func TestSoftmax(t *testing.T) {
	const columns, stride = 32, 48
	forEachSet(t, func(t *testing.T, s *Set, r *rand.Rand) {
		for _, rows := range []int{1, 3, 128} {
			for _, deviation := range []float32{0, 3, 200} {
				got := normal(r, rows*stride, deviation)
				want := slices.Clone(got)
				for j := range columns {
					var sum float64
					for i := range rows {
						sum += math.Exp2(float64(got[i*stride+j]))
					}
					for i := range rows {
						want[i*stride+j] = float32(math.Exp2(float64(got[i*stride+j])) / sum)
					}
				}
				s.Softmax(View{Data: got, Row: stride}, rows, columns)
				require.InDeltaSlice(t, want, got, 1e-5)
			}
		}
	})
}

func TestGELU(t *testing.T) {
	forEachSet(t, func(t *testing.T, s *Set, r *rand.Rand) {
		got := append(normal(r, 4096, 2), normal(r, 256, 50)...)
		want := make([]float64, len(got))
		for i, v := range got {
			want[i] = float64(v) * math.Erfc(-float64(v)/math.Sqrt2) / 2
		}
		s.GELU(got)
		require.InDeltaSlice(t, want, got, 1e-3)
	})
}

func TestAddNormMatchesPortable(t *testing.T) {
	const n = 384
	forEachSet(t, func(t *testing.T, s *Set, r *rand.Rand) {
		got, residual, gain, bias := normal(r, 3*n, 5), normal(r, 3*n, 1), normal(r, n, 1), normal(r, n, 1)
		clear(got[:n])
		clear(residual[:n])
		want := slices.Clone(got)
		portable.AddNorm(want, residual, gain, bias)
		s.AddNorm(got, residual, gain, bias)
		require.InDeltaSlice(t, want, got, 1e-4)
		require.Equal(t, bias, got[:n], "a constant row has no deviation to scale")
	})
}

func TestShortOperandsPanicBeforeTheAssemblyRuns(t *testing.T) {
	forEachSet(t, func(t *testing.T, s *Set, _ *rand.Rand) {
		l, short := NewLinear(64, 64), View{Data: make([]float32, 64), Row: 32}
		require.Panics(t, func() { s.Apply(&l, short.Data, short.Data, new(Scratch)) })
		require.Panics(t, func() { s.MatMul(short, short, short, 1, 1, 1) })
		require.Panics(t, func() { s.Softmax(short, 3, 1) })
		require.Panics(t, func() { s.GELU(make([]float32, Lanes+1)) })
	})
}
