package memory

import (
	"context"
	"time"

	"github.com/lore/lore/internal/graph"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/rank"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// index is the vector index of the embedder in use.
func (s *Service) index() vectors.Index { return s.Vectors.Index(s.Embedders.inUse().Name()) }

// embed puts the vectors of a batch of turns and statements in the index.
func (s *Service) embed(ctx context.Context, b *batch) error {
	if err := s.Vectors.Ping(ctx); err != nil { // Embedding costs too much to do in vain.
		return err
	}
	return s.embedWith(ctx, b, unchanged{s.Embedders.inUse(), s.Embedders})
}

// unchanged is the embedder in use, for as long as the ledger names it. A batch that it has embedded thus began before
// a reindex's switch, and the pass after the switch sees that batch's items.
type unchanged struct {
	model.Embedder
	among *Embedders
}

func (u unchanged) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	embedded, err := u.Embedder.Embed(ctx, texts)
	if err == nil {
		err = u.among.follow(ctx)
	}
	if err == nil && u.among.inUse().Name() != u.Name() {
		err = schemas.Errorf(schemas.Unavailable, "the embedder has just changed")
	}
	return embedded, err
}

// embedWith fills the index of one embedder.
func (s *Service) embedWith(ctx context.Context, b *batch, embedder model.Embedder) error {
	var points []vectors.Point
	var texts []string
	epoch, err := look(ctx, s, whole(b.Place), func(v *view.View) (int64, error) {
		add := func(kind item.Kind, r *item.Record, doc rank.Doc) {
			points, texts = append(points, vectors.Point{Ref: r.Ref, Kind: kind, Space: b.Space, Label: r.Key}), append(texts, rank.DenseText(doc))
			b.count(string(kind)+"s", 1)
		}
		for _, pos := range b.positions {
			ref := item.Ref{Memory: b.Memory, Pos: pos}
			if t := v.Turn(ref); t != nil {
				add(item.Turn, &t.Record, view.TurnDoc(t))
			} else if statement := v.Statement(ref); statement != nil {
				add(item.Statement, &statement.Record, v.StatementDoc(statement))
			}
		}
		return v.Version().Epoch, nil
	})
	if err != nil {
		return err
	}
	embedded, err := s.embedding.embed(ctx, embedder, texts)
	if err != nil {
		return err
	}
	for i := range points {
		points[i].Vector = embedded[i]
	}
	return s.feed(ctx, b, epoch, s.fedVectors(embedder), func(ctx context.Context) error {
		return s.Vectors.Index(embedder.Name()).Upsert(ctx, points)
	})
}

// link puts a batch of statements and their entities in the graph.
func (s *Service) link(ctx context.Context, b *batch) error {
	var linked []graph.Statement
	epoch, err := look(ctx, s, whole(b.Place), func(v *view.View) (int64, error) {
		for _, statement := range statementsAt(v, b.positions) {
			if len(statement.Entities) == 0 { // A repair would take it for a stray.
				continue
			}
			node := graph.Statement{
				Ref: statement.Ref, ID: statement.ID, Space: b.Space, Label: statement.Key, Attribute: statement.Attribute, ValidFrom: statement.ValidFrom,
			}
			for _, entity := range statement.Entities {
				node.Entities = append(node.Entities, graph.Entity{Key: s.entityID(view.NameKey(entity.Name)), Name: entity.Name})
			}
			linked = append(linked, node)
			b.count("statements", 1)
			b.count("entities", len(node.Entities))
		}
		return v.Version().Epoch, nil
	})
	if err != nil {
		return err
	}
	return s.feed(ctx, b, epoch, s.fedGraph(), func(ctx context.Context) error { return s.Graph.Link(ctx, linked) })
}

func (s *Service) entityID(nameKey string) string { return s.Ledger.Token("entity", nameKey) }

// longestFeed bounds a write to an index, and so how long after an erasure one can land.
const longestFeed = time.Minute

// feed writes to an index what was read at an epoch, so that a forget in between leaves nothing behind. In this process
// the lock orders the two. If another process erased something during the write, the batch is taken out again:
// here, or by recheck if this process dies first.
func (s *Service) feed(ctx context.Context, b *batch, epoch int64, index fed, write func(context.Context) error) error {
	s.indexing.RLock()
	defer s.indexing.RUnlock()
	writing, cancel := context.WithTimeout(ctx, longestFeed)
	defer cancel()
	if now, err := s.Ledger.Versions(ctx, b.Memory, b.Memory); err != nil || now[0].Epoch != epoch {
		return err
	}
	if err := write(writing); err != nil {
		return err
	}
	finished := false
	err := s.finish(ctx, b, epoch, func(*ledger.Appender, map[int64]bool) error {
		finished = true
		return nil
	})
	if err != nil || finished {
		return err
	}
	if err := index.remove(ctx, b.Memory, b.positions); err != nil {
		return err
	}
	_, _, err = s.repair(ctx, b.Place) // Another attempt may have finished these jobs, and its entries have just gone too.
	return err
}
