package dispatch

import (
	"context"
	"slices"
	"sync"

	"github.com/lore/lore/schemas"
)

// wakes keeps one signal in flight per session. Writers that arrive meanwhile share the next, so that any number of them
// stay within what one workflow can take.
type wakes struct {
	mu       sync.Mutex
	sessions map[schemas.SessionKey]*line
}

// line is the signals of one session: one is being sent, and next gathers the writers that wait.
type line struct{ next *signal }

type signal struct {
	wake schemas.Wake
	done chan struct{}
	err  error
}

// send returns once a signal that left after this call began has been delivered.
func (w *wakes) send(ctx context.Context, key schemas.SessionKey, wake schemas.Wake, deliver func(schemas.Wake) error) error {
	w.mu.Lock()
	l, busy := w.sessions[key]
	if !busy {
		if w.sessions == nil {
			w.sessions = map[schemas.SessionKey]*line{}
		}
		l = &line{}
		w.sessions[key] = l
		go w.drain(key, l, deliver)
	}
	if l.next == nil {
		l.next = &signal{done: make(chan struct{})}
	}
	mine := l.next
	mine.wake.Turns += wake.Turns
	for _, agent := range wake.Agents {
		if agent != "" && !slices.Contains(mine.wake.Agents, agent) {
			mine.wake.Agents = append(mine.wake.Agents, agent)
		}
	}
	w.mu.Unlock()
	select {
	case <-mine.done:
		return mine.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *wakes) drain(key schemas.SessionKey, l *line, deliver func(schemas.Wake) error) {
	for {
		w.mu.Lock()
		next := l.next
		if l.next = nil; next == nil {
			delete(w.sessions, key)
		}
		w.mu.Unlock()
		if next == nil {
			return
		}
		next.err = deliver(next.wake)
		close(next.done)
	}
}
