package telemetry

import (
	"context"
	"time"

	"github.com/lore/lore/internal/graph"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/telemetry/span"
	"github.com/lore/lore/internal/vectors"
)

// Measure returns the same parts, with the indexes and the LLM timed and traced on the paths of writes and reads.
func (t *Telemetry) Measure(parts memory.Config) memory.Config {
	parts.Vectors = measuredVectors{parts.Vectors, t}
	parts.Graph = measuredGraph{parts.Graph, t}
	if parts.Chat != nil {
		parts.Chat = measuredChat{parts.Chat, t}
	}
	return parts
}

// Embedder returns the same embedder, timed and traced.
func (t *Telemetry) Embedder(embedder model.Embedder) model.Embedder {
	return measuredEmbedder{embedder, t}
}

// call begins a measured call. Defer the function that it returns, with the address of the call's error.
func (t *Telemetry) call(ctx context.Context, name string) (context.Context, func(*error)) {
	start := time.Now()
	ctx, step := span.Start(ctx, name)
	return ctx, func(err *error) {
		step.End(*err)
		t.calls.observe(name, outcome(*err), time.Since(start))
	}
}

type measuredVectors struct {
	vectors.Store
	telemetry *Telemetry
}

func (m measuredVectors) Index(model string) vectors.Index {
	return measuredIndex{m.Store.Index(model), m.telemetry}
}

type measuredIndex struct {
	vectors.Index
	telemetry *Telemetry
}

func (m measuredIndex) Upsert(ctx context.Context, points []vectors.Point) (err error) {
	ctx, end := m.telemetry.call(ctx, "vectors.upsert")
	defer end(&err)
	return m.Index.Upsert(ctx, points)
}

func (m measuredIndex) Search(ctx context.Context, q vectors.Query) (_ map[item.Ref]float32, err error) {
	ctx, end := m.telemetry.call(ctx, "vectors.search")
	defer end(&err)
	return m.Index.Search(ctx, q)
}

type measuredGraph struct {
	graph.Graph
	telemetry *Telemetry
}

func (m measuredGraph) Link(ctx context.Context, statements []graph.Statement) (err error) {
	ctx, end := m.telemetry.call(ctx, "graph.link")
	defer end(&err)
	return m.Graph.Link(ctx, statements)
}

func (m measuredGraph) Touching(ctx context.Context, filter item.Filter, keys []string, perEntity int) (_ []item.Ref, err error) {
	ctx, end := m.telemetry.call(ctx, "graph.touching")
	defer end(&err)
	return m.Graph.Touching(ctx, filter, keys, perEntity)
}

type measuredEmbedder struct {
	model.Embedder
	telemetry *Telemetry
}

func (m measuredEmbedder) Embed(ctx context.Context, texts []string) (_ [][]float32, err error) {
	ctx, end := m.telemetry.call(ctx, "embedder.embed")
	defer end(&err)
	return m.Embedder.Embed(ctx, texts)
}

type measuredChat struct {
	model.Chat
	telemetry *Telemetry
}

func (m measuredChat) Ask(ctx context.Context, question model.Question, reply any) (used model.Usage, err error) {
	ctx, end := m.telemetry.call(ctx, "llm.ask")
	defer end(&err)
	used, err = m.Chat.Ask(ctx, question, reply)
	m.telemetry.llmTokens.WithLabelValues("input").Add(float64(max(0, used.Input))) // A counter panics on a negative number.
	m.telemetry.llmTokens.WithLabelValues("output").Add(float64(max(0, used.Output)))
	return used, err
}
