package memory

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// The steps of an erasure follow, in the order that its workflow takes them. Each may be repeated.

// deletingAtOnce bounds the Temporal runs that are being deleted at one time.
const deletingAtOnce = 32

// EraseLedger takes the words out of the ledger. From then on no read returns them.
func (s *Service) EraseLedger(ctx context.Context, id string) error {
	e, err := s.Ledger.Erasure(ctx, id)
	if err != nil || e == nil || e.Erased {
		return err
	}
	return s.eraseLedger(ctx, e)
}

// eraseLedger asks again in each transaction, since an attempt that has stalled would erase what was written after the forget.
func (s *Service) eraseLedger(ctx context.Context, e *ledger.Erasure) error {
	gone, err := s.wordsOf(ctx, e)
	if err != nil {
		return err
	}
	if err := s.scrubReceipts(ctx, e, gone); err != nil {
		return err
	}
	if err := s.addEchoes(ctx, e, gone); err != nil {
		return err
	}
	// Stored first, since a retry could not find the echoes again once the words are gone.
	if err := s.advance(ctx, e, func(*ledger.Tx) error { return nil }); err != nil {
		return err
	}
	places, err := s.placesOf(ctx, e)
	if err != nil {
		return err
	}
	for _, place := range places {
		if err := s.Ledger.Append(ctx, place, func(a *ledger.Appender) error { return s.eraseIn(ctx, a, e, gone) }); err != nil {
			return err
		}
		s.views.Drop(place.Memory)
	}
	e.Erased = true
	return s.advance(ctx, e, func(tx *ledger.Tx) error {
		switch e.What {
		case schemas.ForgetUser:
			return tx.EraseAgentsOf(ctx, e.Place)
		case schemas.ForgetSpace:
			return tx.EraseSpace(ctx, e.Space)
		}
		return nil
	})
}

// advance runs fn and stores the erasure's progress, unless another attempt has finished with the ledger.
func (s *Service) advance(ctx context.Context, e *ledger.Erasure, fn func(*ledger.Tx) error) error {
	return s.Ledger.Write(ctx, func(tx *ledger.Tx) error {
		if due, err := tx.StillToErase(ctx, e.ID); !due {
			return err
		}
		if err := fn(tx); err != nil {
			return err
		}
		return tx.PutErasure(ctx, e)
	})
}

func isWhole(e *ledger.Erasure) bool {
	return e.What == schemas.ForgetUser || e.What == schemas.ForgetSpace
}

// placesOf returns the memories that an erasure changes.
func (s *Service) placesOf(ctx context.Context, e *ledger.Erasure) ([]ledger.Place, error) {
	if e.What == schemas.ForgetSpace {
		return s.Ledger.Memories(ctx, e.Space)
	}
	places := append([]ledger.Place{e.Place}, e.Others...)
	if s.reach(e) == 0 {
		places = append(places, s.Ledger.Place(e.Space, ""))
	}
	slices.SortFunc(places, func(a, b ledger.Place) int { return cmp.Compare(a.Memory, b.Memory) })
	return slices.Compact(places), nil
}

// reach returns the one memory whose reads may have shown what an erasure takes, or 0 if any read in the space may have.
func (s *Service) reach(e *ledger.Erasure) int64 {
	if e.User == "" || slices.ContainsFunc(e.Statements, func(ref item.Ref) bool { return ref.Memory != e.Memory }) {
		return 0
	}
	return e.Memory
}

func (s *Service) eraseIn(ctx context.Context, a *ledger.Appender, e *ledger.Erasure, gone *goneWords) error {
	if due, err := a.StillToErase(ctx, e.ID); !due {
		return err
	}
	for _, annex := range s.annexes() {
		if err := annex.erase(ctx, a, e, gone); err != nil {
			return err
		}
	}
	if isWhole(e) {
		return a.EraseMemory(ctx)
	}
	if err := a.EraseStatements(ctx, item.ByMemory(e.Statements)[a.Memory]); err != nil {
		return err
	}
	if err := a.BlankTurns(ctx, e.Blanks); err != nil || a.Memory != e.Memory {
		return err
	}
	if e.Session != "" {
		if err := a.EraseReads(ctx, e.Session, e.Actor()); err != nil {
			return err
		}
	}
	return a.EraseTurns(ctx, e.Turns)
}

// EraseIndexes removes from the indexes what the ledger no longer holds. Turns that lost words are embedded again.
func (s *Service) EraseIndexes(ctx context.Context, id string) error {
	e, err := s.Ledger.Erasure(ctx, id)
	if err != nil || e == nil {
		return err
	}
	places, err := s.placesOf(ctx, e)
	if err != nil {
		return err
	}
	// Taking the lock waits for the writes that began before the ledger changed. Later ones see that it has.
	s.indexing.Lock()
	blanked := item.ByMemory(e.BlankedTurns())
	s.indexing.Unlock()
	for _, place := range places {
		if err := s.dropVectors(ctx, place.Memory, blanked[place.Memory]); err != nil {
			return err
		}
		if _, _, err := s.repair(ctx, place); err != nil {
			return err
		}
	}
	return nil
}

// CarriesText records that a Temporal run holds text of a memory in its history, so that a forget can delete the run.
func (s *Service) CarriesText(ctx context.Context, from schemas.Caller, workflow, run string) error {
	space := from.Space
	if space == "" || schemas.CheckID("space", space) != nil {
		space = schemas.DefaultSpace
	}
	return s.Ledger.AddRun(ctx, s.Ledger.Place(space, from.User), workflow, run)
}

// EraseRuns deletes lore's own Temporal runs that carried text of the memory, or could have recalled it.
func (s *Service) EraseRuns(ctx context.Context, id string) error {
	e, err := s.Ledger.Erasure(ctx, id)
	if err != nil || e == nil {
		return err
	}
	runs, err := s.Ledger.Runs(ctx, e.Space, s.reach(e))
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(deletingAtOnce)
	for _, run := range runs {
		group.Go(func() error {
			if err := s.Workflows.DeleteRun(ctx, run.Workflow, run.Run); err != nil {
				return err
			}
			return s.Ledger.DropRun(ctx, e.Space, run)
		})
	}
	return group.Wait()
}

// ScrubFiles empties the logs in which the embedded databases keep old pages, and only then closes the erasure.
func (s *Service) ScrubFiles(ctx context.Context, id string) error {
	if err := cmp.Or(s.Workflows.Scrub(ctx), s.Ledger.Scrub(ctx)); err != nil {
		return err
	}
	if err := s.Ledger.FinishErasure(ctx, id); err != nil {
		return err
	}
	return s.Ledger.Scrub(ctx) // The order itself named the user and the session.
}
