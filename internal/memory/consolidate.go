package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// The sizes of a page of nightly work.
const spacesPerPage, memoriesPerPage = 100, 200

// TeamWorkflows is what teams and consolidation need of Temporal.
type TeamWorkflows interface {
	// Consolidate runs the consolidation of one space, and waits for its report. Calls with one id share one run.
	Consolidate(ctx context.Context, space, id string) (*schemas.ConsolidateReport, error)
	// Nightly describes the nightly schedule and its last run.
	Nightly(ctx context.Context) (*schemas.Nightly, error)
	// Signal tells a watching workflow that an agent is stale, and reports whether the workflow is still running.
	Signal(ctx context.Context, watch schemas.Watch, stale schemas.Stale) (running bool, err error)
	Running(ctx context.Context, workflow string) (bool, error)
}

// consolidateRequest keeps a request_id that was used for another call from standing for a consolidation.
type consolidateRequest struct{ schemas.Caller }

// Consolidate does the night's work for the caller's space now.
func (s *Service) Consolidate(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.ConsolidateReport, error) {
	c, err := s.begin(ctx, p, consolidateRequest{req}, schemas.Admin)
	if err != nil {
		return nil, err
	}
	run := ledger.NewID()
	if _, err = s.once(ctx, c, &run, func(tx *ledger.Tx) error { return tx.AddAct(ctx, c.Space, c.Agent, "consolidate", "") }); err != nil {
		return nil, err
	}
	report, err := s.Workflows.Consolidate(ctx, c.Space, run)
	if err == nil && report.Failed == 0 && report.Counts[schemas.CountSessionsWoken]+report.Counts[schemas.CountMissing] > 0 {
		_, err = s.Settle(ctx, p, schemas.Caller{Space: c.Space}) // So that the caller finds done what the report says was started.
	}
	return report, err
}

// DueSpaces returns a page of the spaces that have something new, failed or expired, or that an index is out of step with.
func (s *Service) DueSpaces(ctx context.Context, query schemas.SpacesQuery) (page schemas.SpacesPage, err error) {
	due, err := s.Ledger.DueSpaces(ctx, query.After, spacesPerPage)
	spaces := due
	if query.Drifted && err == nil {
		spaces, err = s.Ledger.Spaces(ctx, query.After, spacesPerPage)
	}
	if err != nil {
		return page, err
	}
	for _, space := range spaces {
		chore := schemas.Chore{Space: space, Thorough: query.Drifted && !s.inStep(ctx, space)}
		if chore.Thorough || slices.Contains(due, space) {
			page.Due = append(page.Due, chore)
		}
	}
	if len(spaces) == spacesPerPage {
		page.Next = spaces[len(spaces)-1]
	}
	return page, ctx.Err()
}

// eachDue does a chore for one page of the memories that need it.
func (s *Service) eachDue(ctx context.Context, chore schemas.Chore, need ledger.Need, do func(ledger.Due, schemas.Counts) error) (*schemas.ChoreReport, error) {
	memories, err := s.Ledger.Due(ctx, chore.Space, need, chore.After, memoriesPerPage)
	if err != nil {
		return nil, err
	}
	report := &schemas.ChoreReport{Counts: schemas.Counts{}}
	for _, memory := range memories {
		if err := do(memory, report.Counts); err != nil {
			return nil, err
		}
		chore.After = memory.Memory
	}
	if len(memories) == memoriesPerPage {
		report.Next = &chore
	}
	return report, nil
}

// CatchUp starts a space's failed work again.
func (s *Service) CatchUp(ctx context.Context, chore schemas.Chore) (*schemas.ChoreReport, error) {
	sessions, err := s.catchUp(ctx, chore.Space)
	report := &schemas.ChoreReport{Counts: schemas.Counts{}}
	report.Counts.Add(schemas.CountSessionsWoken, sessions)
	return report, err
}

// ExpireReceipts removes old receipts, and the watches of workflows that have ended.
func (s *Service) ExpireReceipts(ctx context.Context, _ schemas.Chore) (*schemas.ChoreReport, error) {
	receipts, err := s.Ledger.Expire(ctx, ledger.Now().Add(-s.KeepReceipts))
	if err != nil {
		return nil, err
	}
	report := &schemas.ChoreReport{Counts: schemas.Counts{}}
	report.Counts.Add(schemas.CountExpiredReceipts, int(receipts))
	return report, s.dropEndedWatches(ctx)
}
