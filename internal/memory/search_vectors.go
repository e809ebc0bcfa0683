package memory

import (
	"context"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/rank"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/schemas"
)

const (
	// nearest is how many candidates of each kind the vector index adds.
	nearest = 10
	// keysPerTurn bounds the vectors that a search reads for the statements of one turn.
	keysPerTurn = 8
)

// queryVector is a query as one model embedded it. The vector is nil if the model failed.
type queryVector struct {
	model  string
	vector []float32
}

// embedQuery embeds the query on another core, while the first stage runs.
func (r *search) embedQuery(ctx context.Context) <-chan queryVector {
	embedder, text, done := r.Embedders.inUse(), r.DenseText(), make(chan queryVector, 1)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, indexPatience)
		defer cancel()
		result := queryVector{model: embedder.Name()}
		if embedded, err := embedder.Embed(ctx, []string{text}); err == nil {
			result.vector = embedded[0]
		}
		done <- result
	}()
	return done
}

// keysTo returns the statements whose vectors also count for a turn: those that a person made in it.
func (r *search) keysTo(ref item.Ref) (keys []item.Ref) {
	if t := r.view.Turn(ref); t != nil && t.Role == schemas.UserRole {
		statements := r.view.StatedBy(t)
		for _, s := range statements[:min(len(statements), keysPerTurn)] {
			keys = append(keys, s.Ref)
		}
	}
	return keys
}

// addNearest adds to the candidates those that are nearest in meaning, and returns the cosine of each that has a vector.
func (r *search) addNearest(ctx context.Context, filter item.Filter, embedded <-chan queryVector, candidates map[item.Kind][]rank.Hit) (cosines map[item.Ref]float32) {
	q := vectors.Query{Filter: filter, Space: r.view.Space, Nearest: map[item.Kind]int{}}
	listed := map[item.Ref]bool{}
	for kind, hits := range candidates {
		q.Nearest[kind] = nearest
		for _, hit := range hits {
			ref := r.view.RefOf(hit.Source, hit.Doc)
			listed[ref] = true
			q.Also = append(append(q.Also, ref), r.keysTo(ref)...)
		}
	}
	r.view.Unlocked(func() { cosines = r.nearestTo(ctx, <-embedded, q) })
	var more []item.Ref
	for ref := range cosines {
		if !listed[ref] {
			more = append(more, ref)
		}
	}
	for _, ref := range item.Sorted(more) {
		for kind := range candidates {
			if one, ok := r.at(kind, ref); ok {
				candidates[kind] = append(candidates[kind], one.Hit)
			}
		}
	}
	return cosines
}

func (r *search) nearestTo(ctx context.Context, embedded queryVector, q vectors.Query) map[item.Ref]float32 {
	if q.Vector = embedded.vector; q.Vector == nil {
		degrade(&r.Outage, embedderPart)
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, indexPatience)
	defer cancel()
	cosines, err := r.Vectors.Index(embedded.model).Search(ctx, q)
	if err != nil {
		degrade(&r.Outage, vectorsPart)
	}
	return cosines
}
