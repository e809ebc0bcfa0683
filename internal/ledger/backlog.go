package ledger

import (
	"context"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Job is one step that one item still needs.
type Job struct {
	// Session is the one whose workflow does it.
	Session int64
	Step    schemas.Step
	Pos     int64
	// Origin is the turn that the item came from, or else the item itself. Counts are of origins.
	Origin int64
}

// ObserveJob asks for a session's notes to be brought up to date. pos is any position that is new to the session's queue.
func ObserveJob(session, pos int64) Job {
	return Job{Session: session, Step: schemas.ObserveStep, Pos: pos, Origin: pos}
}

// Queue is the jobs of one step of one session.
type Queue struct {
	Memory, Session int64
	Step            schemas.Step
}

const inQueue = "memory = $1 AND session = $2 AND step = $3"

func (q Queue) args(more ...any) []any {
	return append([]any{q.Memory, q.Session, string(q.Step)}, more...)
}

// Enqueue adds jobs. One that is already there stays as it is.
func (a *Appender) Enqueue(ctx context.Context, jobs []Job) error {
	rows := make([][]any, len(jobs))
	for i, job := range jobs {
		rows[i] = []any{a.Memory, job.Session, string(job.Step), job.Pos, job.Origin, a.Space, micros(a.Now)}
	}
	return a.sql.Insert(ctx, "backlog (memory, session, step, pos, origin, space, queued)", rows, "ON CONFLICT DO NOTHING")
}

// Next returns the first positions of a queue that have not failed.
func (l *Ledger) Next(ctx context.Context, q Queue, limit int) ([]int64, error) {
	return sqldb.Column[int64](ctx, l.db, "SELECT pos FROM backlog WHERE "+inQueue+" AND NOT failed ORDER BY pos LIMIT $4", q.args(limit)...)
}

// Finish removes jobs, and returns the positions of those that were still there. The rest have been done by another worker,
// or forgotten, and their results must be dropped.
func (tx *Tx) Finish(ctx context.Context, q Queue, positions []int64) ([]int64, error) {
	query := "DELETE FROM backlog WHERE " + inQueue + " AND pos" + tx.sql.InInts("$4") + " RETURNING pos"
	return sqldb.Column[int64](ctx, tx.sql, query, q.args(sqldb.List(positions))...)
}

// Hold records why the first jobs of a queue cannot be done. Failed ones wait for Retry; the rest stay pending.
func (l *Ledger) Hold(ctx context.Context, q Queue, limit int, cause string, failed bool) (int64, error) {
	return l.db.Exec(ctx, "UPDATE backlog SET cause = $4, failed = $5 WHERE "+inQueue+
		" AND pos IN (SELECT pos FROM backlog WHERE "+inQueue+" AND NOT failed ORDER BY pos LIMIT $6)", q.args(cause, failed, limit)...)
}

// Retry makes a space's failed jobs pending again, and returns their sessions.
func (l *Ledger) Retry(ctx context.Context, space string) ([]schemas.SessionKey, error) {
	if _, err := l.db.Exec(ctx, "UPDATE backlog SET failed = FALSE, cause = '' WHERE space = $1 AND failed", space); err != nil {
		return nil, err
	}
	waiting, err := l.waiting(ctx, "space = $1 AND NOT failed", "", space)
	keys := make([]schemas.SessionKey, len(waiting))
	for i, w := range waiting {
		keys[i] = w.SessionKey
	}
	return keys, err
}

// Steps lists the steps for which a session has pending jobs.
func (l *Ledger) Steps(ctx context.Context, memory, session int64) ([]schemas.Step, error) {
	var steps []schemas.Step
	for _, step := range schemas.Steps { // A probe each, since a scan would grow with the backlog.
		next, err := l.Next(ctx, Queue{memory, session, step}, 1)
		if err != nil {
			return nil, err
		}
		if len(next) > 0 {
			steps = append(steps, step)
		}
	}
	return steps, nil
}

// Unfinished is a job as a waiting writer sees it.
type Unfinished struct {
	Step   schemas.Step
	Origin int64
	Failed bool
	// Held means that it has been tried, and waits for a store to come back.
	Held bool
}

// Unfinished lists what is left to do for some origins of one session.
func (l *Ledger) Unfinished(ctx context.Context, memory, session int64, origins []int64) ([]Unfinished, error) {
	fields := func(u *Unfinished) []any { return []any{(*string)(&u.Step), &u.Origin, &u.Failed, &u.Held} }
	query := "SELECT step, origin, failed, cause <> '' FROM backlog WHERE memory = $1 AND session = $2 AND origin" + l.db.InInts("$3")
	return sqldb.Select(ctx, l.db, fields, query, memory, session, sqldb.List(origins))
}

// Busy reports whether a space has pending jobs.
func (l *Ledger) Busy(ctx context.Context, space string) (bool, error) {
	return sqldb.Row(ctx, l.db, []any{new(int)}, "SELECT 1 FROM backlog WHERE space = $1 AND failed = FALSE LIMIT 1", space)
}

// Share counts the unfinished origins of one memory that have one label.
type Share struct {
	Memory int64
	Label  *item.Label
	schemas.Backlog
}

// Backlog counts a space's unfinished origins. A job whose origin is no item has the default label.
func (l *Ledger) Backlog(ctx context.Context, space string) (shares []Share, err error) {
	var labels Labels
	const query = `
		SELECT b.memory, COALESCE(t.author, s.author, ''), COALESCE(t.scope, s.scope, '` + publicScope + `'),
			COUNT(*) FILTER (WHERE NOT b.failed), COUNT(*) FILTER (WHERE b.failed)
		FROM (SELECT DISTINCT memory, origin, failed FROM backlog WHERE space = $1) b
		LEFT JOIN turns t ON t.memory = b.memory AND t.pos = b.origin
		LEFT JOIN statements s ON s.memory = b.memory AND s.pos = b.origin
		GROUP BY 1, 2, 3`
	err = l.db.Each(ctx, query, []any{space}, func(scan sqldb.Scan) (err error) {
		var share Share
		var label labelled
		if err := scan(&share.Memory, &label[0], &label[1], &share.Pending, &share.Failed); err != nil {
			return err
		}
		share.Label, err = l.intern(&labels, label)
		shares = append(shares, share)
		return err
	})
	return shares, err
}

// Failures groups a space's held and failed jobs by cause.
func (l *Ledger) Failures(ctx context.Context, space string) ([]schemas.Failure, error) {
	fields := func(f *schemas.Failure) []any { return []any{&f.Step, &f.Cause, &f.Retrying, &f.Items} }
	return sqldb.Select(ctx, l.db, fields, `SELECT step, cause, NOT failed, COUNT(*) FROM backlog WHERE space = $1 AND cause <> ''
		GROUP BY step, cause, failed ORDER BY COUNT(*) DESC LIMIT 20`, space)
}

// Waiting is a session that has pending jobs.
type Waiting struct {
	schemas.SessionKey
	// Since is when its oldest was queued.
	Since time.Time
	// Held means that some wait for a store to come back.
	Held bool
}

// Waiting lists the sessions that have waited longest, in any space.
func (l *Ledger) Waiting(ctx context.Context, limit int) ([]Waiting, error) {
	return l.waiting(ctx, "NOT failed", "LIMIT $1", limit)
}

func (l *Ledger) waiting(ctx context.Context, where, limit string, args ...any) ([]Waiting, error) {
	fields := func(w *Waiting) []any { return []any{&w.Space, &w.User, &w.Session, (*micros)(&w.Since), &w.Held} }
	return sqldb.Select(ctx, l.db, fields, `
		SELECT m.space, COALESCE(m.usr, ''), COALESCE(s.name, ''), b.since, b.cause <> ''
		FROM (SELECT memory, session, MIN(queued) AS since, MAX(cause) AS cause FROM backlog WHERE `+where+`
			GROUP BY memory, session ORDER BY since `+limit+`) b
		JOIN memories m ON m.id = b.memory LEFT JOIN sessions s ON s.memory = b.memory AND s.id = b.session
		ORDER BY b.since`, args...)
}
