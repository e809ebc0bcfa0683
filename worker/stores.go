package worker

import (
	"context"
	"path/filepath"

	"github.com/lore/lore/internal/graph"
	"github.com/lore/lore/internal/graph/neo4j"
	"github.com/lore/lore/internal/graph/sqlgraph"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/internal/vectors/local"
	"github.com/lore/lore/internal/vectors/pgvector"
	"github.com/lore/lore/internal/vectors/qdrant"
)

func (w *Worker) openLedger(ctx context.Context) (err error) {
	if w.config.Postgres != "" {
		w.db, err = sqldb.OpenPostgres(ctx, w.config.Postgres)
	} else {
		w.db, err = sqldb.OpenSQLite(ctx, filepath.Join(w.config.Dir, ledgerFile))
	}
	if err != nil {
		return err
	}
	w.onStop(w.db.Close)
	w.parts.Ledger, err = ledger.Open(ctx, w.db)
	return err
}

func (w *Worker) openIndexes(ctx context.Context) (err error) {
	if w.parts.Vectors, err = w.openVectors(ctx); err != nil {
		return err
	}
	w.onStop(w.parts.Vectors.Close)
	if w.parts.Graph, err = w.openGraph(ctx); err != nil {
		return err
	}
	w.onStop(w.parts.Graph.Close)
	return nil
}

func (w *Worker) openVectors(ctx context.Context) (vectors.Store, error) {
	switch c, about := w.config, &w.parts.About; {
	case c.Qdrant != "":
		about.Vectors = "qdrant"
		return qdrant.Open(ctx, qdrant.Config{Address: c.Qdrant, APIKey: c.QdrantKey, Ledger: w.parts.Ledger.ID()})
	case c.Postgres != "":
		about.Vectors = "pgvector"
		return pgvector.New(ctx, w.db)
	default:
		about.Vectors = "in process"
		return local.New(ctx, w.db, c.CacheBytes/2)
	}
}

func (w *Worker) openGraph(ctx context.Context) (graph.Graph, error) {
	about := &w.parts.About
	if w.config.Neo4j != "" {
		about.Graph, about.RemoteGraph = "neo4j", true
		return neo4j.Open(ctx, neo4j.Config{URL: w.config.Neo4j, Ledger: w.parts.Ledger.ID()})
	}
	about.Graph = string(w.db.Dialect)
	return sqlgraph.New(ctx, w.db)
}
