package ledger

import (
	"context"

	"github.com/lore/lore/internal/sqldb"
)

// NotedSince reports whether a session has been given a note after a position.
func (a *Appender) NotedSince(ctx context.Context, session, pos int64) (bool, error) {
	return sqldb.Row(ctx, a.sql, []any{new(int)}, "SELECT 1 FROM notes WHERE memory = $1 AND pos > $2 AND session = $3 LIMIT 1", a.Memory, pos, session)
}
