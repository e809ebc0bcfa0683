package memory

import (
	"context"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/graph/sqlgraph"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/model/bert"
	"github.com/lore/lore/internal/rank"
	"github.com/lore/lore/internal/sqldb/sqltest"
	"github.com/lore/lore/internal/vectors/local"
	"github.com/lore/lore/schemas"
)

// unheard stands in for Temporal, since the tests take the steps themselves.
type unheard struct{ Workflows }

func (unheard) Wake(context.Context, schemas.SessionKey, schemas.Wake) error { return nil }

// embeddedService has real stores and the real model, and no Temporal.
func embeddedService(t testing.TB) *Service {
	ctx, db := t.Context(), sqltest.SQLite(t)
	config := Config{AdminKey: "admin", CacheBytes: 64 << 20, Log: slog.Default(), Workflows: unheard{}}
	encoder, err := bert.Open(ctx, "", nil)
	require.NoError(t, err)
	config.Ledger, err = ledger.Open(ctx, db)
	require.NoError(t, err)
	config.Vectors, err = local.New(ctx, db, 256<<20)
	require.NoError(t, err)
	config.Graph, err = sqlgraph.New(ctx, db)
	require.NoError(t, err)
	config.Embedders, err = OpenEmbedders(ctx, config.Ledger, encoder)
	require.NoError(t, err)
	config.Ranker = rank.New(encoder)
	return New(config)
}
