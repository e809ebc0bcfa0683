package ledger

import (
	"context"
	"time"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Indexed returns, ascending, the positions of a memory that belong in the index which a step feeds.
func (l *Ledger) Indexed(ctx context.Context, memory int64, step schemas.Step) ([]int64, error) {
	const live = " WHERE memory = $1 AND text <> ''"
	query := "SELECT pos FROM turns" + live + " UNION ALL SELECT pos FROM statements" + live
	if step == schemas.LinkStep {
		query = "SELECT pos FROM statements" + live + " AND entities <> 'null'"
	}
	return sqldb.Column[int64](ctx, l.db, query+" ORDER BY 1", memory)
}

// Queued returns the positions of a memory that have a job of one step, pending or failed.
func (l *Ledger) Queued(ctx context.Context, memory int64, step schemas.Step) ([]int64, error) {
	return sqldb.Column[int64](ctx, l.db, "SELECT pos FROM backlog WHERE memory = $1 AND step = $2", memory, string(step))
}

// QueuedSessions returns the ids of a memory's sessions that have a pending job of one step.
func (l *Ledger) QueuedSessions(ctx context.Context, memory int64, step schemas.Step) ([]string, error) {
	return sqldb.Column[string](ctx, l.db, `SELECT name FROM sessions WHERE memory = $1
		AND id IN (SELECT session FROM backlog WHERE memory = $1 AND step = $2 AND NOT failed)`, memory, string(step))
}

// Memories returns all the memories of a space. The User of one that was forgotten is empty.
func (l *Ledger) Memories(ctx context.Context, space string) ([]Place, error) {
	fields := func(p *Place) []any { return []any{&p.Space, &p.User, &p.Memory} }
	return sqldb.Select(ctx, l.db, fields, "SELECT space, COALESCE(usr, ''), id FROM memories WHERE space = $1", space)
}

// ErasedBefore returns some of the memories whose last erasure came before a time, and has not been marked as rechecked.
func (l *Ledger) ErasedBefore(ctx context.Context, before time.Time, limit int) ([]int64, error) {
	return sqldb.Column[int64](ctx, l.db, "SELECT id FROM memories WHERE erased > 0 AND erased < $1 LIMIT $2", micros(before), limit)
}

// MarkRechecked takes a memory off the list of ErasedBefore, unless it has had another erasure since that time.
func (l *Ledger) MarkRechecked(ctx context.Context, memory int64, before time.Time) error {
	_, err := l.db.Exec(ctx, "UPDATE memories SET erased = 0 WHERE id = $1 AND erased < $2", memory, micros(before))
	return err
}

// StatedBy returns the positions of the statements that came from those turns of a memory.
func (l *Ledger) StatedBy(ctx context.Context, memory int64, turns []int64) ([]int64, error) {
	return statedBy(ctx, l.db, l.db.Dialect, memory, turns)
}

func statedBy(ctx context.Context, q sqldb.Querier, d sqldb.Dialect, memory int64, turns []int64) ([]int64, error) {
	return sqldb.Column[int64](ctx, q, "SELECT pos FROM statements WHERE memory = $1 AND turn"+d.InInts("$2"), memory, sqldb.List(turns))
}

// Unread returns a memory's version, and the turns whose statements are not within it yet. One query reads both.
func (l *Ledger) Unread(ctx context.Context, memory int64) (version Version, turns map[int64]bool, err error) {
	turns = map[int64]bool{}
	const query = "SELECT m.position, m.epoch, COALESCE(b.pos, 0) FROM memories m LEFT JOIN backlog b ON b.memory = m.id AND b.step = $2 WHERE m.id = $1"
	err = l.db.Each(ctx, query, []any{memory, string(schemas.ExtractStep)}, func(scan sqldb.Scan) error {
		var pos int64
		err := scan(&version.Position, &version.Epoch, &pos)
		turns[pos] = true
		return err
	})
	return version, turns, err
}
