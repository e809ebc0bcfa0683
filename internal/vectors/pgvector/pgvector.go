// Package pgvector keeps vectors in the ledger's Postgres database.
//
// Search is exact. It reads the reader's memories through the primary key, so its time grows with their size and not
// with the table's.
package pgvector

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/internal/vectors/pointtable"
)

//go:embed migrations
var migrations embed.FS

// Store implements vectors.Store.
type Store struct{ db *sqldb.DB }

// New makes the extension and its tables in db, which stays the caller's to close.
func New(ctx context.Context, db *sqldb.DB) (*Store, error) {
	if db.Dialect != sqldb.Postgres {
		return nil, errors.New("pgvector needs a Postgres ledger")
	}
	if err := db.Migrate(ctx, "vector_versions", migrations); err != nil {
		return nil, fmt.Errorf("cannot keep vectors in Postgres, which needs the extension pgvector 0.7 or later (or give --qdrant): %w", err)
	}
	return &Store{db: db}, nil
}

// Index implements vectors.Store.
func (s *Store) Index(model string) vectors.Index {
	return index{pointtable.Table{DB: s.db, Model: model}}
}

// Ping implements vectors.Store.
func (s *Store) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Close implements vectors.Store.
func (s *Store) Close() error { return nil }

type index struct{ pointtable.Table }

func (x index) Upsert(ctx context.Context, points []vectors.Point) error {
	points = pointtable.Latest(points)
	return x.Write(ctx, points, func(i int) any { return literal(points[i].Vector) })
}

// The subquery around $4 has the query vector parsed once, not for each row.
var searchQuery = `
	WITH visible AS NOT MATERIALIZED (
		SELECT memory, pos, kind, embedding <=> (SELECT $4::text::halfvec) AS distance
		FROM vector_points
		WHERE ` + pointtable.OfModel + ` AND memory = ANY($2::bigint[]) AND label = ANY($3::text[])
	)
	SELECT memory, pos, distance FROM unnest($5::text[], $6::bigint[]) AS wanted (kind, count), LATERAL (
		SELECT * FROM visible WHERE kind = wanted.kind ORDER BY distance, pos DESC LIMIT wanted.count
	) AS nearest
	UNION ALL
	SELECT also.memory, also.pos, distance FROM unnest($7::bigint[], $8::bigint[]) AS also (memory, pos), LATERAL (
		SELECT distance FROM visible WHERE memory = also.memory AND pos = also.pos LIMIT 1
	) AS point`

func (x index) Search(ctx context.Context, q vectors.Query) (map[item.Ref]float32, error) {
	var kinds []string
	var counts, memories, positions []int64
	for kind, count := range q.Nearest {
		kinds, counts = append(kinds, string(kind)), append(counts, int64(max(count, 0)))
	}
	for _, ref := range q.Also {
		memories, positions = append(memories, ref.Memory), append(positions, ref.Pos)
	}
	scores := map[item.Ref]float32{}
	args := []any{x.Model, q.Memories, q.Labels, literal(q.Vector), kinds, counts, memories, positions}
	err := x.DB.Each(ctx, searchQuery, args, func(scan sqldb.Scan) error {
		var ref item.Ref
		var distance float64
		if err := scan(&ref.Memory, &ref.Pos, &distance); err != nil {
			return err
		}
		if math.IsNaN(distance) { // A zero vector has no direction.
			distance = 1
		}
		scores[ref] = float32(1 - distance)
		return nil
	})
	return scores, err
}

// literal writes a vector as pgvector reads it, with the five digits that a half float can use.
func literal(vector []float32) string {
	text := append(make([]byte, 0, 10*len(vector)+2), '[')
	for i, value := range vector {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendFloat(text, float64(value), 'g', 5, 32)
	}
	return string(append(text, ']'))
}
