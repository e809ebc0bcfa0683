// Package sqltest opens empty databases for tests.
package sqltest

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/sqldb"
)

// SQLite opens a database that lasts as long as the test.
func SQLite(t testing.TB) *sqldb.DB {
	db, err := sqldb.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	return closing(t, db, err)
}

// Postgres opens the database at url, and closes it with the test.
func Postgres(t testing.TB, url string) *sqldb.DB {
	db, err := sqldb.OpenPostgres(t.Context(), url)
	return closing(t, db, err)
}

func closing(t testing.TB, db *sqldb.DB, err error) *sqldb.DB {
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db
}
