package memory

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// comparedAtOnce is how many documents a search embeds, if need be, and compares before it drops those that cannot win.
const comparedAtOnce = 256

// scored is a document that a read found. It has no score unless it was compared with a query.
type scored struct {
	*ledger.Document
	score *float64
}

func (d scored) rank() float64 {
	if d.score == nil {
		return -2 // Below any cosine.
	}
	return *d.score
}

// embedDocuments gives vectors to documents that have texts.
func (s *Service) embedDocuments(ctx context.Context, documents []*ledger.Document) error {
	var texts []string
	for _, d := range documents {
		texts = append(texts, d.Texts...)
	}
	if len(texts) == 0 {
		return nil
	}
	name, vectors, err := s.embedNamed(ctx, texts)
	if err != nil {
		return err
	}
	for _, d := range documents {
		d.Embedder, d.Vectors, vectors = name, slices.Concat(vectors[:len(d.Texts)]...), vectors[len(d.Texts):]
	}
	return nil
}

func (s *Service) embedNamed(ctx context.Context, texts []string) (model string, vectors [][]float32, err error) {
	embedder := s.Embedders.inUse()
	if vectors, err = embedder.Embed(ctx, texts); err != nil {
		return "", nil, schemas.Errorf(schemas.Unavailable, "documents cannot be searched by meaning while the embedder fails: %w", err)
	}
	return embedder.Name(), vectors, nil
}

// nearest compares every document that each gives with a query, and returns the page of the nearest.
func (r *shelfRead) nearest(ctx context.Context, query string, each func(wanted int, fn func(*ledger.Document) bool) error) ([]scored, error) {
	model, vectors, err := r.embedNamed(ctx, []string{query})
	if err != nil {
		return nil, err
	}
	var best []scored
	var pending []*ledger.Document
	var failed error
	compare := func() bool {
		if failed = r.reembed(ctx, model, pending); failed != nil {
			return false
		}
		for _, d := range pending {
			best = append(best, scored{d, bestCosine(vectors[0], d.Vectors)})
		}
		slices.SortStableFunc(best, func(a, b scored) int { return cmp.Compare(b.rank(), a.rank()) })
		best, pending = best[:min(len(best), r.req.Offset+r.req.Size())], nil
		return true
	}
	err = each(comparedAtOnce, func(d *ledger.Document) bool {
		pending = append(pending, d)
		return len(pending) < max(comparedAtOnce, len(best)) || compare()
	})
	if err != nil || failed != nil || !compare() {
		return nil, cmp.Or(err, failed)
	}
	best = window(best, r.req)
	for _, d := range best {
		r.fits(d.Document)
	}
	return best, nil
}

// reembed makes and stores the vectors that an outage, an import, a forget or a change of model has left missing.
func (r *shelfRead) reembed(ctx context.Context, model string, documents []*ledger.Document) error {
	stale := slices.DeleteFunc(slices.Clone(documents), func(d *ledger.Document) bool { return len(d.Texts) == 0 || d.Embedder == model })
	if len(stale) == 0 {
		return nil
	}
	if err := r.embedDocuments(ctx, stale); err != nil {
		return err
	}
	return r.Ledger.SetVectors(ctx, r.place.Memory, stale)
}

// bestCosine takes unit vectors, those of the document end to end. It returns nil if the document has none.
func bestCosine(query, vectors []float32) (best *float64) {
	n := len(query)
	for ; len(vectors) >= n; vectors = vectors[n:] {
		cosine := float64(blas32.Dot(blas32.Vector{N: n, Inc: 1, Data: query}, blas32.Vector{N: n, Inc: 1, Data: vectors[:n]}))
		if best == nil || cosine > *best {
			best = &cosine
		}
	}
	return best
}
