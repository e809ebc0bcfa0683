package sqldb_test

import (
	"errors"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/sqldb/sqltest"
	"github.com/lore/lore/internal/testservices"
)

var first = fstest.MapFS{"migrations/1_things.sql": {Data: []byte("-- +goose Up\nCREATE TABLE things (n BIGINT PRIMARY KEY, name TEXT NOT NULL);")}}

func onEachDialect(t *testing.T, test func(t *testing.T, db *sqldb.DB)) {
	run := func(t *testing.T, db *sqldb.DB) {
		require.NoError(t, db.Migrate(t.Context(), "version", first))
		test(t, db)
	}
	t.Run("sqlite", func(t *testing.T) { run(t, sqltest.SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { run(t, sqltest.Postgres(t, testservices.Postgres(t))) })
}

func TestAFailedWriteUndoesOnlyItself(t *testing.T) {
	onEachDialect(t, func(t *testing.T, db *sqldb.DB) {
		refusal := errors.New("odd")
		var writers errgroup.Group
		var want []int64
		for n := range int64(200) {
			var outcome error
			if n%2 == 0 {
				want = append(want, n)
			} else {
				outcome = refusal
			}
			writers.Go(func() error {
				err := db.Write(t.Context(), func(tx *sqldb.Tx) error {
					return errors.Join(tx.Insert(t.Context(), "things (n, name)", [][]any{{n, ""}}, ""), outcome)
				})
				assert.ErrorIs(t, err, outcome)
				return nil
			})
		}
		require.NoError(t, writers.Wait())
		got, err := sqldb.Column[int64](t.Context(), db, "SELECT n FROM things ORDER BY n")
		require.NoError(t, err)
		assert.Equal(t, want, got)
	})
}

func TestListsOfAnySizeAreOneParameter(t *testing.T) {
	onEachDialect(t, func(t *testing.T, db *sqldb.DB) {
		const big = int64(1)<<62 + 1 // It would not survive a float.
		var rows [][]any
		for n := range int64(150) {
			rows = append(rows, []any{big + n, `it's "` + string(rune('a'+n))})
		}
		require.NoError(t, db.Write(t.Context(), func(tx *sqldb.Tx) error { return tx.Insert(t.Context(), "things (n, name)", rows, "") }))
		query := "SELECT n FROM things WHERE n" + db.InInts("$1") + " OR name" + db.InStrings("$2") + " ORDER BY n"
		got, err := sqldb.Column[int64](t.Context(), db, query, sqldb.List([]int64{big + 149}), sqldb.List([]string{`it's "b`}))
		require.NoError(t, err)
		assert.Equal(t, []int64{big + 1, big + 149}, got)
		got, err = sqldb.Column[int64](t.Context(), db, query, sqldb.List[int64](nil), sqldb.List[string](nil))
		require.NoError(t, err)
		assert.Empty(t, got)
	})
}

func TestDataFromANewerVersionIsRefused(t *testing.T) {
	onEachDialect(t, func(t *testing.T, db *sqldb.DB) {
		second := fstest.MapFS{"migrations/1_things.sql": first["migrations/1_things.sql"], "migrations/2_more.sql": {Data: []byte("-- +goose Up\nCREATE TABLE more (n BIGINT);")}}
		require.NoError(t, db.Migrate(t.Context(), "version", second))
		assert.ErrorContains(t, db.Migrate(t.Context(), "version", first), "newer lore")
	})
}
