package kernel

import "github.com/lore/lore/internal/simd"

func accelerated() []*Set {
	neon := Set{
		Name: "neon", strips: 1, lowest: -128,
		product: productNEON, extent: extentNEON, round: roundNEON,
		matMul: matMulNEON, softmax: softmaxNEON, gelu: geluNEON, addNorm: addNormNEON,
	}
	if !simd.HasSDOT() {
		return []*Set{&neon}
	}
	sdot := neon
	sdot.Name, sdot.product = "neon-sdot", productSDOT
	return []*Set{&sdot, &neon}
}

func productSDOT(out []float32, stride int, levels []uint8, grids []grid, weights []int8, terms []Terms)
func productNEON(out []float32, stride int, levels []uint8, grids []grid, weights []int8, terms []Terms)
func extentNEON(x []float32) (lo, hi float32)
func roundNEON(levels []uint8, x []float32, scale, shift float32)
func matMulNEON(c, a, b []float32, cRow, aRow, aColumn, bRow, depth, columns int)
func softmaxNEON(x []float32, stride, rows int)
func geluNEON(x []float32)
func addNormNEON(x, residual, gain, bias []float32)
