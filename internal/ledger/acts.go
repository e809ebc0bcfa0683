package ledger

import (
	"cmp"
	"context"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// AddAct logs an administrative act. Acts are kept for good, so detail holds ids and counts only.
func (tx *Tx) AddAct(ctx context.Context, space, agent, action, detail string) error {
	return tx.sql.Insert(ctx, "acts (space, id, at, agent, action, detail)", [][]any{{space, NewID(), micros(Now()), agent, action, detail}}, "")
}

// Acts returns the page of a space's acts that follows an id, newest first.
func (l *Ledger) Acts(ctx context.Context, space, before string, limit int) ([]schemas.Act, error) {
	fields := func(a *schemas.Act) []any { return []any{&a.ID, (*micros)(&a.At.Time), &a.Agent, &a.Action, &a.Detail} }
	return sqldb.Select(ctx, l.db, fields, "SELECT id, at, agent, action, detail FROM acts WHERE space = $1 AND id < $2 ORDER BY id DESC LIMIT $3",
		space, cmp.Or(before, lastID), limit)
}
