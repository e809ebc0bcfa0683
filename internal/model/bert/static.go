package bert

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/mat"

	"github.com/lore/lore/internal/model/bert/kernel"
)

const (
	// firstWord is the first piece after the reserved ones and the single characters, which would skew the axes.
	firstWord = 1996
	// blockPieces is how many pieces the table's build handles at a time.
	blockPieces = 3 * (batchRows / 3)
)

// distil fills the static table: the model's mean output for each piece alone, centred, on its principal axes.
func (m *Model) distil(ctx context.Context, kernels *kernel.Set) error {
	outputs := make([]float32, kernel.Pad(pieceCount, kernel.TileRows)*Dimensions)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for first := 0; first < pieceCount && ctx.Err() == nil; first += blockPieces {
		group.Go(func() error {
			e := m.encoders.Get().(*encoder)
			defer m.encoders.Put(e)
			for id := first; id < min(first+blockPieces, pieceCount); id++ {
				e.add([]int32{m.vocabulary.Start, int32(id), m.vocabulary.End}, outputs[id*Dimensions:])
			}
			e.flush()
			return nil
		})
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return err
	}
	words := outputs[firstWord*Dimensions : pieceCount*Dimensions]
	subtractMean(outputs, words)
	axes, err := principalAxes(kernels, words)
	if err != nil {
		return err
	}
	vectors := kernel.View{Data: make([]float32, len(outputs)/Dimensions*WordDimensions), Row: WordDimensions}
	kernels.MatMul(vectors, kernel.View{Data: outputs, Row: Dimensions}, axes, pieceCount, Dimensions, WordDimensions)
	m.weights.static.fill(vectors.Data)
	return nil
}

// subtractMean takes the mean row of sample from every row of x.
func subtractMean(x, sample []float32) {
	var mean [Dimensions]float32
	share := Dimensions / float32(len(sample))
	for i, v := range sample {
		mean[i%Dimensions] += v * share
	}
	for i := range x {
		x[i] -= mean[i%Dimensions]
	}
}

// principalAxes returns as columns the WordDimensions directions in which centred rows vary most.
func principalAxes(kernels *kernel.Set, rows []float32) (kernel.View, error) {
	scatter := make([]float64, Dimensions*Dimensions)
	part := kernel.View{Data: make([]float32, len(scatter)), Row: Dimensions}
	for block := range slices.Chunk(rows, blockPieces*Dimensions) {
		kernels.MatMul(part, kernel.View{Data: block, Row: Dimensions, Transposed: true}, kernel.View{Data: block, Row: Dimensions},
			Dimensions, len(block)/Dimensions, Dimensions)
		for i, v := range part.Data {
			scatter[i] += float64(v)
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(Dimensions, scatter), true) {
		return kernel.View{}, errors.New("the principal axes of the word vectors did not converge")
	}
	var ascending mat.Dense
	eigen.VectorsTo(&ascending)
	axes := make([]float32, Dimensions*WordDimensions)
	for i := range axes {
		axes[i] = float32(ascending.At(i/WordDimensions, Dimensions-1-i%WordDimensions))
	}
	return kernel.View{Data: axes, Row: WordDimensions}, nil
}
