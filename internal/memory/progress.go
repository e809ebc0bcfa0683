package memory

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

const (
	// longestWait bounds a write that waits for its facts, and a forget.
	longestWait = 2 * time.Minute
	// A waiter asks the ledger at this pace, since the work may be another process's.
	firstPoll, slowestPoll = 10 * time.Millisecond, 250 * time.Millisecond
)

// progress tells waiters at once when this process has done some of a space's background work.
type progress struct {
	mu     sync.Mutex
	spaces map[string]*watch
}

type watch struct {
	moved   chan struct{}
	waiters int
}

func (p *progress) announce(space string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w := p.spaces[space]; w != nil {
		close(w.moved)
		delete(p.spaces, space)
	}
}

func (p *progress) watch(space string) (moved <-chan struct{}, leave func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	w := p.spaces[space]
	if w == nil {
		if p.spaces == nil {
			p.spaces = map[string]*watch{}
		}
		w = &watch{moved: make(chan struct{})}
		p.spaces[space] = w
	}
	w.waiters++
	return w.moved, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if w.waiters--; w.waiters == 0 && p.spaces[space] == w {
			delete(p.spaces, space)
		}
	}
}

// until checks done whenever it may have changed, and reports whether it came true in time.
func (p *progress) until(ctx context.Context, space string, limit time.Duration, done func() (bool, error)) (bool, error) {
	deadline := time.Now().Add(limit)
	for poll := firstPoll; ; poll = min(poll+poll/4, slowestPoll) {
		moved, leave := p.watch(space)
		ok, err := done()
		over := ok || err != nil || time.Now().After(deadline)
		if !over {
			select {
			case <-moved:
			case <-time.After(poll):
			case <-ctx.Done():
				err, over = ctx.Err(), true
			}
		}
		if leave(); over {
			return ok, err
		}
	}
}

// await waits for the background work of some turns or stated facts. It does not wait out an index's outage: it names it.
func (s *Service) await(ctx context.Context, place ledger.Place, session int64, origins []int64) (failed int, outage schemas.Outage, err error) {
	var left []ledger.Unfinished
	done, err := s.progress.until(ctx, place.Space, longestWait, func() (_ bool, err error) {
		left, err = s.Ledger.Unfinished(ctx, place.Memory, session, origins)
		return !slices.ContainsFunc(left, func(job ledger.Unfinished) bool { return !job.Failed && !heldByIndex(job) }), err
	})
	if err == nil && !done {
		err = schemas.Errorf(schemas.Unavailable, "the write is stored and searchable, but its facts were not ready after %s", longestWait)
	}
	failed, outage = setbacks(left)
	return failed, outage, err
}

// setbacks counts the origins whose jobs have failed, and names the indexes that hold up others.
func setbacks(left []ledger.Unfinished) (failed int, outage schemas.Outage) {
	lost := map[int64]bool{}
	for _, job := range left {
		switch {
		case job.Failed:
			lost[job.Origin] = true
		case heldByIndex(job):
			degrade(&outage, partOf(job.Step))
		}
	}
	return len(lost), outage
}

func heldByIndex(job ledger.Unfinished) bool { return job.Held && job.Step.Indexes() }
