package ledger

import (
	"context"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
)

// KnownTurn is what a write needs in order to recognise a turn, even a forgotten one.
type KnownTurn struct {
	Pos int64
	// Handle and Digest are the TurnHash of its id and of its text.
	Handle, Digest int64
	Label          *item.Label
}

// KnownTurns returns the session's turns that have these handles.
func (a *Appender) KnownTurns(ctx context.Context, session int64, handles []int64) ([]KnownTurn, error) {
	if len(handles) == 0 {
		return nil, nil
	}
	return a.known(ctx, " AND handle"+a.sql.InInts("$3"), a.Memory, session, sqldb.List(handles))
}

// Transcript returns all the session's turns, in order.
func (a *Appender) Transcript(ctx context.Context, session int64) ([]KnownTurn, error) {
	// The sum keeps SQLite from walking the whole memory in order of position.
	return a.known(ctx, " ORDER BY pos + 0", a.Memory, session)
}

func (a *Appender) known(ctx context.Context, tail string, args ...any) (turns []KnownTurn, err error) {
	var labels Labels
	query := "SELECT pos, handle, digest, author, scope FROM turns WHERE memory = $1 AND session = $2" + tail
	err = a.sql.Each(ctx, query, args, func(scan sqldb.Scan) (err error) {
		var t KnownTurn
		var label labelled
		if err := scan(&t.Pos, &t.Handle, &t.Digest, &label[0], &label[1]); err != nil {
			return err
		}
		t.Label, err = a.ledger.intern(&labels, label)
		turns = append(turns, t)
		return err
	})
	return turns, err
}

// KnownStatement locates a statement.
type KnownStatement struct {
	item.Ref
	ID         string
	Slot, Same int64
}

// KnownStatements finds statements by id in this memory and in the space's shared one. This memory's come last.
func (a *Appender) KnownStatements(ctx context.Context, ids []string) ([]KnownStatement, error) {
	fields := func(s *KnownStatement) []any { return []any{&s.Memory, &s.Pos, &s.ID, &s.Slot, &s.Same} }
	query := "SELECT memory, pos, id, slot, same FROM statements WHERE memory IN ($1, $2) AND id" + a.sql.InStrings("$3") + " ORDER BY memory = $1"
	return sqldb.Select(ctx, a.sql, fields, query, a.Memory, a.ledger.Place(a.Space, "").Memory, sqldb.List(ids))
}

// KnownEvents returns the memory's events that were recorded at any of these Unix microseconds.
func (a *Appender) KnownEvents(ctx context.Context, recorded []int64) ([]item.Event, error) {
	query := "SELECT memory, pos, " + eventColumns + " FROM events WHERE memory = $1 AND recorded" + a.sql.InInts("$2")
	return sqldb.Select(ctx, a.sql, eventFields, query, a.Memory, sqldb.List(recorded))
}

// TurnByID returns the position and text of a turn of this memory. The position is 0 if there is none, and the text empty
// if it has been forgotten.
func (a *Appender) TurnByID(ctx context.Context, sessionID, id string) (pos int64, text string, err error) {
	session := a.ledger.Session(a.Place, sessionID)
	_, err = sqldb.Row(ctx, a.sql, []any{&pos, &text}, "SELECT pos, text FROM turns WHERE memory = $1 AND session = $2 AND handle = $3",
		a.Memory, session, a.ledger.TurnHash(session, id))
	return pos, text, err
}

// MakeRoom removes the hashes of a turn whose whole user or space was forgotten, so that an import can restore it.
func (a *Appender) MakeRoom(ctx context.Context, sessionID, id string) error {
	session := a.ledger.Session(a.Place, sessionID)
	return a.exec(ctx, []any{a.Memory, session, a.ledger.TurnHash(session, id)},
		"DELETE FROM turns WHERE memory = $1 AND session = $2 AND handle = $3 AND text = '' AND scope = '"+publicScope+"'")
}

// Owners returns the user of each statement of a space that has one of those ids. A shared statement's is empty.
func (l *Ledger) Owners(ctx context.Context, space string, ids []string) (map[string]string, error) {
	owners := map[string]string{}
	query := "SELECT s.id, m.usr FROM statements s CROSS JOIN memories m WHERE m.id = s.memory AND m.space = $1 AND m.usr IS NOT NULL AND s.id" + l.db.InStrings("$2")
	return owners, l.db.Each(ctx, query, []any{space, sqldb.List(ids)}, func(scan sqldb.Scan) error {
		var id, user string
		err := scan(&id, &user)
		owners[id] = user
		return err
	})
}
