// Package local is the in-process vector index: int8 vectors in SQLite, searched in memory.
//
// It caches without checking back, so only one process may use the database.
package local

import (
	"context"
	"embed"
	"errors"
	"slices"
	"sync"

	"github.com/lore/lore/internal/bytelru"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/internal/vectors/pointtable"
)

//go:embed migrations
var migrations embed.FS

// Store implements vectors.Store.
type Store struct {
	db    *sqldb.DB
	cache *bytelru.Cache[cacheKey, *block]
	// A memory's lock is held while its rows are written or loaded, so the cache changes in the order that the table does.
	locks [64]sync.Mutex
}

type cacheKey struct {
	model  string
	memory int64
}

// New makes its tables in db, which stays the caller's to close. It keeps up to cacheBytes of vectors in memory.
func New(ctx context.Context, db *sqldb.DB, cacheBytes int) (*Store, error) {
	if db.Dialect != sqldb.SQLite {
		return nil, errors.New("the in-process vector index needs a SQLite ledger")
	}
	if err := db.Migrate(ctx, "vector_versions", migrations); err != nil {
		return nil, err
	}
	return &Store{db: db, cache: bytelru.New[cacheKey, *block](cacheBytes)}, nil
}

// Index implements vectors.Store.
func (s *Store) Index(model string) vectors.Index {
	return index{Table: pointtable.Table{DB: s.db, Model: model}, store: s}
}

// Ping implements vectors.Store.
func (s *Store) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Close implements vectors.Store.
func (s *Store) Close() error { return nil }

func (s *Store) lock(memory int64) (unlock func()) {
	lock := &s.locks[uint64(memory)%uint64(len(s.locks))]
	lock.Lock()
	return lock.Unlock
}

type index struct {
	pointtable.Table
	store *Store
}

func (x index) Upsert(ctx context.Context, points []vectors.Point) error {
	for points = pointtable.Latest(points); len(points) > 0; {
		end := slices.IndexFunc(points, func(p vectors.Point) bool { return p.Ref.Memory != points[0].Ref.Memory })
		if end < 0 {
			end = len(points)
		}
		if err := x.upsertMemory(ctx, points[0].Ref.Memory, points[:end]); err != nil {
			return err
		}
		// A memory that is being written is about to be searched, and its first search should not wait for the table.
		if _, err := x.block(ctx, points[0].Ref.Memory); err != nil {
			return err
		}
		points = points[end:]
	}
	return nil
}

func (x index) upsertMemory(ctx context.Context, memory int64, points []vectors.Point) error {
	codes := make([][]int8, len(points))
	for i, p := range points {
		codes[i] = quantise(p.Vector)
	}
	defer x.store.lock(memory)()
	if err := x.Write(ctx, points, func(i int) any { return convert[byte](codes[i]) }); err != nil {
		return err
	}
	x.changeCached(memory, func(b *block) {
		for i, p := range points {
			b.put(p.Ref.Pos, groupKey{p.Kind, p.Label}, codes[i])
		}
	})
	return nil
}

func (x index) Delete(ctx context.Context, memory int64, positions []int64) error {
	defer x.store.lock(memory)()
	if err := x.Table.Delete(ctx, memory, positions); err != nil {
		return err
	}
	x.changeCached(memory, func(b *block) {
		for _, pos := range positions {
			b.remove(pos)
		}
	})
	return nil
}

// changeCached edits a memory's block if it is cached. It needs the memory's lock.
func (x index) changeCached(memory int64, edit func(*block)) {
	key := cacheKey{x.Model, memory}
	b := x.store.cache.Get(key)
	if b == nil {
		return
	}
	b.mu.Lock()
	edit(b)
	b.mu.Unlock()
	x.store.cache.Put(key, b, b.bytes())
}

func (x index) Drop(ctx context.Context) error {
	for i := range x.store.locks {
		defer x.store.lock(int64(i))()
	}
	defer x.store.cache.Clear()
	return x.Table.Drop(ctx)
}

func (x index) Search(ctx context.Context, q vectors.Query) (map[item.Ref]float32, error) {
	s := newSearch(q)
	for _, memory := range slices.Compact(slices.Sorted(slices.Values(q.Memories))) {
		b, err := x.block(ctx, memory)
		if err != nil {
			return nil, err
		}
		b.mu.RLock()
		if len(b.places) > 0 {
			if err = x.CheckSize(q.Vector, b.dimensions); err == nil {
				s.visit(memory, b)
			}
		}
		b.mu.RUnlock()
		if err != nil {
			return nil, err
		}
	}
	return s.result(), nil
}

// block returns a memory's vectors, from the table if they are not in the cache.
func (x index) block(ctx context.Context, memory int64) (*block, error) {
	key := cacheKey{x.Model, memory}
	if b := x.store.cache.Get(key); b != nil {
		return b, nil
	}
	defer x.store.lock(memory)()
	if b := x.store.cache.Get(key); b != nil {
		return b, nil
	}
	b := newBlock()
	query := "SELECT pos, kind, label, embedding FROM vector_points WHERE " + pointtable.OfModel + " AND memory = $2"
	err := x.DB.Each(ctx, query, []any{x.Model, memory}, func(scan sqldb.Scan) error {
		var pos int64
		var group groupKey
		var embedding []byte
		if err := scan(&pos, &group.kind, &group.label, &embedding); err != nil {
			return err
		}
		b.put(pos, group, convert[int8](embedding))
		return nil
	})
	if err != nil {
		return nil, err
	}
	x.store.cache.Put(key, b, b.bytes())
	return b, nil
}
