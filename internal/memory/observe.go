package memory

import (
	"context"

	"github.com/lore/lore/internal/ledger"
)

// observeDue reports whether a session that has grown from one size to another, in bytes, needs the Observer.
func (s *Service) observeDue(_, _ int64) bool { return false }

func (s *Service) observe(ctx context.Context, b *batch) error {
	return s.Ledger.Write(ctx, func(tx *ledger.Tx) error {
		_, err := tx.Finish(ctx, b.queue, b.positions)
		return err
	})
}
