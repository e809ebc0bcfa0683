package bert

import (
	"fmt"
	"math"
	"os"

	"github.com/lore/lore/internal/model/bert/kernel"
	"github.com/lore/lore/internal/model/bert/safetensors"
)

// The published model has more positions and token types than the encoder uses.
const (
	publishedPositions = 512
	publishedTypes     = 2
)

// convert fills every weight but the static table from the published file.
func (w *weights) convert(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	file, err := safetensors.Open(f, weightsFile.size)
	if err != nil {
		return err
	}
	c := converter{file: file}
	w.pieces.fill(c.floats("embeddings.word_embeddings.weight", pieceCount, Dimensions))
	copy(w.positions, c.floats("embeddings.position_embeddings.weight", publishedPositions, Dimensions))
	types := c.floats("embeddings.token_type_embeddings.weight", publishedTypes, Dimensions)
	for i := range w.positions {
		w.positions[i] += types[i%Dimensions]
	}
	c.norm(w.norm, "embeddings")

	// Queries carry attention's scale, and the change of base that lets softmax take powers of two.
	queryScale := float32(math.Log2E / math.Sqrt(headSize))
	for i := range w.layers {
		l, prefix := &w.layers[i], fmt.Sprintf("encoder.layer.%d.", i)
		c.dense(&l.project, 0, prefix+"attention.self.query", Dimensions, Dimensions, queryScale)
		c.dense(&l.project, Dimensions, prefix+"attention.self.key", Dimensions, Dimensions, 1)
		c.dense(&l.project, 2*Dimensions, prefix+"attention.self.value", Dimensions, Dimensions, 1)
		c.dense(&l.merge, 0, prefix+"attention.output.dense", Dimensions, Dimensions, 1)
		c.norm(l.attentionNorm, prefix+"attention.output")
		c.dense(&l.expand, 0, prefix+"intermediate.dense", Dimensions, feedForward, 1)
		c.dense(&l.contract, 0, prefix+"output.dense", feedForward, Dimensions, 1)
		c.norm(l.outputNorm, prefix+"output")
	}
	return c.err
}

// converter reads tensors and keeps the first error; a tensor that it cannot read is all zeros.
type converter struct {
	file *safetensors.File
	err  error
}

func (c *converter) floats(name string, shape ...int) []float32 {
	values, err := c.file.Floats(name, shape...)
	if err == nil {
		return values
	}
	if c.err == nil {
		c.err = err
	}
	count := 1
	for _, n := range shape {
		count *= n
	}
	return make([]float32, count)
}

func (c *converter) norm(n layerNorm, prefix string) {
	copy(n.gain, c.floats(prefix+".LayerNorm.weight", Dimensions))
	copy(n.bias, c.floats(prefix+".LayerNorm.bias", Dimensions))
}

// dense sets l's outputs from first onwards to those of a published layer, times scale.
func (c *converter) dense(l *kernel.Linear, first int, prefix string, inputs, outputs int, scale float32) {
	matrix := c.floats(prefix+".weight", outputs, inputs)
	for i := range matrix {
		matrix[i] *= scale
	}
	for i, bias := range c.floats(prefix+".bias", outputs) {
		l.SetOutput(first+i, matrix[i*inputs:][:inputs], bias*scale)
	}
}
