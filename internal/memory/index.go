package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/graph"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/rank"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// index is the vector index of the embedder in use.
func (s *Service) index() vectors.Index { return s.Vectors.Index(s.Embedder.Name()) }

// embed puts the vectors of a batch of turns and statements in the index.
func (s *Service) embed(ctx context.Context, b *batch) error {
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
	embedded, err := s.Embedder.Embed(ctx, texts)
	if err != nil {
		return err
	}
	for i := range points {
		points[i].Vector = embedded[i]
	}
	return s.feed(ctx, b, epoch, func() error { return s.index().Upsert(ctx, points) })
}

// link puts a batch of statements and their entities in the graph.
func (s *Service) link(ctx context.Context, b *batch) error {
	var linked []graph.Statement
	epoch, err := look(ctx, s, whole(b.Place), func(v *view.View) (int64, error) {
		for _, statement := range statementsAt(v, b.positions) {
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
	return s.feed(ctx, b, epoch, func() error { return s.Graph.Link(ctx, linked) })
}

func (s *Service) entityID(nameKey string) string { return s.Ledger.Token("entity", nameKey) }

// feed writes to an index what was read at an epoch, so that a forget in between leaves nothing behind. In this process
// the lock orders the two. If another process erased something during the write, the batch is taken out again.
func (s *Service) feed(ctx context.Context, b *batch, epoch int64, write func() error) error {
	s.indexing.RLock()
	defer s.indexing.RUnlock()
	if now, err := s.Ledger.Versions(ctx, b.Memory, b.Memory); err != nil || now[0].Epoch != epoch {
		return err
	}
	if err := write(); err != nil {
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
	return s.indexOf(b.queue.Step).remove(ctx, b.Memory, b.positions)
}

// fed is what repairs need of the vector index and of the graph alike.
type fed struct {
	positions func(ctx context.Context, memory int64) ([]int64, error)
	remove    func(ctx context.Context, memory int64, positions []int64) error
}

func (s *Service) indexOf(step schemas.Step) fed {
	if step == schemas.LinkStep {
		return fed{s.Graph.Positions, s.Graph.Unlink}
	}
	return fed{s.index().Positions, s.index().Delete}
}

// repair makes the indexes agree with the ledger about one memory. It removes what they should not hold, and queues what they lack.
func (s *Service) repair(ctx context.Context, place ledger.Place) (removed, queued int, err error) {
	var jobs []ledger.Job
	for _, step := range []schemas.Step{schemas.LinkStep, schemas.EmbedStep} {
		// The index is read before the ledger, so that what a concurrent write adds is never taken for a stray.
		index := s.indexOf(step)
		waiting, err := s.Ledger.Queued(ctx, place.Memory, step)
		if err != nil {
			return 0, 0, err
		}
		held, err := index.positions(ctx, place.Memory)
		if err != nil {
			return 0, 0, err
		}
		wanted, err := s.Ledger.Indexed(ctx, place.Memory, step)
		if err != nil {
			return 0, 0, err
		}
		strays := without(held, wanted)
		if err := index.remove(ctx, place.Memory, strays); err != nil {
			return 0, 0, err
		}
		removed += len(strays)
		slices.Sort(waiting)
		for _, pos := range without(without(wanted, held), waiting) {
			jobs = append(jobs, ledger.Job{Step: step, Pos: pos, Origin: pos})
		}
	}
	if len(jobs) == 0 {
		return removed, 0, nil
	}
	if err := s.Ledger.Append(ctx, place, func(a *ledger.Appender) error { return a.Enqueue(ctx, jobs) }); err != nil {
		return 0, 0, err
	}
	return removed, len(jobs), s.Workflows.Wake(ctx, schemas.SessionKey{Space: place.Space, User: place.User}, schemas.Wake{})
}

// without returns the positions that a sorted list lacks.
func without(positions, sorted []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(positions), func(pos int64) bool {
		_, found := slices.BinarySearch(sorted, pos)
		return found
	})
}
