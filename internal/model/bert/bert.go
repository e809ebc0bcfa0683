// Package bert runs the sentence encoder all-MiniLM-L6-v2 in Go, with integer arithmetic.
package bert

import (
	"context"
	"math"
	"sync"

	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/model/bert/kernel"
	"github.com/lore/lore/internal/model/bert/wordpiece"
)

const (
	// Dimensions is the length of the vectors that Embed returns.
	Dimensions = 384
	// WordDimensions is the length of the vectors that WordVector returns.
	WordDimensions = 256
	// MaxTokens is how much of a text Embed reads, counting the two tokens that mark its ends.
	MaxTokens = 128
)

// Model is the loaded encoder and its table of word vectors. It is safe for concurrent use.
type Model struct {
	vocabulary *wordpiece.Vocabulary
	weights    *weights
	encoders   sync.Pool
}

var _ model.Embedder = (*Model)(nil)

func newModel(vocabulary *wordpiece.Vocabulary, w *weights, kernels *kernel.Set) *Model {
	return &Model{vocabulary: vocabulary, weights: w, encoders: sync.Pool{New: func() any { return newEncoder(w, kernels) }}}
}

// Name identifies the model.
func (*Model) Name() string { return name }

// Embed returns one unit vector per text, computed on the calling goroutine from the text's first MaxTokens
// tokens. A vector does not depend on the other texts. The vectors of one call share an allocation.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	e := m.encoders.Get().(*encoder)
	defer m.encoders.Put(e)
	e.reset()
	vectors, values := make([][]float32, len(texts)), make([]float32, len(texts)*Dimensions)
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var buffer [2 * MaxTokens]int32
		ids := m.vocabulary.Append(append(buffer[:0], m.vocabulary.Start), text, MaxTokens-2)
		vectors[i] = values[i*Dimensions:][:Dimensions:Dimensions]
		e.add(append(ids, m.vocabulary.End), vectors[i])
	}
	e.flush()
	for _, v := range vectors {
		normalize(v)
	}
	return vectors, nil
}

// WordVector returns the unit sum of the static vectors of a word's pieces. It runs no transformer pass.
// Words without a known piece all get the same vector.
func (m *Model) WordVector(word string) []float32 {
	var buffer [MaxTokens]int32
	ids := m.vocabulary.Append(buffer[:0], word, MaxTokens)
	if len(ids) == 0 {
		ids = append(ids, m.vocabulary.Unknown)
	}
	vector := make([]float32, WordDimensions)
	for _, id := range ids {
		m.weights.static.addRow(vector, id)
	}
	normalize(vector)
	return vector
}

func normalize(v []float32) {
	var squares float32
	for _, x := range v {
		squares += x * x
	}
	scale := float32(1 / max(math.Sqrt(float64(squares)), 1e-9))
	for i := range v {
		v[i] *= scale
	}
}
