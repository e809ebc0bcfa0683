package ledger

import (
	"context"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
)

// Version is how far a memory has come. Within one Epoch it only grows, so a copy catches up by reading from its own Position.
type Version struct {
	Position, Epoch int64
}

// Versions returns the versions of two memories, which may be the same one. One that does not exist has the zero Version.
func (l *Ledger) Versions(ctx context.Context, a, b int64) (versions [2]Version, err error) {
	err = l.db.Each(ctx, "SELECT id, position, epoch FROM memories WHERE id IN ($1, $2)", []any{a, b}, func(scan sqldb.Scan) error {
		var id int64
		var v Version
		err := scan(&id, &v.Position, &v.Epoch)
		for i, wanted := range [2]int64{a, b} {
			if id == wanted {
				versions[i] = v
			}
		}
		return err
	})
	return versions, err
}

// Items is part of a memory. Each list is in order of position. Forgotten turns are left out; forgotten statements are markers.
type Items struct {
	Turns      []*item.Said
	Statements []*item.Stated
	Notes      []*item.Note
	Events     []item.Event
}

const (
	statementColumns = "slot, same, turn, span_start, span_end, recorded, author, scope, id, kind, keyed, review, valid_from, happened_at, " +
		"subject, attribute, value, sense, entities, text"
	eventColumns = "kind, target_memory, target_pos, other_memory, other_pos, reason, recorded"
	noteColumns  = "session, first_turn, last_turn, priority, generation, recorded, author, scope, id, at, text"
	turnColumns  = "session, (SELECT s.name FROM sessions s WHERE s.memory = turns.memory AND s.id = turns.session), " +
		"recorded, author, scope, id, role, name, at, text"
)

// Load reads the items of a memory from after one position up to another.
func (l *Ledger) Load(ctx context.Context, memory, after, upTo int64, labels *Labels) (Items, error) {
	return l.load(ctx, labels, "memory = $1 AND pos > $2 AND pos <= $3", memory, after, upTo)
}

// Fetch reads the items at those positions of a memory.
func (l *Ledger) Fetch(ctx context.Context, memory int64, positions []int64) (Items, error) {
	return l.load(ctx, &Labels{}, "memory = $1 AND pos"+l.db.InInts("$2"), memory, sqldb.List(positions))
}

// TurnIDs maps positions of a memory to the ids of their turns. A forgotten turn's is empty.
func (l *Ledger) TurnIDs(ctx context.Context, memory int64, positions []int64) (map[int64]string, error) {
	ids := make(map[int64]string, len(positions))
	query := "SELECT pos, id FROM turns WHERE memory = $1 AND pos" + l.db.InInts("$2")
	return ids, l.db.Each(ctx, query, []any{memory, sqldb.List(positions)}, func(scan sqldb.Scan) error {
		var pos int64
		var id string
		err := scan(&pos, &id)
		ids[pos] = id
		return err
	})
}

func (l *Ledger) load(ctx context.Context, labels *Labels, where string, args ...any) (items Items, err error) {
	from := func(columns, table string) string {
		return "SELECT memory, pos, " + columns + " FROM " + table + " WHERE " + where
	}
	const inOrder = " ORDER BY pos"
	r := recordReader{l, labels, args}
	if items.Turns, err = records(ctx, r, from(turnColumns, "turns")+" AND text <> ''"+inOrder, turnFields); err != nil {
		return items, err
	}
	if items.Statements, err = records(ctx, r, from(statementColumns, "statements")+inOrder, statementFields); err != nil {
		return items, err
	}
	if items.Notes, err = records(ctx, r, from(noteColumns, "notes")+inOrder, noteFields); err != nil {
		return items, err
	}
	items.Events, err = sqldb.Select(ctx, l.db, eventFields, from(eventColumns, "events")+inOrder, args...)
	return items, err
}

type recordReader struct {
	ledger *Ledger
	labels *Labels
	args   []any
}

func records[T any](ctx context.Context, r recordReader, query string, fields func(*T, *labelled) (*item.Record, []any)) (all []*T, err error) {
	err = r.ledger.db.Each(ctx, query, r.args, func(scan sqldb.Scan) (err error) {
		var label labelled
		all = append(all, new(T))
		record, into := fields(all[len(all)-1], &label)
		if err := scan(into...); err != nil {
			return err
		}
		record.Label, err = r.ledger.intern(r.labels, label)
		return err
	})
	return all, err
}

func turnFields(t *item.Said, label *labelled) (*item.Record, []any) {
	return &t.Record, []any{&t.Memory, &t.Pos, &t.Session, &t.SessionID, (*micros)(&t.Recorded), &label[0], &label[1], &t.ID, &t.Role, &t.Name,
		(*zoned)(&t.At), &t.Text}
}

func statementFields(s *item.Stated, label *labelled) (*item.Record, []any) {
	return &s.Record, []any{&s.Memory, &s.Pos, &s.Slot, &s.Same, &s.Turn, &s.Start, &s.End, (*micros)(&s.Recorded), &label[0], &label[1], &s.ID,
		(*string)(&s.Kind), &s.Keyed, &s.Review, (*zoned)(&s.ValidFrom), (*zoned)(&s.HappenedAt), &s.Subject, &s.Attribute, &s.Value, &s.Sense,
		encoded{&s.Entities}, &s.Text}
}

func noteFields(n *item.Note, label *labelled) (*item.Record, []any) {
	return &n.Record, []any{&n.Memory, &n.Pos, &n.Session, &n.First, &n.Last, &n.Priority, &n.Generation, (*micros)(&n.Recorded), &label[0], &label[1],
		&n.ID, (*zoned)(&n.At), &n.Text}
}

func eventFields(e *item.Event) []any {
	return []any{&e.Memory, &e.Pos, (*string)(&e.Kind), &e.Target.Memory, &e.Target.Pos, &e.Other.Memory, &e.Other.Pos, &e.Reason, (*micros)(&e.Recorded)}
}
