package ledger

import (
	"context"
	"encoding/json"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/schemas"
)

// Request identifies a call that must take effect once. The zero Request is a call that gave no request_id.
type Request struct {
	Memory int64
	// Handle is a hash of who asked and of the request_id, and Digest of what was asked.
	Handle, Digest int64
}

// Once runs fn, which fills in memo, unless the request has been done before. Then it restores that time's memo instead.
// A memo holds references and counts, never words, since it outlives a forget.
func (tx *Tx) Once(ctx context.Context, r Request, memo any, fn func() error) (repeat bool, err error) {
	if r == (Request{}) {
		return false, fn()
	}
	// On Postgres this insert waits for a twin that is still in progress.
	claimed, err := tx.sql.Exec(ctx, "INSERT INTO requests (memory, handle, digest, at, memo) VALUES ($1, $2, $3, $4, '') ON CONFLICT DO NOTHING",
		r.Memory, r.Handle, r.Digest, micros(Now()))
	if err != nil {
		return false, err
	}
	if claimed == 0 {
		return recorded(ctx, tx.sql, r, memo)
	}
	if err := fn(); err != nil {
		return false, err
	}
	_, err = tx.sql.Exec(ctx, "UPDATE requests SET memo = $3 WHERE memory = $1 AND handle = $2", r.Memory, r.Handle, encode(memo))
	return false, err
}

// Done restores the memo of a request, if it has been done.
func (l *Ledger) Done(ctx context.Context, r Request, memo any) (bool, error) {
	if r == (Request{}) {
		return false, nil
	}
	return recorded(ctx, l.db, r, memo)
}

func recorded(ctx context.Context, q sqldb.Querier, r Request, memo any) (bool, error) {
	var digest int64
	var stored []byte
	found, err := sqldb.Row(ctx, q, []any{&digest, &stored}, "SELECT digest, memo FROM requests WHERE memory = $1 AND handle = $2", r.Memory, r.Handle)
	if err != nil || !found {
		return false, err
	}
	if digest != r.Digest {
		return false, schemas.Errorf(schemas.Conflict, "this request_id was used before for a different request")
	}
	return true, json.Unmarshal(stored, memo)
}
