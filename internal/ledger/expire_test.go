package ledger

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/sqldb/sqltest"
)

func TestAForgetStillFindsRunsWhoseReceiptsHaveExpired(t *testing.T) {
	ctx := t.Context()
	l, err := Open(ctx, sqltest.SQLite(t))
	require.NoError(t, err)
	place := l.Place("space", "ana")
	require.NoError(t, l.AddRun(ctx, place, "workflow", "run"))
	require.NoError(t, l.Write(ctx, func(tx *Tx) error { return tx.AddReceipt(ctx, &Receipt{Place: place, ID: NewID(), At: Now()}) }))

	receipts, err := l.Expire(ctx, Now().Add(time.Hour))
	require.NoError(t, err)
	assert.EqualValues(t, 1, receipts)
	runs, err := l.Runs(ctx, place.Space, place.Memory)
	require.NoError(t, err)
	assert.Len(t, runs, 1)
}
