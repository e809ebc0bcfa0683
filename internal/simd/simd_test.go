package simd

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func random(r *rand.Rand, n int) []int8 {
	v := make([]int8, n)
	for i := range v {
		v[i] = int8(r.Uint32())
	}
	return v
}

func TestEveryKernelIsExactAtEveryLength(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for n := range 400 {
		count := r.IntN(6)
		query, rows, want := random(r, n), random(r, n*count), make([]int32, count)
		for i, x := range rows {
			want[i/n] += int32(x) * int32(query[i%n])
		}
		for _, k := range supported() {
			got := slices.Repeat([]int32{7}, count)
			k.dots(query, rows, got)
			require.Equal(t, want, got, "kernel %d, length %d", k, n)
		}
	}
}

func TestExtremeValuesDoNotSaturate(t *testing.T) {
	const n = 131071
	for _, k := range supported() {
		for _, pair := range [][2]int8{{-128, -128}, {-128, 127}, {127, -128}, {127, 127}} {
			got := make([]int32, 1)
			k.dots(slices.Repeat(pair[:1], n), slices.Repeat(pair[1:], n), got)
			require.Equal(t, n*int32(pair[0])*int32(pair[1]), got[0], "kernel %d, %v", k, pair)
		}
	}
}

func TestDot8(t *testing.T) {
	require.Equal(t, int32(-24), Dot8([]int8{1, 2, 3}, []int8{4, -5, -6}))
	require.Panics(t, func() { Dot8(make([]int8, 64), make([]int8, 32)) })
	v := make([]int8, 256)
	require.Zero(t, testing.AllocsPerRun(10, func() { Dot8(v, v) }))
}

func BenchmarkDots8(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	query, rows, out := random(r, 384), random(r, 384*10_000), make([]int32, 10_000)
	for _, k := range supported() {
		b.Run(fmt.Sprint("kernel", k), func(b *testing.B) {
			b.SetBytes(int64(len(rows)))
			for b.Loop() {
				k.dots(query, rows, out)
			}
		})
	}
}
