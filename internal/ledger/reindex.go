package ledger

import (
	"context"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// SetSetting overwrites a setting.
func (l *Ledger) SetSetting(ctx context.Context, name, value string) error {
	_, err := l.db.Exec(ctx, "INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2", name, value)
	return err
}

// CountMemories counts the memories of all spaces.
func (l *Ledger) CountMemories(ctx context.Context) (count int, err error) {
	_, err = sqldb.Row(ctx, l.db, []any{&count}, "SELECT count(*) FROM memories")
	return count, err
}

// MemoryAfter returns the memory of any space that has the next higher number, if there is one.
func (l *Ledger) MemoryAfter(ctx context.Context, memory int64) (p Place, found bool, err error) {
	const query = "SELECT space, COALESCE(usr, ''), id FROM memories WHERE id > $1 ORDER BY id LIMIT 1"
	found, err = sqldb.Row(ctx, l.db, []any{&p.Space, &p.User, &p.Memory}, query, memory)
	return p, found, err
}

// SomeIndexed returns an item that a step has put in its index, if it has put any.
func (l *Ledger) SomeIndexed(ctx context.Context, step schemas.Step) (ref item.Ref, found bool, err error) {
	items := "turns WHERE"
	if step == schemas.LinkStep {
		items = "statements WHERE entities <> 'null' AND"
	}
	found, err = sqldb.Row(ctx, l.db, []any{&ref.Memory, &ref.Pos}, "SELECT memory, pos FROM "+items+
		" text <> '' AND memory NOT IN (SELECT memory FROM backlog WHERE step = $1) ORDER BY memory, pos LIMIT 1", string(step))
	return ref, found, err
}
