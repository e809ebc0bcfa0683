package worker

import (
	"context"
	"fmt"

	"github.com/lore/lore/internal/model/bert"
	"github.com/lore/lore/internal/model/openai"
	"github.com/lore/lore/internal/rank"
)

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
	w.parts.Ranker, w.parts.Embedder = rank.New(local), local
	if remote := w.config.Embedder; remote.given() {
		if w.parts.Embedder, err = openai.NewEmbedder(remote.client()); err != nil {
			return fmt.Errorf("--embed-url and --embed-model: %w", err)
		}
	}
	stored, err := w.parts.Ledger.Setting(ctx, "embedder", w.parts.Embedder.Name())
	if err == nil && stored != w.parts.Embedder.Name() {
		err = fmt.Errorf("the stored vectors are those of %s, not %s: start with that embedder, and change it with lore reindex", stored, w.parts.Embedder.Name())
	}
	return err
}
