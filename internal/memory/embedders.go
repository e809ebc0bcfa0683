package memory

import (
	"context"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/schemas"
)

const embedderSetting = "embedder"

// Embedders are those that a process was given: one, or two while a reindex moves from the first to the second. The
// ledger says which is in use, so that all processes change together.
type Embedders struct {
	ledger  *ledger.Ledger
	given   []model.Embedder
	current atomic.Pointer[model.Embedder]
}

// OpenEmbedders fails unless one of those given made the stored vectors. A ledger with no memories takes the first.
func OpenEmbedders(ctx context.Context, l *ledger.Ledger, given ...model.Embedder) (*Embedders, error) {
	e := &Embedders{ledger: l, given: given}
	stored, err := l.Setting(ctx, embedderSetting, given[0].Name())
	if err != nil {
		return nil, err
	}
	if _, err := e.named(stored); err == nil {
		return e, e.follow(ctx)
	}
	_, written, err := l.MemoryAfter(ctx, 0)
	if err != nil {
		return nil, err
	}
	if written {
		return nil, schemas.Errorf(schemas.Invalid, "the stored vectors were made by %s, not %s: start with the old embedder, "+
			"give the new one as --next-embed-url and --next-embed-model, and run lore reindex", stored, given[0].Name())
	}
	return e, e.use(ctx, given[0].Name())
}

// inUse can change between two calls, so take it once for each piece of work.
func (e *Embedders) inUse() model.Embedder { return *e.current.Load() }

// Probe embeds a word with each embedder. Its error is Invalid if one now gives vectors of another size than before.
func (e *Embedders) Probe(ctx context.Context) error {
	for _, embedder := range e.given {
		embedded, err := embedder.Embed(ctx, []string{"ping"})
		if err != nil {
			return schemas.Errorf(schemas.Unavailable, "cannot use the embedder %s: %w", embedder.Name(), err)
		}
		size := strconv.Itoa(len(embedded[0]))
		stored, err := e.ledger.Setting(ctx, "dimensions of "+embedder.Name(), size)
		if err != nil {
			return err
		}
		if stored != size {
			return schemas.Errorf(schemas.Invalid, "%s gives vectors of %s dimensions, but gave %s before: serve the new model "+
				"under another name, and move to it with lore reindex", embedder.Name(), size, stored)
		}
	}
	return nil
}

// next is the embedder that a reindex ends on.
func (e *Embedders) next() model.Embedder { return e.given[len(e.given)-1] }

func (e *Embedders) named(name string) (model.Embedder, error) {
	at := slices.IndexFunc(e.given, func(one model.Embedder) bool { return one.Name() == name })
	if at < 0 {
		return nil, schemas.Errorf(schemas.Unavailable, "a process lacks the embedder %s: give every one the same --embed and --next-embed flags", name)
	}
	return e.given[at], nil
}

// follow takes up the embedder that the ledger names.
func (e *Embedders) follow(ctx context.Context) error {
	name, err := e.ledger.Setting(ctx, embedderSetting, e.given[0].Name())
	if err != nil {
		return err
	}
	embedder, err := e.named(name)
	if err == nil {
		e.current.Store(&embedder)
	}
	return err
}

// use changes the embedder of every process.
func (e *Embedders) use(ctx context.Context, name string) error {
	if _, err := e.named(name); err != nil {
		return err
	}
	if err := e.ledger.SetSetting(ctx, embedderSetting, name); err != nil {
		return err
	}
	return e.follow(ctx)
}
