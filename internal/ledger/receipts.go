package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Receipt records one read by reference, so that what is forgotten later leaves it too.
type Receipt struct {
	Place
	ID                               string
	At                               time.Time
	Operation, Agent, Session, Query string
	Shown                            []Shown
}

// Shown is one item of a receipt.
type Shown struct {
	item.Ref
	// Why names features of the ranking, never words of the query or the text.
	Why   string
	Score float64 `json:",omitempty"`
	// Spans are the byte ranges that were shown, if not the whole text.
	Spans [][2]int `json:",omitempty"`
	// Stale marks what was shown as history. The reader is not misled by it, so it needs no correction.
	Stale bool `json:",omitempty"`
	// Instead, unless nil, is what the reader holds in place of the item, having been shown only some of it.
	Instead []item.Ref `json:"-"`
}

const receiptColumns = "space, id, memory, at, operation, agent, usr, session, query, shown"

func receiptFields(r *Receipt) []any {
	return []any{&r.Space, &r.ID, &r.Memory, (*micros)(&r.At), &r.Operation, &r.Agent, &r.User, &r.Session, &r.Query, encoded{&r.Shown}}
}

// AddReceipt stores a receipt, and that its reader now holds what it shows. The admin outside a session is not tracked.
func (tx *Tx) AddReceipt(ctx context.Context, r *Receipt) error {
	row := []any{r.Space, r.ID, r.Memory, micros(r.At), r.Operation, r.Agent, r.User, r.Session, r.Query, encode(r.Shown)}
	if err := tx.sql.Insert(ctx, "receipts ("+receiptColumns+")", [][]any{row}, ""); err != nil || r.Agent == "" && r.Session == "" {
		return err
	}
	var held []item.Ref
	for _, shown := range r.Shown {
		switch {
		case shown.Stale:
		case shown.Instead != nil:
			held = append(held, shown.Instead...)
		default:
			held = append(held, shown.Ref)
		}
	}
	var rows [][]any
	for _, ref := range item.Sorted(held) { // One order for every writer, so that Postgres meets no deadlock.
		rows = append(rows, []any{r.Memory, r.Agent, r.Session, ref.Memory, ref.Pos, r.User, micros(r.At), r.ID})
	}
	return tx.sql.Insert(ctx, "showings (memory, agent, session, item_memory, item_pos, usr, at, receipt)", rows,
		"ON CONFLICT (memory, agent, session, item_memory, item_pos) DO UPDATE SET at = excluded.at, receipt = excluded.receipt")
}

// Receipt returns one receipt of a space, or nil.
func (l *Ledger) Receipt(ctx context.Context, space, id string) (*Receipt, error) {
	var r Receipt
	found, err := sqldb.Row(ctx, l.db, receiptFields(&r), "SELECT "+receiptColumns+" FROM receipts WHERE space = $1 AND id = $2", space, id)
	if !found {
		return nil, err
	}
	return &r, err
}

// ReceiptFilter selects receipts of one space. Each field that is zero selects all.
type ReceiptFilter struct {
	Space        string
	Memory       int64
	Agent        string
	Since, Until time.Time
	// Before is the id that the page follows.
	Before string
}

// lastID sorts after every id from NewID.
const lastID = "z"

// Receipts returns a page of receipts, newest first.
func (l *Ledger) Receipts(ctx context.Context, f ReceiptFilter, limit int) ([]Receipt, error) {
	where, owner := "space = $1", any(f.Space)
	if f.Memory != 0 {
		where, owner = "memory = $1", f.Memory
	}
	if f.Before == "" {
		f.Before = lastID
	}
	if f.Until.IsZero() {
		f.Until = Now().AddDate(1, 0, 0)
	}
	return sqldb.Select(ctx, l.db, receiptFields, "SELECT "+receiptColumns+" FROM receipts WHERE "+where+
		" AND id < $2 AND $3 IN ('', agent) AND at BETWEEN $4 AND $5 ORDER BY id DESC LIMIT $6",
		owner, f.Before, f.Agent, micros(f.Since), micros(f.Until), limit)
}

// Readers lists who was shown any of those items, latest first. One reader may come several times.
func (l *Ledger) Readers(ctx context.Context, refs []item.Ref) (all []schemas.Showing, err error) {
	fields := func(s *schemas.Showing) []any {
		return []any{&s.Agent, &s.User, &s.Session, (*micros)(&s.At.Time), &s.Receipt}
	}
	query := "SELECT agent, usr, session, at, receipt FROM showings WHERE item_memory = $1 AND item_pos" + l.db.InInts("$2")
	for memory, positions := range item.ByMemory(refs) {
		some, err := sqldb.Select(ctx, l.db, fields, query, memory, sqldb.List(positions))
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	slices.SortFunc(all, func(a, b schemas.Showing) int { return b.At.Compare(a.At.Time) })
	return all, nil
}
