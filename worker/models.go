package worker

import (
	"context"
	"fmt"
	"time"

	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/model/bert"
	"github.com/lore/lore/internal/model/openai"
	"github.com/lore/lore/internal/rank"
	"github.com/lore/lore/schemas"
)

// LocalEmbedder is the Model of a NextEmbedder that is the built-in one.
const LocalEmbedder = "local"

const probePatience = 5 * time.Second

func (e Endpoint) client() openai.Config {
	return openai.Config{URL: e.URL, Model: e.Model, Key: e.Key, Concurrency: e.Concurrency}
}

func (e Endpoint) given() bool { return e.URL != "" || e.Model != "" }

// openModels loads the local model, whose word vectors the ranker needs whichever embedder is in use.
func (w *Worker) openModels(ctx context.Context) (err error) {
	if llm := w.config.LLM; llm.given() {
		if w.parts.Chat, err = openai.NewChat(llm.client()); err != nil {
			return fmt.Errorf("--llm-url and --llm-model: %w", err)
		}
		w.parts.About.LLM = llm.Model
	}
	local, err := bert.Open(ctx, w.config.ModelDir, w.config.Progress)
	if err != nil {
		return err
	}
	w.parts.Ranker = rank.New(local)
	return w.openEmbedders(ctx, local)
}

// openEmbedders refuses an embedder that cannot read the stored vectors. One that is down only leaves lore degraded.
func (w *Worker) openEmbedders(ctx context.Context, local model.Embedder) (err error) {
	given := []model.Embedder{local}
	w.parts.LocalModel = local.Name()
	if remote := w.config.Embedder; remote.given() {
		if given[0], err = openai.NewEmbedder(remote.client()); err != nil {
			return fmt.Errorf("--embed-url and --embed-model: %w", err)
		}
	}
	if next := w.config.NextEmbedder; next.URL == "" && next.Model == LocalEmbedder {
		given = append(given, local)
	} else if next.given() {
		remote, err := openai.NewEmbedder(next.client())
		if err != nil {
			return fmt.Errorf("--next-embed-url and --next-embed-model: %w", err)
		}
		given = append(given, remote)
	}
	for i := range given {
		given[i] = w.api.telemetry.Embedder(given[i])
	}
	if w.parts.Embedders, err = memory.OpenEmbedders(ctx, w.parts.Ledger, given...); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, probePatience)
	defer cancel()
	if err = w.parts.Embedders.Probe(ctx); schemas.CodeOf(err) == schemas.Unavailable {
		w.config.Log.WarnContext(ctx, "an embedder does not answer", "cause", err)
		return nil
	}
	return err
}
