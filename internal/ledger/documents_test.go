package ledger

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/sqldb/sqltest"
	"github.com/lore/lore/internal/testservices"
	"github.com/lore/lore/schemas"
)

func TestExpireDeletesOnlyTheDocumentsThatRanOut(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) { expireDocuments(t, sqltest.SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { expireDocuments(t, sqltest.Postgres(t, testservices.Postgres(t))) })
}

func expireDocuments(t *testing.T, db *sqldb.DB) {
	ctx, folder := t.Context(), FolderOf(schemas.StoreShelf, nil)
	l, err := Open(ctx, db)
	require.NoError(t, err)
	var documents []*Document
	add := func(key string, ttl time.Duration, end time.Time) {
		d := &Document{Entry: Entry{Location: Location{Folder: folder, Key: key}, Label: &item.Label{}}, TTL: ttl}
		d.ExpireAt(end)
		documents = append(documents, d)
	}
	add("lasting", 0, Now())
	add("later", time.Hour, Now().Add(time.Hour))
	for n := range 600 { // More than one batch.
		add(strconv.Itoa(n), time.Hour, Now().Add(-time.Hour))
	}
	place := l.Place("space", "")
	require.NoError(t, l.Append(ctx, place, func(a *Appender) error { return a.PutDocuments(ctx, documents) }))

	_, err = l.Expire(ctx, Now().AddDate(0, 0, -90))
	require.NoError(t, err)
	var left []string
	require.NoError(t, l.Scan(ctx, place.Memory, Range{Folder: folder}, 1, func(d *Document) bool {
		left = append(left, d.Key)
		return true
	}))
	assert.Equal(t, []string{"lasting", "later"}, left)
}
