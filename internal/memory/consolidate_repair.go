package memory

import (
	"context"
	"errors"
	"slices"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// IndexesDrifted reports whether an index holds more or fewer items than the ledger says. That takes one count of each,
// so a night on which they agree need not look at any space.
func (s *Service) IndexesDrifted(ctx context.Context) (bool, error) {
	counts := map[schemas.Step]func(context.Context) (int64, error){schemas.LinkStep: s.Graph.Count, schemas.EmbedStep: s.index().Count}
	for step, count := range counts {
		wanted, unread := s.Ledger.IndexedCount(ctx, step)
		held, uncounted := count(ctx)
		if err := errors.Join(unread, uncounted); err != nil || held != wanted {
			return err == nil, err
		}
	}
	return false, nil
}

// inStep reports whether both indexes are known to hold just what they should of a space.
func (s *Service) inStep(ctx context.Context, space string) bool {
	err := s.Ledger.EachPlace(ctx, space, func(place ledger.Place) error {
		for _, index := range []fed{s.fedGraph(), s.fedVectors(s.Embedders.inUse())} {
			held, unlisted := index.positions(ctx, place.Memory)
			wanted, unread := s.Ledger.Indexed(ctx, place.Memory, index.step)
			if err := errors.Join(unlisted, unread); err != nil || !slices.Equal(held, wanted) {
				return errors.Join(err, errOutOfStep)
			}
		}
		return nil
	})
	return err == nil
}

var errOutOfStep = errors.New("an index is out of step with the ledger")

// RepairIndexes makes the indexes agree with the ledger about a page of memories.
func (s *Service) RepairIndexes(ctx context.Context, chore schemas.Chore) (*schemas.ChoreReport, error) {
	need := ledger.Unmerged
	if chore.Thorough {
		need = ledger.Always
	}
	return s.eachDue(ctx, chore, need, func(memory ledger.Due, counts schemas.Counts) error {
		removed, queued, err := s.repair(ctx, memory.Place)
		counts.Add(schemas.CountMemories, 1)
		counts.Add(schemas.CountStrays, removed)
		counts.Add(schemas.CountMissing, queued)
		return err
	})
}
