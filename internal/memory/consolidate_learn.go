package memory

import (
	"context"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/schemas"
)

// errErased has a chore tried again, since what it read may hold words that have been forgotten since.
var errErased = schemas.Errorf(schemas.Unavailable, "something was forgotten while the memory was being consolidated")

// Learn trims the boards of a page of memories, and tallies their outcomes. It counts them all afresh, so doing it twice is harmless.
func (s *Service) Learn(ctx context.Context, chore schemas.Chore) (*schemas.ChoreReport, error) {
	shared := s.Ledger.Place(chore.Space, "").Memory
	return s.eachDue(ctx, chore, ledger.Unlearned, func(memory ledger.Due, counts schemas.Counts) error {
		read, err := s.Ledger.Versions(ctx, shared, memory.Memory)
		if err != nil {
			return err
		}
		var lessons team.Lessons
		err = s.Ledger.EachTeamEntry(ctx, memory.Memory, team.Outcome, func(outcome *team.Entry) error {
			lessons.Learn(outcome)
			counts.Add(schemas.CountOutcomes, 1)
			return nil
		})
		if err != nil {
			return err
		}
		counts.Add(schemas.CountStrategies, lessons.Strategies())
		return s.Ledger.Append(ctx, memory.Place, func(a *ledger.Appender) error {
			if epoch, err := a.EpochOf(ctx, shared); err != nil {
				return err
			} else if epoch != read[0].Epoch || a.Epoch != read[1].Epoch {
				return errErased
			}
			trimmed, err := a.TrimActions(ctx, schemas.TrimmedActions)
			counts.Add(schemas.CountTrimmed, int(trimmed))
			if err != nil {
				return err
			}
			if err := a.SetTallies(ctx, lessons.Tallies); err != nil {
				return err
			}
			return a.MarkLearned(ctx, read[1].Position)
		})
	})
}
