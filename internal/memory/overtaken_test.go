package memory

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// These tests stall one attempt at a step while another overtakes it, as happens when a worker freezes.

var ana = schemas.Caller{Space: "space", User: "ana"}

func (s *Service) stateHome(t *testing.T, town string) {
	_, err := s.State(t.Context(), access.Admin, schemas.StateRequest{Caller: ana, Facts: []schemas.NewFact{{Text: "Ana lives in " + town + "."}}})
	require.NoError(t, err)
}

func TestAnOvertakenErasureSparesLaterWrites(t *testing.T) {
	ctx, s := t.Context(), embeddedService(t)
	s.stateHome(t, "Ghent")
	stalled := &ledger.Erasure{ID: ledger.NewID(), Place: s.Ledger.Place(ana.Space, ana.User), What: schemas.ForgetUser}
	require.NoError(t, s.Ledger.Write(ctx, func(tx *ledger.Tx) error { return tx.PutErasure(ctx, stalled) }))
	require.NoError(t, s.EraseLedger(ctx, stalled.ID))
	require.NoError(t, s.Ledger.FinishErasure(ctx, stalled.ID))
	s.stateHome(t, "Porto")

	require.NoError(t, s.eraseLedger(ctx, stalled))
	kept, err := s.Facts(ctx, access.Admin, schemas.FactsRequest{PageRequest: schemas.PageRequest{Caller: ana}, Status: schemas.AnyStatus})
	require.NoError(t, err)
	require.Len(t, kept.Facts, 1)
	assert.Equal(t, "Porto", kept.Facts[0].Value)
	open, err := s.Ledger.Erasures(ctx, 1)
	require.NoError(t, err)
	assert.Empty(t, open)
}

func TestAnOvertakenIndexWriteLeavesNoGap(t *testing.T) {
	ctx, s := t.Context(), embeddedService(t)
	s.stateHome(t, "Ghent")
	key := schemas.SessionKey{Space: ana.Space, User: ana.User}
	stalled := s.batch(key, schemas.LinkStep)
	linked, err := s.Graph.Positions(ctx, stalled.Memory)
	require.NoError(t, err)
	require.NotEmpty(t, linked)

	stalled.positions = linked
	forgetSomethingElse := func(ctx context.Context) error {
		return s.Ledger.Append(ctx, stalled.Place, func(a *ledger.Appender) error { return a.EraseStatements(ctx, nil) })
	}
	require.NoError(t, s.feed(ctx, stalled, 0, s.fedGraph(), forgetSomethingElse))
	_, err = s.Work(ctx, key, schemas.LinkStep)
	require.NoError(t, err)
	assert.True(t, s.inStep(ctx, ana.Space))
}

func TestAnIndexWriteThatOutlivesAForgetAndItsWorkerIsTakenOut(t *testing.T) {
	ctx, s := t.Context(), embeddedService(t)
	s.stateHome(t, "Ghent")
	place := s.Ledger.Place(ana.Space, ana.User)
	require.NoError(t, s.Ledger.Append(ctx, place, func(a *ledger.Appender) error { return a.EraseStatements(ctx, []int64{1}) }))
	require.False(t, s.inStep(ctx, ana.Space), "the indexes are as such a write leaves them")

	require.NoError(t, s.recheck(ctx, time.Now().Add(-time.Hour)))
	assert.False(t, s.inStep(ctx, ana.Space), "a write may still land, so the check waits")
	later := time.Now().Add(time.Hour)
	require.NoError(t, s.recheck(ctx, later))
	assert.True(t, s.inStep(ctx, ana.Space))
	left, err := s.Ledger.ErasedBefore(ctx, later, 1)
	require.NoError(t, err)
	assert.Empty(t, left)
}
