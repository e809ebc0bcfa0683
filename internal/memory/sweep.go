package memory

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

const (
	sweepEvery = 2 * time.Second
	// sweepSize bounds the sessions that one sweep wakes.
	sweepSize = 200
	// longestHold bounds the pause between attempts at work that an outage holds up.
	longestHold = 30 * time.Second
	// restPerLook is how many times as long as it took to read the backlog the sweeper then leaves it alone. The read goes
	// through every job, and behind a bulk import it would take much of a core.
	restPerLook = 30
)

// sweeper is what one sweep tells the next.
type sweeper struct {
	*Service
	// oldest is the session that has waited longest. While it keeps changing, workers are getting through the backlog.
	oldest ledger.Waiting
	// lookAt is when the backlog may next be read.
	lookAt time.Time
	// indexesUp says whether the vector index and the graph answered.
	indexesUp [2]bool
	// Held work is next tried at retryAt, after a pause that doubles while nothing changes.
	pause   time.Duration
	retryAt time.Time
}

// Sweep runs until ctx ends. It restarts work that the ledger holds and no workflow is doing: after a crash between a write
// and its signal, the loss of Temporal's database, or an outage of an index. Waking a busy session is harmless.
// It also follows a change of embedder that another process made, and checks the indexes a second time after each erasure.
func (s *Service) Sweep(ctx context.Context) {
	w, failing := sweeper{Service: s}, false
	for tick := time.Tick(sweepEvery); ; {
		err := cmp.Or(s.Embedders.follow(ctx), w.resumeErasures(ctx), w.wakeSessions(ctx), s.recheck(ctx, time.Now().Add(-2*longestFeed)))
		if err != nil && !failing && ctx.Err() == nil {
			s.Log.WarnContext(ctx, "cannot look for unfinished work", "cause", err)
		}
		failing = err != nil
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}

func (w *sweeper) resumeErasures(ctx context.Context) error {
	erasures, err := w.Ledger.Erasures(ctx, sweepSize)
	for i := 0; i < len(erasures) && err == nil; i++ {
		_, err = w.Workflows.Erase(ctx, erasures[i].Space, erasures[i].ID)
	}
	return err
}

func (w *sweeper) wakeSessions(ctx context.Context) error {
	began := time.Now()
	if began.Before(w.lookAt) {
		return nil
	}
	waiting, err := w.Ledger.Waiting(ctx, sweepSize)
	if err != nil || len(waiting) == 0 {
		return err
	}
	w.lookAt = began.Add(min(restPerLook*time.Since(began), longestHold))
	stuck := waiting[0] == w.oldest
	w.oldest = waiting[0]
	retry := slices.ContainsFunc(waiting, func(session ledger.Waiting) bool { return session.Held }) && w.retryDue(ctx, stuck)
	for _, session := range waiting {
		if session.Held && retry || !session.Held && stuck {
			if err := w.Workflows.Wake(ctx, session.SessionKey, schemas.Wake{}); err != nil {
				return err
			}
		}
	}
	return nil
}

// retryDue reports whether to try held work now: at once if an index has come back or work has moved, or else after the pause.
func (w *sweeper) retryDue(ctx context.Context, stuck bool) bool {
	answers := func(ping func(context.Context) error) bool {
		ctx, cancel := context.WithTimeout(ctx, sweepEvery)
		defer cancel()
		return ping(ctx) == nil
	}
	switch up := [2]bool{answers(w.Vectors.Ping), answers(w.Graph.Ping)}; {
	case up != w.indexesUp || !stuck:
		w.indexesUp, w.pause = up, 0
	case time.Now().Before(w.retryAt):
		return false
	default:
		w.pause = min(max(2*w.pause, sweepEvery), longestHold)
	}
	w.retryAt = time.Now().Add(w.pause)
	return true
}
