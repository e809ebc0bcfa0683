package admission

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// shares gives each name a semaphore of one size, for as long as somebody holds or awaits it.
type shares struct {
	size  int64
	mu    sync.Mutex
	inUse map[string]*share
}

type share struct {
	*semaphore.Weighted
	users int
}

func newShares(size int64) *shares { return &shares{size: size, inUse: map[string]*share{}} }

// take waits for n of a name's share, and reports whether it got them before ctx ended.
func (s *shares) take(ctx context.Context, name string, n int64) (release func(), ok bool) {
	mine := s.use(name, +1)
	if mine.Acquire(ctx, n) != nil {
		s.use(name, -1)
		return nil, false
	}
	return func() {
		mine.Release(n)
		s.use(name, -1)
	}, true
}

func (s *shares) use(name string, users int) *share {
	s.mu.Lock()
	defer s.mu.Unlock()
	one := s.inUse[name]
	if one == nil {
		one = &share{Weighted: semaphore.NewWeighted(s.size)}
		s.inUse[name] = one
	}
	if one.users += users; one.users == 0 {
		delete(s.inUse, name)
	}
	return one
}
