package kernel

import (
	"golang.org/x/sys/cpu"

	"github.com/lore/lore/internal/simd"
)

func accelerated() (sets []*Set) {
	if simd.HasAVX512VNNI() {
		sets = append(sets, &Set{
			Name: "avx512-vnni", strips: 4,
			product: productAVX512, extent: extentAVX512, round: roundAVX512,
			matMul: matMulAVX512, softmax: softmaxAVX512, gelu: geluAVX512, addNorm: addNormAVX512,
		})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		avx2 := Set{
			Name: "avx2", strips: 1,
			product: productAVX2, extent: extentAVX2, round: roundAVX2,
			matMul: matMulAVX2, softmax: softmaxAVX2, gelu: geluAVX2, addNorm: addNormAVX2,
		}
		if cpu.X86.HasAVXVNNI {
			vnni := avx2
			vnni.Name, vnni.product = "avx-vnni", productAVXVNNI
			sets = append(sets, &vnni)
		}
		sets = append(sets, &avx2)
	}
	return sets
}

func productAVX512(out []float32, stride int, levels []uint8, grids []grid, weights []int8, terms []Terms)
func extentAVX512(x []float32) (lo, hi float32)
func roundAVX512(levels []uint8, x []float32, scale, shift float32)
func matMulAVX512(c, a, b []float32, cRow, aRow, aColumn, bRow, depth, columns int)
func softmaxAVX512(x []float32, stride, rows int)
func geluAVX512(x []float32)
func addNormAVX512(x, residual, gain, bias []float32)

func productAVXVNNI(out []float32, stride int, levels []uint8, grids []grid, weights []int8, terms []Terms)
func productAVX2(out []float32, stride int, levels []uint8, grids []grid, weights []int8, terms []Terms)
func extentAVX2(x []float32) (lo, hi float32)
func roundAVX2(levels []uint8, x []float32, scale, shift float32)
func matMulAVX2(c, a, b []float32, cRow, aRow, aColumn, bRow, depth, columns int)
func softmaxAVX2(x []float32, stride, rows int)
func geluAVX2(x []float32)
func addNormAVX2(x, residual, gain, bias []float32)
