package memory

import (
	"context"
	"time"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

const (
	sweepEvery = 2 * time.Second
	// sweepSize bounds the sessions that one sweep wakes.
	sweepSize = 200
)

// Sweep runs until ctx ends. It restarts work that the ledger holds and no workflow is doing: after a crash between a write
// and its signal, the loss of Temporal's database, or an outage of an index. Waking a busy session is harmless.
func (s *Service) Sweep(ctx context.Context) {
	var oldest ledger.Waiting
	for tick := time.Tick(sweepEvery); ; {
		var err error
		if oldest, err = s.sweep(ctx, oldest); err != nil && ctx.Err() == nil {
			s.Log.WarnContext(ctx, "cannot look for unfinished work", "cause", err)
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}

// sweep takes and returns the session that has waited longest. While that keeps changing, workers are getting through the
// backlog, and only sessions that an outage held up need waking.
func (s *Service) sweep(ctx context.Context, previous ledger.Waiting) (oldest ledger.Waiting, err error) {
	erasures, err := s.Ledger.Erasures(ctx, sweepSize)
	for i := 0; i < len(erasures) && err == nil; i++ {
		_, err = s.Workflows.Erase(ctx, erasures[i].Space, erasures[i].ID)
	}
	if err != nil {
		return previous, err
	}
	waiting, err := s.Ledger.Waiting(ctx, sweepSize)
	if err != nil || len(waiting) == 0 {
		return ledger.Waiting{}, err
	}
	if oldest = waiting[0]; oldest.Held && s.indexesDown(ctx) {
		return oldest, nil
	}
	for _, session := range waiting {
		if session.Held || oldest == previous {
			if err := s.Workflows.Wake(ctx, session.SessionKey, schemas.Wake{}); err != nil {
				return oldest, err
			}
		}
	}
	return oldest, nil
}

// indexesDown reports whether neither index can be reached, in which case waking their work would be in vain.
func (s *Service) indexesDown(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, indexPatience)
	defer cancel()
	return s.Vectors.Ping(ctx) != nil && s.Graph.Ping(ctx) != nil
}
