package worker

import (
	"context"
	"path/filepath"

	"github.com/lore/lore/internal/graph/sqlgraph"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/vectors/local"
	"github.com/lore/lore/internal/vectors/pgvector"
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
	about := &w.parts.About
	switch {
	case w.config.Postgres != "":
		about.Vectors = "pgvector"
		w.parts.Vectors, err = pgvector.New(ctx, w.db)
	default:
		about.Vectors = "in process"
		w.parts.Vectors, err = local.New(ctx, w.db)
	}
	if err != nil {
		return err
	}
	w.onStop(w.parts.Vectors.Close)
	about.Graph = string(w.db.Dialect)
	if w.parts.Graph, err = sqlgraph.New(ctx, w.db); err != nil {
		return err
	}
	w.onStop(w.parts.Graph.Close)
	return nil
}
