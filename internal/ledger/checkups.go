package ledger

import (
	"context"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
)

// Reader is one run of one agent, reading for one memory.
type Reader struct {
	Memory         int64
	Agent, Session string
}

const ofReader = " WHERE memory = $1 AND agent = $2 AND session = $3"

func (r Reader) args(more ...any) []any { return append([]any{r.Memory, r.Agent, r.Session}, more...) }

// Holding is an item that a reader was shown.
type Holding struct {
	item.Ref
	// At is when it was last shown, and Told when the reader was last given a correction of it, or else 1970.
	At, Told time.Time
}

// Mark is a moment in the writes to a space's shared memory and to a reader's own, which may be the same.
type Mark struct{ Shared, Own int64 }

// Checkup says up to where a reader's checked holdings are known to be right. It is zero before the first.
type Checkup struct {
	Mark
	// Sight is a hash of what decided which items the reader could see.
	Sight    int64
	Revision int64
}

func (l *Ledger) readerHash(r Reader) int64 { return l.Hash("reader", r.Agent, r.Session) }

// Checkup returns a reader's last checkup. Read it before the holdings that go with it.
func (l *Ledger) Checkup(ctx context.Context, r Reader) (c Checkup, err error) {
	_, err = sqldb.Row(ctx, l.db, []any{&c.Revision, &c.Sight, &c.Shared, &c.Own},
		"SELECT revision, sight, shared_pos, own_pos FROM checkups WHERE memory = $1 AND reader = $2", r.Memory, l.readerHash(r))
	return c, err
}

func (l *Ledger) holdings(ctx context.Context, tail string, args []any) ([]Holding, error) {
	fields := func(h *Holding) []any { return []any{&h.Memory, &h.Pos, (*micros)(&h.At), (*micros)(&h.Told)} }
	return sqldb.Select(ctx, l.db, fields, "SELECT item_memory, item_pos, at, told FROM showings"+ofReader+tail, args...)
}

// Unchecked returns a reader's holdings that are new or await a correction, or with all set every one.
func (l *Ledger) Unchecked(ctx context.Context, r Reader, all bool) ([]Holding, error) {
	if all {
		return l.holdings(ctx, "", r.args())
	}
	return l.holdings(ctx, " AND checked = FALSE", r.args())
}

// Corrected returns the last few holdings that a reader has been corrected on, latest first.
func (l *Ledger) Corrected(ctx context.Context, r Reader, limit int) ([]Holding, error) {
	return l.holdings(ctx, " AND told > 0 ORDER BY told DESC LIMIT $4", r.args(limit))
}

// CorrectedAt returns the holdings that the read at one time corrected.
func (l *Ledger) CorrectedAt(ctx context.Context, r Reader, at time.Time) ([]Holding, error) {
	return l.holdings(ctx, " AND told > 0 AND told = $4", r.args(micros(at)))
}

// Holdings returns those of some items that a reader holds.
func (l *Ledger) Holdings(ctx context.Context, r Reader, refs []item.Ref) (held []Holding, err error) {
	for memory, positions := range item.ByMemory(refs) {
		some, err := l.holdings(ctx, " AND item_memory = $4 AND item_pos"+l.db.InInts("$5"), r.args(memory, sqldb.List(positions)))
		if err != nil {
			return nil, err
		}
		held = append(held, some...)
	}
	return held, nil
}

// Holders returns the readers of one memory that hold any of some items. One may come twice.
func (l *Ledger) Holders(ctx context.Context, memory int64, refs []item.Ref) (readers []Reader, err error) {
	fields := func(r *Reader) []any { return []any{&r.Memory, &r.Agent, &r.Session} }
	// The sum keeps SQLite from walking all that the memory's readers were shown.
	query := "SELECT DISTINCT memory, agent, session FROM showings WHERE memory + 0 = $1 AND item_memory = $2 AND item_pos" + l.db.InInts("$3")
	for itemMemory, positions := range item.ByMemory(refs) {
		some, err := sqldb.Select(ctx, l.db, fields, query, memory, itemMemory, sqldb.List(positions))
		if err != nil {
			return nil, err
		}
		readers = append(readers, some...)
	}
	return readers, nil
}

// LatestReaders returns the runs that last read for a memory, latest first: one agent's or, with none named, any agent's.
func (l *Ledger) LatestReaders(ctx context.Context, memory int64, agent string, limit int) ([]Reader, error) {
	fields := func(r *Reader) []any { return []any{&r.Memory, &r.Agent, &r.Session} }
	return sqldb.Select(ctx, l.db, fields, `SELECT memory, agent, session FROM showings WHERE memory = $1 AND agent <> '' AND $2 IN ('', agent)
		GROUP BY memory, agent, session ORDER BY MAX(at) DESC LIMIT $3`, memory, agent, limit)
}

// Findings is the result of a checkup.
type Findings struct {
	// Checkup is where it has come to, with the Revision of the last.
	Checkup
	// Right holdings need no correction, Open ones are to be looked at again, and Told ones have just been corrected.
	Right, Open, Told []item.Ref
	// At is the time of the read.
	At time.Time
}

// RecordCheckup stores findings. If another checkup of the reader finished meanwhile it stores only what was told, since
// one's Mark could pass over a change to what the other found right.
func (tx *Tx) RecordCheckup(ctx context.Context, r Reader, f Findings) error {
	won, err := tx.sql.Exec(ctx, `INSERT INTO checkups (memory, reader, revision, sight, shared_pos, own_pos) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (memory, reader) DO UPDATE SET revision = $3, sight = $4, shared_pos = $5, own_pos = $6 WHERE checkups.revision + 1 = $3`,
		r.Memory, tx.ledger.readerHash(r), f.Revision+1, f.Sight, f.Shared, f.Own)
	if won == 0 {
		f.Right = nil
	}
	for _, update := range []struct {
		column string
		value  any
		refs   []item.Ref
	}{{"checked", true, f.Right}, {"checked", false, f.Open}, {"told", micros(f.At), f.Told}} {
		query := "UPDATE showings SET " + update.column + " = $6" + ofReader +
			" AND item_memory = $4 AND item_pos" + tx.sql.InInts("$5") + " AND " + update.column + " <> $6"
		for memory, positions := range item.ByMemory(update.refs) {
			if err == nil {
				err = tx.exec(ctx, r.args(memory, sqldb.List(positions), update.value), query)
			}
		}
	}
	return err
}
