// Package breaker keeps a server that hangs from making every caller wait out a timeout.
package breaker

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// rest is how long readers go without a server after a call to it has timed out.
const rest = 5 * time.Second

var errSilent = errors.New("it has stopped answering")

// Breaker watches the calls to one server. Its zero value is ready, and it is safe for concurrent use.
type Breaker struct {
	// silentAt is when a call last timed out, and nil once one has succeeded since.
	silentAt atomic.Pointer[time.Time]
}

// Call runs call with a timeout, and notes whether the server answered.
func (b *Breaker) Call(ctx context.Context, timeout time.Duration, call func(context.Context) error) error {
	deadline := time.Now().Add(timeout)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err := call(ctx)
	if err == nil {
		b.silentAt.Store(nil)
	} else if !time.Now().Before(deadline) {
		b.silentAt.Store(&deadline)
	}
	return err
}

// Silent reports whether a call has timed out, and none has succeeded since.
func (b *Breaker) Silent() bool { return b.silentAt.Load() != nil }

// Resting returns an error while the silence is recent. A reader then fails at once, instead of calling.
func (b *Breaker) Resting() error {
	if at := b.silentAt.Load(); at != nil && time.Since(*at) < rest {
		return errSilent
	}
	return nil
}
