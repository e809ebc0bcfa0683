package ledger

import (
	"context"
	"time"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Need is a reason to visit a memory at night: a condition on the memory m, its night n and its space s.
// $1 is the present, and $2 the length of a day.
type Need string

// The reasons.
const (
	Always    Need = "TRUE"
	Unlearned Need = "m.position > COALESCE(n.learned, 0)"
	Unmerged  Need = "m.position > COALESCE(n.merged, 0)"
	Outlived  Need = `s.retention_days > 0 AND (EXISTS (SELECT 1 FROM turns WHERE memory = m.id AND text <> '' AND recorded < ` + retained + `)
		OR EXISTS (SELECT 1 FROM statements WHERE memory = m.id AND ` + mortal + ` AND recorded < ` + retained + `)
		OR EXISTS (SELECT 1 FROM team_entries WHERE memory = m.id AND at < ` + retained + `))`
	failing Need = "EXISTS (SELECT 1 FROM backlog WHERE memory = m.id AND failed)"
)

const (
	retained = "$1 - s.retention_days * $2"
	// mortal selects the statements that retention takes by their own age. Those of a turn go with it, and rules stay.
	mortal = "text <> '' AND turn = 0 AND kind <> 'rule'"
	// nightly names both parameters, since Postgres must know the types of those that a Need does not use.
	nightly = ` FROM memories m LEFT JOIN nights n ON n.memory = m.id LEFT JOIN spaces s ON s.name = m.space
		WHERE m.usr IS NOT NULL AND CAST($1 AS BIGINT) > CAST($2 AS BIGINT) AND `
)

func nightArgs(more ...any) []any {
	return append([]any{micros(Now()), (24 * time.Hour).Microseconds()}, more...)
}

// DueSpaces returns the page that follows a name, of the spaces in which any memory needs a visit.
func (l *Ledger) DueSpaces(ctx context.Context, after string, limit int) ([]string, error) {
	due := Unlearned + " OR " + Unmerged + " OR " + failing + " OR " + Outlived
	return sqldb.Column[string](ctx, l.db, "SELECT DISTINCT m.space"+nightly+"m.space > $3 AND ("+string(due)+") ORDER BY m.space LIMIT $4", nightArgs(after, limit)...)
}

// Due is a memory that needs a visit.
type Due struct {
	Place
	Version
	// Merged is the position up to which its statements have had their second look.
	Merged int64
}

// Due returns the page that follows a memory's number, of a space's memories that have a need.
func (l *Ledger) Due(ctx context.Context, space string, need Need, after int64, limit int) ([]Due, error) {
	fields := func(d *Due) []any { return []any{&d.Space, &d.User, &d.Memory, &d.Position, &d.Epoch, &d.Merged} }
	return sqldb.Select(ctx, l.db, fields, "SELECT m.space, m.usr, m.id, m.position, m.epoch, COALESCE(n.merged, 0)"+nightly+
		"m.space = $3 AND m.id > $4 AND ("+string(need)+") ORDER BY m.id LIMIT $5", nightArgs(space, after, limit)...)
}

// MarkLearned records that the memory's boards and outcomes have been seen to, up to a position.
func (a *Appender) MarkLearned(ctx context.Context, position int64) error {
	return a.exec(ctx, []any{a.Memory, position}, "INSERT INTO nights (memory, learned) VALUES ($1, $2) ON CONFLICT (memory) DO UPDATE SET learned = $2")
}

// MarkMerged records that the memory's statements have had their second look, up to a position. The events that this
// transaction has added since before are nothing new to a night that had seen all up to there.
func (a *Appender) MarkMerged(ctx context.Context, position, before int64) error {
	if position == before {
		position = a.Position
	}
	return a.exec(ctx, []any{a.Memory, position, before, a.Position}, `INSERT INTO nights (memory, merged) VALUES ($1, $2)
		ON CONFLICT (memory) DO UPDATE SET merged = $2, learned = CASE WHEN nights.learned = $3 THEN $4 ELSE nights.learned END`)
}

// EpochOf returns the epoch of another memory than the one that is locked.
func (a *Appender) EpochOf(ctx context.Context, memory int64) (epoch int64, err error) {
	_, err = sqldb.Row(ctx, a.sql, []any{&epoch}, "SELECT epoch FROM memories WHERE id = $1", memory)
	return epoch, err
}

// Outlived returns some of a memory's turns, and of its statements with no turn, that were recorded before a time. Rules stay.
func (l *Ledger) Outlived(ctx context.Context, memory int64, before time.Time, limit int) (turns, statements []int64, err error) {
	const old = " AND memory = $1 AND recorded < $2 ORDER BY pos LIMIT $3"
	if turns, err = sqldb.Column[int64](ctx, l.db, "SELECT pos FROM turns WHERE text <> ''"+old, memory, micros(before), limit); err != nil {
		return nil, nil, err
	}
	statements, err = sqldb.Column[int64](ctx, l.db, "SELECT pos FROM statements WHERE "+mortal+old, memory, micros(before), limit)
	return turns, statements, err
}

// IndexedCount counts, over all memories, the items that the index which a step feeds should hold by now.
func (l *Ledger) IndexedCount(ctx context.Context, step schemas.Step) (n int64, err error) {
	wanted := "(SELECT COUNT(*) FROM turns WHERE text <> '') + (SELECT COUNT(*) FROM statements WHERE text <> '')"
	if step == schemas.LinkStep {
		wanted = "(SELECT COUNT(*) FROM statements WHERE text <> '' AND entities <> 'null')"
	}
	_, err = sqldb.Row(ctx, l.db, []any{&n}, "SELECT "+wanted+" - (SELECT COUNT(*) FROM backlog WHERE step = $1)", string(step))
	return n, err
}
