package bert

import (
	"slices"

	"github.com/lore/lore/internal/model/bert/kernel"
)

// batchRows is how many tokens pass through the layers together. Short sequences share a batch,
// so that the weights are read from memory once for all of them.
const batchRows = MaxTokens

// encoder is the working memory of one goroutine's transformer passes. Each matrix has a row per token.
type encoder struct {
	weights *weights
	kernels *kernel.Set

	rows      int
	sequences []sequence

	state, branch []float32 // the residual stream, and what a sub-layer adds to it
	wide          []float32 // queries, keys and values side by side, or the feed-forward activations
	queries       []float32 // one head's, transposed
	scores        []float32 // one head's: a row per key, a column per query
	scratch       kernel.Scratch
}

// sequence is a run of rows that attend to each other.
type sequence struct {
	first, length int
	mean          []float32
}

func newEncoder(w *weights, kernels *kernel.Set) *encoder {
	const rows = batchRows + kernel.TileRows // a sequence's last tile may reach past the batch
	return &encoder{
		weights: w, kernels: kernels,
		state: make([]float32, rows*Dimensions), branch: make([]float32, rows*Dimensions),
		wide:    make([]float32, rows*feedForward),
		queries: make([]float32, headSize*MaxTokens), scores: make([]float32, MaxTokens*MaxTokens),
	}
}

func (e *encoder) reset() {
	clear(e.sequences)
	e.rows, e.sequences = 0, e.sequences[:0]
}

// add queues a sequence. By the end of the next flush, its tokens' mean output has been added to mean.
func (e *encoder) add(ids []int32, mean []float32) {
	if e.rows+len(ids) > batchRows {
		e.flush()
	}
	e.sequences = append(e.sequences, sequence{e.rows, len(ids), mean})
	copy(e.branch[e.rows*Dimensions:], e.weights.positions[:len(ids)*Dimensions])
	for _, id := range ids {
		row := e.state[e.rows*Dimensions:][:Dimensions]
		clear(row)
		e.weights.pieces.addRow(row, id)
		e.rows++
	}
}

// flush runs the queued sequences through the model.
func (e *encoder) flush() {
	if e.rows == 0 {
		return
	}
	k, state, branch := e.kernels, e.state[:e.rows*Dimensions], e.branch[:e.rows*Dimensions]
	wide := e.wide[:e.rows*feedForward]
	k.AddNorm(state, branch, e.weights.norm.gain, e.weights.norm.bias)
	for i := range e.weights.layers {
		l := &e.weights.layers[i]
		k.Apply(&l.project, wide, state, &e.scratch)
		// In this order, the padding that one sequence writes past its end is overwritten by the next.
		for _, s := range e.sequences {
			e.attend(s)
		}
		k.Apply(&l.merge, wide, branch, &e.scratch)
		k.AddNorm(state, wide, l.attentionNorm.gain, l.attentionNorm.bias)

		k.Apply(&l.expand, wide, state, &e.scratch)
		k.GELU(wide)
		k.Apply(&l.contract, branch, wide, &e.scratch)
		k.AddNorm(state, branch, l.outputNorm.gain, l.outputNorm.bias)
	}
	for _, s := range e.sequences {
		share := 1 / float32(s.length)
		for row := range slices.Chunk(state[s.first*Dimensions:][:s.length*Dimensions], Dimensions) {
			for j, v := range row {
				s.mean[j] += v * share
			}
		}
	}
	e.reset()
}

// attend sets a sequence's rows of branch to the self-attention of its rows of wide.
func (e *encoder) attend(s sequence) {
	const stride = 3 * Dimensions
	n, columns := s.length, kernel.Pad(s.length, kernel.TileColumns)
	queries, scores := kernel.View{Data: e.queries, Row: columns}, kernel.View{Data: e.scores, Row: columns}
	shares := kernel.View{Data: e.scores, Row: columns, Transposed: true}
	for head := 0; head < Dimensions; head += headSize {
		projected := e.wide[s.first*stride+head:]
		for i := range n {
			for j, v := range (*[headSize]float32)(projected[i*stride:]) {
				e.queries[j*columns+i] = v
			}
		}
		keys := kernel.View{Data: projected[Dimensions:], Row: stride}
		values := kernel.View{Data: projected[2*Dimensions:], Row: stride}
		out := kernel.View{Data: e.branch[s.first*Dimensions+head:], Row: Dimensions}
		e.kernels.MatMul(scores, keys, queries, n, headSize, n)
		e.kernels.Softmax(scores, n, n)
		e.kernels.MatMul(out, shares, values, n, n, headSize)
	}
}
