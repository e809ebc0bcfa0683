package ledger

import (
	"context"
	"time"
)

// runsKept is how long a run that carried text stays on record, and so the longest retention in Temporal that a forget covers.
const runsKept = 100 * 24 * time.Hour

// Expire removes the receipts and request ids from before a time, and the records of runs and the documents that have had
// their day. It returns how many receipts went.
func (l *Ledger) Expire(ctx context.Context, before time.Time) (receipts int64, err error) {
	if receipts, err = l.deleteOlder(ctx, "receipts", "space, id", before); err != nil {
		return receipts, err
	}
	if _, err := l.deleteOlder(ctx, "requests", "memory, handle", before); err != nil {
		return receipts, err
	}
	if _, err := l.deleteOlder(ctx, "runs", "space, memory, run", Now().Add(-runsKept)); err != nil {
		return receipts, err
	}
	return receipts, l.ExpireDocuments(ctx, Now())
}

// deleteOlder works in small transactions, so that live writes go on.
func (l *Ledger) deleteOlder(ctx context.Context, table, key string, before time.Time) (total int64, err error) {
	const batch = 2000
	query := "DELETE FROM " + table + " WHERE (" + key + ") IN (SELECT " + key + " FROM " + table + " WHERE at < $1 LIMIT $2)"
	for {
		gone, err := l.db.Exec(ctx, query, micros(before), batch)
		if total += gone; err != nil || gone < batch {
			return total, err
		}
	}
}
