package kernel

import (
	"math"
	"slices"
)

const (
	// stripColumns outputs share a strip of weights, in which every `group` inputs of one output lie together.
	stripColumns = 16
	group        = 4

	// maxWeight keeps weights to 7 bits, so that two products with a byte fit AVX2's and NEON's 16-bit sums.
	maxWeight = 63

	// minStep keeps the grid of a constant row finite.
	minStep = 1e-6
)

// Linear is a dense layer with integer weights, laid out alike for every Set.
type Linear struct {
	Weights []int8
	Terms   []Terms
}

// Terms turn one strip's integer sums into outputs.
type Terms struct {
	scale, sum, bias [stripColumns]float32
}

// NewLinear returns a layer of zeros. Both sizes are multiples of 64.
func NewLinear(inputs, outputs int) Linear {
	return Linear{Weights: make([]int8, inputs*outputs), Terms: make([]Terms, outputs/stripColumns)}
}

func (l *Linear) size() (inputs, outputs int) {
	outputs = len(l.Terms) * stripColumns
	return len(l.Weights) / outputs, outputs
}

// SetOutput makes one output the dot product of the input with weights, plus bias.
func (l *Linear) SetOutput(output int, weights []float32, bias float32) {
	levels := make([]int8, len(weights))
	scale := Symmetric(levels, weights, maxWeight)
	strip, j := output/stripColumns, output%stripColumns
	packed := l.Weights[strip*stripColumns*len(weights):]
	var sum float32
	for i, level := range levels {
		packed[(i/group*stripColumns+j)*group+i%group] = level
		sum += float32(level)
	}
	terms := &l.Terms[strip]
	terms.scale[j], terms.sum[j], terms.bias[j] = scale, scale*sum, bias
}

// Symmetric rounds x to levels within ±limit, and returns the value of one level.
func Symmetric(levels []int8, x []float32, limit float32) float32 {
	lo, hi := extent(x)
	step := max(max(-lo, hi)/limit, math.SmallestNonzeroFloat32)
	for i, v := range x {
		levels[i] = int8(math.RoundToEven(float64(v / step)))
	}
	return step
}

// grid says what one row's levels stand for: level·step + origin.
type grid struct {
	step, origin float32
}

// Scratch is the working memory of Apply. Its zero value is ready, and it grows as needed.
type Scratch struct {
	levels []uint8
	grids  []grid
}

// Apply sets each row of out to the layer's output for that row of x, which it first rounds to 8 bits.
// It pads the rows to TileRows, and out must have room for that.
func (s *Set) Apply(l *Linear, out, x []float32, scratch *Scratch) {
	inputs, outputs := l.size()
	rows := len(x) / inputs
	padded := Pad(rows, TileRows)
	scratch.levels = slices.Grow(scratch.levels[:0], padded*inputs)[:padded*inputs]
	scratch.grids = slices.Grow(scratch.grids[:0], padded)[:padded]
	for i := range rows {
		row := x[i*inputs:][:inputs]
		lo, hi := s.extent(row)
		step := max((hi-lo)/255, minStep)
		origin := lo - s.lowest*step
		scratch.grids[i] = grid{step, origin}
		s.round(scratch.levels[i*inputs:][:inputs], row, 1/step, -origin/step)
	}
	out = out[:padded*outputs]
	for i := 0; i < len(l.Terms); i += s.strips {
		from, to := i*stripColumns, (i+s.strips)*stripColumns
		s.product(out[from:], outputs, scratch.levels, scratch.grids, l.Weights[from*inputs:to*inputs], l.Terms[i:i+s.strips])
	}
}
