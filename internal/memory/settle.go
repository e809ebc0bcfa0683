package memory

import (
	"context"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

const settleWait = 30 * time.Second

// Settle waits a while for a space's background work, and counts what is left.
func (s *Service) Settle(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.Backlog, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	_, err = s.progress.until(ctx, c.Space, settleWait, func() (bool, error) {
		busy, err := s.Ledger.Busy(ctx, c.Space)
		return !busy, err
	})
	if err != nil {
		return nil, err
	}
	return s.backlog(ctx, c)
}

// backlog counts the unfinished work of the space, as far as the caller may see it.
func (s *Service) backlog(ctx context.Context, c *call) (*schemas.Backlog, error) {
	shares, err := s.Ledger.Backlog(ctx, c.Space)
	var total schemas.Backlog
	for _, share := range shares {
		if c.Sees(share.Label) && (!c.Bound || share.Memory == c.place.Memory) {
			total.Pending, total.Failed = total.Pending+share.Pending, total.Failed+share.Failed
		}
	}
	return &total, err
}

// retryRequest keeps a request_id that was used to settle from standing for a retry.
type retryRequest struct{ schemas.Caller }

// Retry starts a space's failed work again.
func (s *Service) Retry(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.Backlog, error) {
	c, err := s.begin(ctx, p, retryRequest{req}, schemas.Writer)
	if err != nil {
		return nil, err
	}
	repeat, err := s.once(ctx, c, &schemas.Done{}, func(tx *ledger.Tx) error { return tx.AddAct(ctx, c.Space, c.Agent, "retry", "") })
	if err == nil && !repeat {
		_, err = s.catchUp(ctx, c.Space)
	}
	if err != nil {
		return nil, err
	}
	return s.backlog(ctx, c)
}

// catchUp makes failed work pending again, wakes every session of the space that has work, and returns how many there are.
func (s *Service) catchUp(ctx context.Context, space string) (int, error) {
	sessions, err := s.Ledger.Retry(ctx, space)
	for i := 0; i < len(sessions) && err == nil; i++ {
		err = s.Workflows.Wake(ctx, sessions[i], schemas.Wake{})
	}
	return len(sessions), err
}
