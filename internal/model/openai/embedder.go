package openai

import (
	"context"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"gonum.org/v1/gonum/floats"

	"github.com/lore/lore/internal/model"
)

const (
	batchSize = 32
	// A token is at least a byte, so these lengths fit models of 8,192 and 512 tokens.
	longText  = 8000
	shortText = 500
	// blank stands in for a text with no words, which servers reject.
	blank = "(empty)"
)

// Embedder is a model.Embedder on the embeddings API.
type Embedder struct {
	endpoint   *endpoint
	embeddings sdk.EmbeddingService
	dimensions atomic.Int64 // of the first vector seen
}

var _ model.Embedder = (*Embedder)(nil)

// NewEmbedder checks config. It does not contact the server.
func NewEmbedder(config Config) (*Embedder, error) {
	e, err := newEndpoint(config)
	if err != nil {
		return nil, err
	}
	return &Embedder{endpoint: e, embeddings: sdk.NewEmbeddingService(e.options...)}, nil
}

// Name leaves out the URL, so that a model keeps its vectors when its server moves.
func (e *Embedder) Name() string { return "openai:" + e.endpoint.Model }

// Embed implements model.Embedder. A failure of the server is a *model.Error.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, 0, len(texts))
	for batch := range slices.Chunk(texts, batchSize) {
		embedded, err := e.embedBatch(ctx, batch, longText)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, embedded...)
	}
	return vectors, nil
}

// embedBatch cuts texts to limit bytes. The protocol does not tell a model's length, so it cuts further if the server objects.
func (e *Embedder) embedBatch(ctx context.Context, texts []string, limit int) ([][]float32, error) {
	inputs, longest := make([]string, len(texts)), 0
	for i, text := range texts {
		inputs[i] = cut(text, limit)
		longest = max(longest, len(inputs[i]))
	}
	var reply *sdk.CreateEmbeddingResponse
	status, err := e.endpoint.call(ctx, func(ctx context.Context, capture option.RequestOption) (err error) {
		reply, err = e.embeddings.New(ctx, sdk.EmbeddingNewParams{
			Model: e.endpoint.Model, Input: sdk.EmbeddingNewParamsInputUnion{OfArrayOfStrings: inputs},
		}, capture)
		return err
	})
	mayBeTooLong := status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge || status == http.StatusUnprocessableEntity
	switch {
	case mayBeTooLong && longest > shortText:
		return e.embedBatch(ctx, texts, max(longest/2, shortText))
	case err != nil:
		return nil, err
	case reply == nil || len(reply.Data) != len(texts):
		return nil, e.endpoint.transient("did not send one vector for each text")
	}
	return e.inOrder(reply.Data)
}

func cut(text string, limit int) string {
	text = strings.TrimSpace(text)
	if text = strings.ToValidUTF8(text[:min(len(text), limit)], ""); text == "" {
		return blank
	}
	return text
}

// inOrder places each vector by its index, at unit length.
func (e *Embedder) inOrder(data []sdk.Embedding) ([][]float32, error) {
	vectors := make([][]float32, len(data))
	for _, item := range data {
		if item.Index < 0 || item.Index >= int64(len(data)) || vectors[item.Index] != nil {
			return nil, e.endpoint.transient("numbered its vectors wrongly")
		}
		length := floats.Norm(item.Embedding, 2)
		if length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
			return nil, e.endpoint.transient("sent a vector with no direction")
		}
		e.dimensions.CompareAndSwap(0, int64(len(item.Embedding)))
		if want := e.dimensions.Load(); int64(len(item.Embedding)) != want {
			failure := e.endpoint.transient("sent a vector of %d dimensions after one of %d", len(item.Embedding), want)
			failure.Permanent = true
			return nil, failure
		}
		vector := make([]float32, len(item.Embedding))
		for i, x := range item.Embedding {
			vector[i] = float32(x / length)
		}
		vectors[item.Index] = vector
	}
	return vectors, nil
}
