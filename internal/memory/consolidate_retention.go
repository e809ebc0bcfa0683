package memory

import (
	"context"
	"slices"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

const (
	// retention is the What of the erasures that a space's retention orders.
	retention = "by retention"
	// One page orders this many erasures, each of at most that many turns and as many statements.
	erasuresPerPage, itemsPerErasure = 8, 5000
)

// ApplyRetention orders the erasure of what a space has kept for too long. While earlier orders are being carried out it
// fails, to be tried again: waiting here would take a slot from the erasures' own activities.
func (s *Service) ApplyRetention(ctx context.Context, chore schemas.Chore) (*schemas.ChoreReport, error) {
	report := &schemas.ChoreReport{Counts: schemas.Counts{}}
	settings, err := s.Ledger.SpaceSettings(ctx, chore.Space)
	if err != nil || settings.Days == 0 {
		return report, err
	}
	ordered, err := s.Ledger.Erasures(ctx, schemas.MaxLimit)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(ordered, func(e ledger.Erasure) bool { return e.Space == chore.Space && e.What == retention }) {
		return nil, schemas.Errorf(schemas.Unavailable, "what has expired is still being erased")
	}
	memories, err := s.Ledger.Due(ctx, chore.Space, ledger.Outlived, chore.After, erasuresPerPage)
	if err != nil || len(memories) == 0 {
		return report, err
	}
	before, done := ledger.Now().Add(-time.Duration(settings.Days)*24*time.Hour), true
	for _, memory := range memories {
		all, err := s.expire(ctx, memory.Place, before, report.Counts)
		if err != nil {
			return nil, err
		}
		done = done && all
		if done {
			chore.After = memory.Memory
		}
	}
	report.Next = &chore
	return report, nil
}

// expire orders one erasure in a memory, and reports whether that takes all that was recorded before a time.
func (s *Service) expire(ctx context.Context, place ledger.Place, before time.Time, counts schemas.Counts) (all bool, err error) {
	turns, statements, err := s.Ledger.Outlived(ctx, place.Memory, before, itemsPerErasure)
	if err != nil {
		return false, err
	}
	stated, err := s.Ledger.StatedBy(ctx, place.Memory, turns)
	if err != nil {
		return false, err
	}
	erasure := &ledger.Erasure{ID: ledger.NewID(), Place: place, What: retention, Turns: turns}
	for _, pos := range statements {
		erasure.Statements = append(erasure.Statements, item.Ref{Memory: place.Memory, Pos: pos})
	}
	going := schemas.ForgetReply{Turns: len(turns), Facts: len(statements) + len(stated)}
	nothing := going == schemas.ForgetReply{}
	var entries int64
	err = s.Ledger.Append(ctx, place, func(a *ledger.Appender) (err error) {
		if entries, err = a.ExpireTeamEntries(ctx, before); err != nil || nothing {
			return err
		}
		return order(ctx, a.Tx, "", erasure, going)
	})
	if err == nil && !nothing {
		_, err = s.Workflows.Erase(ctx, place.Space, erasure.ID)
	}
	counts.Add(schemas.CountExpiredTurns, going.Turns)
	counts.Add(schemas.CountExpiredFacts, going.Facts)
	counts.Add(schemas.CountExpiredEntries, int(entries))
	return max(len(turns), len(statements)) < itemsPerErasure, err
}
