package e2e

import (
	"encoding/json"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/graph/neo4j"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/internal/sqldb/sqltest"
	"github.com/lore/lore/internal/vectors/qdrant"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

func (c caller) reindex() (report schemas.ReindexReply) {
	c.t.Helper()
	require.NoError(c.t, json.Unmarshal([]byte(c.command("reindex", "--json")), &report))
	return report
}

func TestReindexRestoresWipedIndexes(t *testing.T) {
	services, ctx := fullStack(t), t.Context()
	ana := spaceOn(t, loretest.Start(t, services.use)).of("ana")
	ana.say("I work at Brightmill. Brightmill is based in Tartu.", "2026-01-10")
	ana.say("My beagle chewed the sofa again.", "2026-02-10")
	ana.of("").set("Tartu", "mayor", "Urmas Kask", "2026-01-01")
	ana.settle()
	answers := func() []any {
		near := must[schemas.EntitiesReply](ana, "GET /v1/entities", schemas.EntitiesRequest{Name: "Brightmill"})
		return []any{ana.recall("Which pet damaged the furniture?"), ana.recall("Where is my employer based?"), near}
	}
	before := answers()

	record, err := ledger.Open(ctx, sqltest.Postgres(t, services.Postgres))
	require.NoError(t, err)
	embedder, err := record.Setting(ctx, "embedder", "")
	require.NoError(t, err)
	store, err := qdrant.Open(ctx, qdrant.Config{Address: services.Qdrant, Ledger: record.ID()})
	require.NoError(t, err)
	defer store.Close()
	links, err := neo4j.Open(ctx, neo4j.Config{URL: services.Neo4j, Ledger: record.ID()})
	require.NoError(t, err)
	defer links.Close()
	vectorCount, err := store.Index(embedder).Count(ctx)
	require.NoError(t, err)
	linkCount, err := links.Count(ctx)
	require.NoError(t, err)
	require.NoError(t, store.Index(embedder).Drop(ctx))
	for _, user := range []string{"", "ana"} {
		memory := record.Place(ana.Space, user).Memory
		positions, err := links.Positions(ctx, memory)
		require.NoError(t, err)
		require.NoError(t, links.Unlink(ctx, memory, positions))
	}
	require.NotEqual(t, before, answers())
	problems := ana.problems()
	assert.Contains(t, problems["vectors"], "lore reindex")
	assert.Contains(t, problems["graph"], "lore reindex")

	report := ana.reindex()
	assert.EqualValues(t, vectorCount, report.Embedded)
	assert.EqualValues(t, linkCount, report.Linked)
	assert.Equal(t, before, answers())
	assert.Empty(t, ana.problems())
}

// wordEmbedder serves embeddings that count words. It is busy for any text that holds the word in stalled.
type wordEmbedder struct {
	dimensions atomic.Int32
	stalled    atomic.Value
	queries    atomic.Int32
}

func (e *wordEmbedder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct{ Input []string }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var data []map[string]any
	for i, text := range request.Input {
		if word, _ := e.stalled.Load().(string); word != "" && strings.Contains(text, word) {
			http.Error(w, "busy", http.StatusServiceUnavailable)
			return
		}
		if strings.HasSuffix(text, "?") {
			e.queries.Add(1)
		}
		vector := make([]float32, e.dimensions.Load())
		for word := range strings.FieldsSeq(text) {
			vector[crc32.ChecksumIEEE([]byte(word))%uint32(len(vector))]++
		}
		data = append(data, map[string]any{"index": i, "embedding": vector})
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]any{"data": data})
}

func TestReindexLeavesWholeIndexesAlone(t *testing.T) {
	space := spaceOn(t, loretest.Start(t))
	space.state(schemas.NewFact{Text: "Has diabetes"}, schemas.Scope{})
	space.set("Tartu", "mayor", "Urmas Kask", "")
	require.Equal(t, "Added 0 vectors and 0 statements to the indexes, and removed 0.\n", space.command("reindex"))
}

func TestReindexMovesToAnotherEmbedder(t *testing.T) {
	dir, words := t.TempDir(), &wordEmbedder{}
	words.dimensions.Store(32)
	server := httptest.NewServer(words)
	defer server.Close()
	remote := worker.Endpoint{URL: server.URL, Model: "words", Concurrency: 2}
	start := func(now, next worker.Endpoint) (*worker.Worker, error) {
		config := loretest.Config(dir)
		config.Embedder, config.NextEmbedder = now, next
		lore, err := worker.Start(t.Context(), config)
		if err == nil {
			t.Cleanup(func() { assert.NoError(t, lore.Stop()) })
		}
		return lore, err
	}
	lore, err := start(worker.Endpoint{}, remote)
	require.NoError(t, err)
	space := spaceOn(t, lore)
	for _, user := range []string{"ana", "bo", "cy"} {
		space.of(user).say("I work at Brightmill.", "")
	}
	space.of("cy").say("My beagle chewed the sofa.", "")
	refused(space.agent("clerk", schemas.Curator), schemas.Forbidden, "POST /v1/reindex", schemas.Caller{})
	refused(space, schemas.NotFound, "GET /v1/reindex", schemas.Caller{})

	words.stalled.Store("beagle")
	require.True(t, must[schemas.ReindexReply](space, "POST /v1/reindex", schemas.Caller{}).Running)
	soon(t, func(t *assert.CollectT) {
		assert.Contains(t, must[schemas.ReindexReply](space, "GET /v1/reindex", schemas.Caller{}).Problem, "503")
	})
	// Reads, writes and forgets go on, on the old embedder.
	assert.Empty(t, must[schemas.RecallReply](space.of("ana"), "POST /v1/recall", schemas.RecallRequest{Query: "Who employs me?"}).Degraded)
	assert.Zero(t, words.queries.Load())
	space.of("ana").say("I live in Oslo.", "")
	must[schemas.ForgetReply](space.of("bo"), "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetUser})
	require.NoError(t, lore.Stop())

	_, err = start(remote, worker.Endpoint{})
	require.ErrorContains(t, err, "lore reindex")
	words.stalled.Store("")
	lore, err = start(worker.Endpoint{}, remote)
	require.NoError(t, err)
	space = space.via(lore)
	assert.Contains(t, space.command("reindex"), "The embedder is now openai:words")
	assert.NotEmpty(t, space.of("ana").recall("Where do I live?"))
	assert.EqualValues(t, 1, words.queries.Load())
	recordHistory(t, schemas.ReindexWorkflow, historyOf(t, space.temporal(), schemas.ReindexID, ""))
	size := must[schemas.StatusReply](space, "GET /v1/status", schemas.Caller{})
	require.NoError(t, lore.Stop())

	db, err := sqldb.OpenSQLite(t.Context(), filepath.Join(dir, "ledger.db"))
	require.NoError(t, err)
	sizes, err := sqldb.Column[int](t.Context(), db, "SELECT length(embedding) FROM vector_points")
	require.NoError(t, err)
	require.NoError(t, db.Close())
	assert.Len(t, sizes, size.Turns+size.Statements)
	assert.Subset(t, []int{32}, sizes, "the old vectors are gone")

	_, err = start(worker.Endpoint{}, worker.Endpoint{})
	require.ErrorContains(t, err, "lore reindex")
	words.dimensions.Store(64)
	_, err = start(remote, worker.Endpoint{})
	require.ErrorContains(t, err, "64 dimensions")
	words.dimensions.Store(32)
	_, err = start(remote, worker.Endpoint{Model: worker.LocalEmbedder})
	require.NoError(t, err)
}
