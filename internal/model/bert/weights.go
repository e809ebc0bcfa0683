package bert

import (
	"math"

	"github.com/lore/lore/internal/model/bert/kernel"
)

// The shape of the model.
const (
	pieceCount  = 30522
	layerCount  = 6
	headSize    = 32
	feedForward = 1536
)

// weights is everything derived from the published model, in the form that the encoder reads.
type weights struct {
	pieces    table     // each word piece's input embedding
	positions []float32 // each position's, plus that of the only token type in use
	norm      layerNorm
	layers    [layerCount]layer
	static    table // each word piece's vector for WordVector
}

type layer struct {
	project, merge   kernel.Linear // around attention; project yields queries, keys and values
	expand, contract kernel.Linear // around GELU

	attentionNorm, outputNorm layerNorm
}

type layerNorm struct {
	gain, bias []float32
}

// table holds one 8-bit vector for each word piece.
type table struct {
	levels []int8
	steps  []float32
}

func newWeights() *weights {
	newNorm := func() layerNorm { return layerNorm{make([]float32, Dimensions), make([]float32, Dimensions)} }
	newTable := func(width int) table { return table{make([]int8, pieceCount*width), make([]float32, pieceCount)} }
	w := &weights{
		pieces: newTable(Dimensions), positions: make([]float32, MaxTokens*Dimensions),
		norm: newNorm(), static: newTable(WordDimensions),
	}
	for i := range w.layers {
		w.layers[i] = layer{
			project: kernel.NewLinear(Dimensions, 3*Dimensions), merge: kernel.NewLinear(Dimensions, Dimensions),
			expand: kernel.NewLinear(Dimensions, feedForward), contract: kernel.NewLinear(feedForward, Dimensions),
			attentionNorm: newNorm(), outputNorm: newNorm(),
		}
	}
	return w
}

// fill rounds every row from values, which holds them end to end.
func (t *table) fill(values []float32) {
	width := len(t.levels) / pieceCount
	for i := range t.steps {
		t.steps[i] = kernel.Symmetric(t.levels[i*width:], values[i*width:][:width], math.MaxInt8)
	}
}

// addRow adds a piece's vector to sum, which has the table's width.
func (t *table) addRow(sum []float32, id int32) {
	step := t.steps[id]
	for j, level := range t.levels[int(id)*len(sum):][:len(sum)] {
		sum[j] += float32(level) * step
	}
}
