package ledger

import (
	"context"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Watch is a workflow that is told when a reader of one memory goes stale.
type Watch struct {
	Place
	schemas.Watch
	// Told is the moment up to which it has been.
	Told Mark
}

// PutWatch stores a watch. One that the workflow already has keeps its moment, so that nothing is missed.
func (tx *Tx) PutWatch(ctx context.Context, w Watch) error {
	return tx.exec(ctx, []any{w.Memory, w.WorkflowID, tx.ledger.Place(w.Space, "").Memory, w.Space, w.User, encode(w.Watch), w.Told.Shared, w.Told.Own},
		`INSERT INTO watches (memory, workflow, shared, space, usr, watch, shared_pos, own_pos) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
			ON CONFLICT (memory, workflow) DO UPDATE SET watch = $6`)
}

// Watches returns all watches, or with behind set those whose memories have been written to since they were told.
func (l *Ledger) Watches(ctx context.Context, behind bool) ([]Watch, error) {
	query := "SELECT memory, space, usr, watch, shared_pos, own_pos FROM watches w"
	if behind {
		query += " WHERE own_pos < (SELECT position FROM memories WHERE id = w.memory) OR shared_pos < (SELECT position FROM memories WHERE id = w.shared)"
	}
	fields := func(w *Watch) []any {
		return []any{&w.Memory, &w.Space, &w.User, encoded{&w.Watch}, &w.Told.Shared, &w.Told.Own}
	}
	return sqldb.Select(ctx, l.db, fields, query)
}

// AdvanceWatch records that a watch has been told up to a moment.
func (l *Ledger) AdvanceWatch(ctx context.Context, w Watch, told Mark) error {
	_, err := l.db.Exec(ctx, "UPDATE watches SET shared_pos = $3, own_pos = $4 WHERE memory = $1 AND workflow = $2", w.Memory, w.WorkflowID, told.Shared, told.Own)
	return err
}

// DropWatch removes a watch.
func (l *Ledger) DropWatch(ctx context.Context, w Watch) error {
	_, err := l.db.Exec(ctx, "DELETE FROM watches WHERE memory = $1 AND workflow = $2", w.Memory, w.WorkflowID)
	return err
}

// Mark returns the present moment of a place.
func (l *Ledger) Mark(ctx context.Context, p Place) (Mark, error) {
	versions, err := l.Versions(ctx, l.Place(p.Space, "").Memory, p.Memory)
	return Mark{Shared: versions[0].Position, Own: versions[1].Position}, err
}
