package sqlgraph_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/graph"
	"github.com/lore/lore/internal/graph/graphtest"
	"github.com/lore/lore/internal/graph/sqlgraph"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/sqldb/sqltest"
	"github.com/lore/lore/internal/testservices"
)

func open(t testing.TB, db *sqldb.DB) graph.Graph {
	g, err := sqlgraph.New(t.Context(), db)
	require.NoError(t, err)
	return g
}

func onSQLite(t testing.TB) graph.Graph { return open(t, sqltest.SQLite(t)) }

func onPostgres(t testing.TB) graph.Graph {
	return open(t, sqltest.Postgres(t, testservices.Postgres(t)))
}

func TestConformanceOnSQLite(t *testing.T)   { graphtest.Run(t, onSQLite) }
func TestConformanceOnPostgres(t *testing.T) { graphtest.Run(t, onPostgres) }

func BenchmarkTouchingOnSQLite(b *testing.B)   { graphtest.BenchmarkTouching(b, onSQLite(b)) }
func BenchmarkTouchingOnPostgres(b *testing.B) { graphtest.BenchmarkTouching(b, onPostgres(b)) }
