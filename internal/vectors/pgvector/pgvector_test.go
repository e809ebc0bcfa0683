package pgvector_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/sqldb/sqltest"
	"github.com/lore/lore/internal/testservices"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/internal/vectors/pgvector"
	"github.com/lore/lore/internal/vectors/vectortest"
)

func open(t testing.TB) vectors.Store {
	store, err := pgvector.New(t.Context(), sqltest.Postgres(t, testservices.Postgres(t)))
	require.NoError(t, err)
	return store
}

func TestConformance(t *testing.T) {
	vectortest.Run(t, func(t *testing.T) vectors.Store { return open(t) })
}

func BenchmarkSearch(b *testing.B) {
	x := open(b).Index("model")
	for _, count := range []int{1000, 20_000} {
		points := vectortest.Turns(int64(count), count, 384)
		require.NoError(b, x.Upsert(b.Context(), points))
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				_, err := x.Search(b.Context(), vectortest.Near(points[0], 50))
				require.NoError(b, err)
			}
		})
	}
}
