// Package pointtable holds what the two SQL vector indexes share. Each makes the tables vector_indexes and
// vector_points, and they differ in the type of the embedding column and in how they search it.
package pointtable

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/vectors"
)

// OfModel selects the rows of vector_points whose model is parameter $1.
const OfModel = "index_id = (SELECT id FROM vector_indexes WHERE model = $1)"

// Table is one model's rows.
type Table struct {
	DB    *sqldb.DB
	Model string
}

// Write stores points, each with the embedding column that encode gives it. No Ref may come twice.
func (t Table) Write(ctx context.Context, points []vectors.Point, encode func(i int) any) error {
	if len(points) == 0 {
		return nil
	}
	rows := make([][]any, len(points))
	for i, p := range points {
		rows[i] = []any{nil, p.Ref.Memory, p.Ref.Pos, string(p.Kind), p.Label, encode(i)}
	}
	return t.DB.Write(ctx, func(tx *sqldb.Tx) error {
		id, dimensions, err := t.index(ctx, tx, len(points[0].Vector))
		if err != nil {
			return err
		}
		for i, p := range points {
			if err := t.CheckSize(p.Vector, dimensions); err != nil {
				return err
			}
			rows[i][0] = id
		}
		return tx.Insert(ctx, "vector_points (index_id, memory, pos, kind, label, embedding)", rows, `
			ON CONFLICT (index_id, memory, pos) DO UPDATE
			SET kind = excluded.kind, label = excluded.label, embedding = excluded.embedding`)
	})
}

// index returns the model's row, which it makes with the given size if there is none.
func (t Table) index(ctx context.Context, tx *sqldb.Tx, size int) (id int64, dimensions int, err error) {
	for {
		found, err := sqldb.Row(ctx, tx, []any{&id, &dimensions}, "SELECT id, dimensions FROM vector_indexes WHERE model = $1", t.Model)
		if found || err != nil {
			return id, dimensions, err
		}
		_, err = tx.Exec(ctx, "INSERT INTO vector_indexes (model, dimensions) VALUES ($1, $2) ON CONFLICT DO NOTHING", t.Model, size)
		if err != nil {
			return 0, 0, err
		}
	}
}

// CheckSize refuses a vector that does not fit an index of that many dimensions.
func (t Table) CheckSize(vector []float32, dimensions int) error {
	if len(vector) != dimensions || dimensions == 0 {
		return fmt.Errorf("a vector of %d dimensions does not fit the index of %q, which has %d", len(vector), t.Model, dimensions)
	}
	return nil
}

// Positions implements vectors.Index.
func (t Table) Positions(ctx context.Context, memory int64) ([]int64, error) {
	return sqldb.Column[int64](ctx, t.DB, "SELECT pos FROM vector_points WHERE "+OfModel+" AND memory = $2 ORDER BY pos", t.Model, memory)
}

// Count implements vectors.Index.
func (t Table) Count(ctx context.Context) (count int64, err error) {
	_, err = sqldb.Row(ctx, t.DB, []any{&count}, "SELECT count(*) FROM vector_points WHERE "+OfModel, t.Model)
	return count, err
}

// Delete implements vectors.Index.
func (t Table) Delete(ctx context.Context, memory int64, positions []int64) error {
	if len(positions) == 0 {
		return nil
	}
	_, err := t.DB.Exec(ctx, "DELETE FROM vector_points WHERE "+OfModel+" AND memory = $2 AND pos"+t.DB.InInts("$3"),
		t.Model, memory, sqldb.List(positions))
	return err
}

// Drop implements vectors.Index.
func (t Table) Drop(ctx context.Context) error {
	return t.DB.Write(ctx, func(tx *sqldb.Tx) error {
		if _, err := tx.Exec(ctx, "DELETE FROM vector_points WHERE "+OfModel, t.Model); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, "DELETE FROM vector_indexes WHERE model = $1", t.Model)
		return err
	})
}

// Latest returns the last point of each Ref, ordered by Ref, so that concurrent writers lock rows in the same order.
func Latest(points []vectors.Point) []vectors.Point {
	points = slices.Clone(points)
	slices.Reverse(points)
	slices.SortStableFunc(points, func(a, b vectors.Point) int {
		return cmp.Or(cmp.Compare(a.Ref.Memory, b.Ref.Memory), cmp.Compare(a.Ref.Pos, b.Ref.Pos))
	})
	return slices.CompactFunc(points, func(a, b vectors.Point) bool { return a.Ref == b.Ref })
}
