// Package sqlgraph keeps the graph in the ledger's own database, SQLite or Postgres.
package sqlgraph

import (
	"cmp"
	"context"
	"embed"
	"maps"
	"slices"

	"github.com/lore/lore/internal/graph"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
)

//go:embed migrations
var migrations embed.FS

// Each reads an entity's links backwards and stops at the limit, so an entity with many costs no more than one with few.
var touchingQueries = map[sqldb.Dialect]string{
	sqldb.SQLite: `
		SELECT DISTINCT s.memory, s.pos
		FROM json_each($1) AS m CROSS JOIN json_each($2) AS e CROSS JOIN graph_statements AS s
		WHERE s.memory = m.value AND s.pos IN (
			SELECT pos FROM graph_links INDEXED BY graph_links_by_entity
			WHERE memory = m.value AND entity = e.value AND label` + sqldb.SQLite.InStrings("$3") + `
			ORDER BY pos DESC LIMIT $4)`,
	sqldb.Postgres: `
		SELECT DISTINCT memory, pos
		FROM json_array_elements_text($1::text::json) AS m, json_array_elements_text($2::text::json) AS e, LATERAL (
			SELECT memory, pos FROM graph_links
			WHERE memory = m.value::bigint AND entity = e.value AND label` + sqldb.Postgres.InStrings("$3") + `
			ORDER BY pos DESC LIMIT $4) AS latest`,
}

// Graph implements graph.Graph.
type Graph struct{ db *sqldb.DB }

// New makes its tables in db, which stays the caller's to close.
func New(ctx context.Context, db *sqldb.DB) (*Graph, error) {
	if err := db.Migrate(ctx, "graph_versions", migrations); err != nil {
		return nil, err
	}
	return &Graph{db: db}, nil
}

// Link implements graph.Graph. Linking a statement again replaces its links.
func (g *Graph) Link(ctx context.Context, statements []graph.Statement) error {
	if len(statements) == 0 {
		return nil
	}
	latest := map[item.Ref]graph.Statement{}
	for _, s := range statements {
		latest[s.Ref] = s
	}
	// Concurrent writers lock the statements' rows first, and in the same order.
	refs := slices.SortedFunc(maps.Keys(latest), func(a, b item.Ref) int {
		return cmp.Or(cmp.Compare(a.Memory, b.Memory), cmp.Compare(a.Pos, b.Pos))
	})
	var rows, links [][]any
	positions := map[int64][]int64{}
	for _, ref := range refs {
		rows = append(rows, []any{ref.Memory, ref.Pos})
		positions[ref.Memory] = append(positions[ref.Memory], ref.Pos)
		for _, entity := range latest[ref].Entities {
			links = append(links, []any{ref.Memory, ref.Pos, entity.Key, latest[ref].Label})
		}
	}
	return g.db.Write(ctx, func(tx *sqldb.Tx) error {
		err := tx.Insert(ctx, "graph_statements (memory, pos)", rows, "ON CONFLICT (memory, pos) DO UPDATE SET pos = excluded.pos")
		if err != nil {
			return err
		}
		for memory, list := range positions {
			if err := remove(ctx, tx, "graph_links", memory, list); err != nil {
				return err
			}
		}
		return tx.Insert(ctx, "graph_links (memory, pos, entity, label)", links, "ON CONFLICT DO NOTHING")
	})
}

// Touching implements graph.Graph.
func (g *Graph) Touching(ctx context.Context, filter item.Filter, keys []string, perEntity int) ([]item.Ref, error) {
	if len(keys) == 0 || perEntity <= 0 {
		return nil, nil
	}
	return sqldb.Select(ctx, g.db, func(ref *item.Ref) []any { return []any{&ref.Memory, &ref.Pos} },
		touchingQueries[g.db.Dialect], sqldb.List(filter.Memories), sqldb.List(keys), sqldb.List(filter.Labels), perEntity)
}

// Positions implements graph.Graph.
func (g *Graph) Positions(ctx context.Context, memory int64) ([]int64, error) {
	return sqldb.Column[int64](ctx, g.db, "SELECT pos FROM graph_statements WHERE memory = $1 ORDER BY pos", memory)
}

// Count implements graph.Graph.
func (g *Graph) Count(ctx context.Context) (count int64, err error) {
	_, err = sqldb.Row(ctx, g.db, []any{&count}, "SELECT count(*) FROM graph_statements")
	return count, err
}

// Unlink implements graph.Graph.
func (g *Graph) Unlink(ctx context.Context, memory int64, positions []int64) error {
	if len(positions) == 0 {
		return nil
	}
	return g.db.Write(ctx, func(tx *sqldb.Tx) error {
		if err := remove(ctx, tx, "graph_statements", memory, positions); err != nil {
			return err
		}
		return remove(ctx, tx, "graph_links", memory, positions)
	})
}

// Ping implements graph.Graph.
func (g *Graph) Ping(ctx context.Context) error { return g.db.Ping(ctx) }

// Close implements graph.Graph.
func (g *Graph) Close() error { return nil }

func remove(ctx context.Context, tx *sqldb.Tx, table string, memory int64, positions []int64) error {
	_, err := tx.Exec(ctx, "DELETE FROM "+table+" WHERE memory = $1 AND pos"+tx.InInts("$2"), memory, sqldb.List(positions))
	return err
}
