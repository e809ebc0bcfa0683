package memory

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/schemas"
)

// fed is what repairs need of a vector index and of the graph alike.
type fed struct {
	// step is the one that feeds it.
	step      schemas.Step
	positions func(ctx context.Context, memory int64) ([]int64, error)
	remove    func(ctx context.Context, memory int64, positions []int64) error
}

func (s *Service) fedGraph() fed { return fed{schemas.LinkStep, s.Graph.Positions, s.Graph.Unlink} }

func (s *Service) fedVectors(embedder model.Embedder) fed {
	index := s.Vectors.Index(embedder.Name())
	return fed{schemas.EmbedStep, index.Positions, index.Delete}
}

// dropVectors removes positions from the index of each embedder, since a reindex may be filling a second one.
func (s *Service) dropVectors(ctx context.Context, memory int64, positions []int64) error {
	for _, embedder := range s.Embedders.given {
		if err := s.Vectors.Index(embedder.Name()).Delete(ctx, memory, positions); err != nil {
			return err
		}
	}
	return nil
}

// repair makes the indexes agree with the ledger about one memory. It removes what they should not hold, and queues what they lack.
func (s *Service) repair(ctx context.Context, place ledger.Place) (removed, queued int, err error) {
	if err := s.Embedders.follow(ctx); err != nil {
		return 0, 0, err
	}
	current := s.Embedders.inUse()
	for _, embedder := range s.Embedders.given {
		if embedder.Name() != current.Name() { // Filling it is the reindex's work.
			if removed, _, err = s.prune(ctx, s.fedVectors(embedder), place.Memory); err != nil {
				return 0, 0, err
			}
		}
	}
	var jobs []ledger.Job
	for _, index := range []fed{s.fedGraph(), s.fedVectors(current)} {
		waiting, err := s.Ledger.Queued(ctx, place.Memory, index.step)
		if err != nil {
			return 0, 0, err
		}
		strays, missing, err := s.prune(ctx, index, place.Memory)
		if err != nil {
			return 0, 0, err
		}
		removed += strays
		slices.Sort(waiting)
		for _, pos := range without(missing, waiting) {
			jobs = append(jobs, ledger.Job{Step: index.step, Pos: pos, Origin: pos})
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

// recheck prunes the indexes once more, for memories that had an erasure before a time. A worker may have been writing to
// an index as the erasure cleaned it, and have died before it could take that write back.
func (s *Service) recheck(ctx context.Context, before time.Time) error {
	memories, err := s.Ledger.ErasedBefore(ctx, before, sweepSize)
	if err != nil {
		return err
	}
	indexes := []fed{s.fedGraph()}
	for _, embedder := range s.Embedders.given {
		indexes = append(indexes, s.fedVectors(embedder))
	}
	for _, memory := range memories {
		for _, index := range indexes {
			if _, _, err := s.prune(ctx, index, memory); err != nil {
				return err
			}
		}
		if err := s.Ledger.MarkRechecked(ctx, memory, before); err != nil {
			return err
		}
	}
	return nil
}

// prune removes from an index what the ledger does not hold of a memory, and returns what the index lacks.
func (s *Service) prune(ctx context.Context, index fed, memory int64) (removed int, missing []int64, err error) {
	// The index is read before the ledger, so that what a concurrent write adds is never taken for a stray.
	held, err := index.positions(ctx, memory)
	if err != nil {
		return 0, nil, err
	}
	wanted, err := s.Ledger.Indexed(ctx, memory, index.step)
	if err != nil {
		return 0, nil, err
	}
	strays := without(held, wanted)
	return len(strays), without(wanted, held), index.remove(ctx, memory, strays)
}

// intact checks one memory of an index, which is enough to tell that the index is new or has been wiped.
func (s *Service) intact(ctx context.Context, index fed) error {
	ref, found, err := s.Ledger.SomeIndexed(ctx, index.step)
	if err != nil || !found {
		return nil //nolint:nilerr // The ledger's fault is not the index's.
	}
	held, err := index.positions(ctx, ref.Memory)
	if err == nil && !slices.Contains(held, ref.Pos) {
		err = errors.New("it lacks some of what the ledger holds: run lore reindex")
	}
	return err
}

// without returns the positions that a sorted list lacks.
func without(positions, sorted []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(positions), func(pos int64) bool {
		_, found := slices.BinarySearch(sorted, pos)
		return found
	})
}
