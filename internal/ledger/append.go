package ledger

import (
	"context"
	"database/sql"
	"fmt"
	"strconv"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
)

// Appender adds to one memory, which it has locked until its transaction ends.
type Appender struct {
	*Tx
	Place
	// Version is the memory's as it grows.
	Version
	// Now is the time of this write. It is later than that of every earlier write to the memory.
	Now time.Time

	nameless bool // The user has been forgotten.
}

// Append runs fn on the locked memory in a transaction of its own.
func (l *Ledger) Append(ctx context.Context, p Place, fn func(*Appender) error) error {
	return l.Write(ctx, func(tx *Tx) error { return tx.Append(ctx, p, fn) })
}

// Append locks the memory, making it if need be, and runs fn.
func (tx *Tx) Append(ctx context.Context, p Place, fn func(*Appender) error) error {
	a := &Appender{Tx: tx, Place: p}
	var clock time.Time
	found, err := sqldb.Row(ctx, tx.sql, []any{&a.Position, &a.Epoch, (*micros)(&clock)}, `
		INSERT INTO memories (id, space, usr) VALUES ($1, $2, $3)
		ON CONFLICT (id) DO UPDATE SET clock = memories.clock WHERE memories.space = $2 AND COALESCE(memories.usr, $3) = $3
		RETURNING position, epoch, clock`, p.Memory, p.Space, p.User)
	if err != nil {
		return err
	}
	if !found {
		return fmt.Errorf("two memories hash to %d", p.Memory)
	}
	if a.Now = Now(); !a.Now.After(clock) {
		a.Now = clock.Add(time.Microsecond)
	}
	before := a.Version
	if err := fn(a); err != nil || a.Version == before {
		return err
	}
	user := sql.NullString{String: p.User, Valid: !a.nameless}
	_, err = tx.sql.Exec(ctx, `UPDATE memories SET position = $2, epoch = $3, clock = $4, usr = $5,
		erased = CASE WHEN epoch = $3 THEN erased ELSE $4 END WHERE id = $1`,
		p.Memory, a.Position, a.Epoch, micros(a.Now), user)
	return err
}

// Now is the present, as precisely as the ledger records it.
func Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

func (a *Appender) next() item.Ref {
	a.Position++
	return item.Ref{Memory: a.Memory, Pos: a.Position}
}

// stamp gives a record its place, and an id and a time unless it brings its own.
func (a *Appender) stamp(r *item.Record) {
	r.Ref = a.next()
	if r.ID == "" {
		r.ID = NewID()
	}
	if r.Recorded.IsZero() {
		r.Recorded = a.Now
	}
}

// AddTurns appends turns to one session, and returns how many bytes of text the session has taken in all.
func (a *Appender) AddTurns(ctx context.Context, sessionID string, turns []*item.Said) (bytes int64, err error) {
	session, rows := a.ledger.Session(a.Place, sessionID), make([][]any, len(turns))
	for i, t := range turns {
		a.stamp(&t.Record)
		t.Session, t.SessionID = session, sessionID
		bytes += int64(len(t.Text))
		rows[i] = []any{t.Memory, t.Pos, session, a.ledger.TurnHash(session, t.ID), a.ledger.TurnHash(session, t.Text),
			micros(t.Recorded), t.Author, encode(t.Scope), t.ID, t.Role, t.Name, zoned(t.At), t.Text}
	}
	const into = "turns (memory, pos, session, handle, digest, recorded, author, scope, id, role, name, at, text)"
	if err := a.sql.Insert(ctx, into, rows, ""); err != nil {
		return 0, err
	}
	_, err = sqldb.Row(ctx, a.sql, []any{&bytes}, `
		INSERT INTO sessions (memory, id, name, bytes) VALUES ($1, $2, $3, $4)
		ON CONFLICT (memory, id) DO UPDATE SET name = $3, bytes = sessions.bytes + $4 RETURNING bytes`, a.Memory, session, sessionID, bytes)
	return bytes, err
}

// TurnHash is what the ledger keeps of a turn's id or text in order to know it again.
func (l *Ledger) TurnHash(session int64, idOrText string) int64 {
	return l.Hash("turn", strconv.FormatInt(session, 36), idOrText)
}

// AddStatements appends statements.
func (a *Appender) AddStatements(ctx context.Context, statements []*item.Stated) error {
	rows := make([][]any, len(statements))
	for i, s := range statements {
		a.stamp(&s.Record)
		if len(s.Entities) == 0 {
			s.Entities = nil // Queries tell "none" by its one spelling.
		}
		rows[i] = []any{s.Memory, s.Pos, s.Slot, s.Same, s.Turn, s.Start, s.End, micros(s.Recorded), s.Author, encode(s.Scope), s.ID,
			string(s.Kind), s.Keyed, s.Review, zoned(s.ValidFrom), zoned(s.HappenedAt), s.Subject, s.Attribute, s.Value, s.Sense,
			encode(s.Entities), s.Text}
	}
	return a.sql.Insert(ctx, "statements (memory, pos, "+statementColumns+")", rows, "")
}

// AddEvents appends events.
func (a *Appender) AddEvents(ctx context.Context, events []item.Event) error {
	rows := make([][]any, len(events))
	for i, e := range events {
		if e.Recorded.IsZero() {
			e.Recorded = a.Now
		}
		rows[i] = []any{a.Memory, a.next().Pos, string(e.Kind), e.Target.Memory, e.Target.Pos, e.Other.Memory, e.Other.Pos, e.Reason, micros(e.Recorded)}
	}
	return a.sql.Insert(ctx, "events (memory, pos, "+eventColumns+")", rows, "")
}

// AddNotes appends notes.
func (a *Appender) AddNotes(ctx context.Context, notes []*item.Note) error {
	rows := make([][]any, len(notes))
	for i, n := range notes {
		a.stamp(&n.Record)
		rows[i] = []any{n.Memory, n.Pos, n.Session, n.First, n.Last, n.Priority, n.Generation, micros(n.Recorded), n.Author, encode(n.Scope),
			n.ID, zoned(n.At), n.Text}
	}
	return a.sql.Insert(ctx, "notes (memory, pos, "+noteColumns+")", rows, "")
}
