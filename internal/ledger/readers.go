package ledger

import (
	"context"

	"github.com/lore/lore/internal/sqldb"
)

// LatestReaders returns the runs that last read for a memory, latest first: one agent's or, with none named, any agent's.
func (l *Ledger) LatestReaders(ctx context.Context, memory int64, agent string, limit int) ([]Reader, error) {
	fields := func(r *Reader) []any { return []any{&r.Memory, &r.Agent, &r.Session} }
	return sqldb.Select(ctx, l.db, fields, `SELECT memory, agent, session FROM showings WHERE memory = $1 AND agent <> '' AND $2 IN ('', agent)
		GROUP BY memory, agent, session ORDER BY MAX(at) DESC LIMIT $3`, memory, agent, limit)
}
