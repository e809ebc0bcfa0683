package rank

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/model/bert"
)

var (
	today     = time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)
	openModel = sync.OnceValues(func() (*bert.Model, error) { return bert.Open(context.Background(), "", nil) })
)

// memory is one index over the real model, with its documents at hand.
type memory struct {
	t      testing.TB
	model  *bert.Model
	ranker *Ranker
	index  *Index
	docs   []Doc
}

func newMemory(t testing.TB, kind item.Kind, texts ...string) *memory {
	model, err := openModel()
	require.NoError(t, err)
	m := &memory{t: t, model: model, ranker: New(model)}
	m.index = m.ranker.NewIndex(kind)
	for _, text := range texts {
		m.add(Doc{Text: text, Role: "user", Session: int64(len(m.docs)), At: today})
	}
	return m
}

func (m *memory) add(docs ...Doc) {
	for _, d := range docs {
		m.index.Add(d)
		m.docs = append(m.docs, d)
	}
}

func (m *memory) sources() []Source {
	return []Source{{Index: m.index, Visible: []bool{true}, Until: m.index.Len()}}
}

func (m *memory) search(query string) *Search { return m.ranker.Search(query, today, m.sources()) }

func (m *memory) meaning(s *Search) func(Hit) Meaning {
	return func(h Hit) Meaning {
		vectors, err := m.model.Embed(m.t.Context(), []string{s.DenseText(), DenseText(m.docs[h.Doc])})
		require.NoError(m.t, err)
		return Meaning{Embedded: true, Cosine: dot(vectors[0], vectors[1])}
	}
}

// recalls returns the final hits before any vector exists, and after all do.
func (m *memory) recalls(query string) [2][]Hit {
	s := m.search(query)
	candidates := s.Candidates(m.index.kind, 10, nil)
	return [2][]Hit{s.Finish(m.index.kind, candidates, nil), s.Finish(m.index.kind, candidates, m.meaning(s))}
}

func (m *memory) assertFirst(query, want string) {
	m.t.Helper()
	for _, hits := range m.recalls(query) {
		require.NotEmpty(m.t, hits, query)
		assert.Contains(m.t, m.docs[hits[0].Doc].Text, want, query)
	}
}
