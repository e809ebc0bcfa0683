package memory

import (
	"context"
	"maps"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

const (
	// A recall follows the entities of its best few relevant facts, to each one's latest statements, twice over.
	recallHops, linkSeeds, linksPerEntity = 2, 3, 16
	// relevant is the score below which a hit is probably irrelevant.
	relevant = 0.3
)

// followLinks adds the facts that share an entity with the best ones. hits holds only facts, best first.
func (r *search) followLinks(ctx context.Context) {
	followed := map[string]bool{}
	for range recallHops {
		via := map[string]found{}
		for _, seed := range r.hits[:min(linkSeeds, len(r.hits))] {
			for _, key := range entityKeys(r.view, seed.statement) {
				if seed.Score >= relevant && !followed[key] {
					followed[key], via[key] = true, seed
				}
			}
		}
		if len(via) == 0 {
			return
		}
		for _, statement := range r.touching(ctx, r.view, slices.Sorted(maps.Keys(via)), linksPerEntity, &r.Outage) {
			one, ok := r.at(item.Statement, statement.Ref)
			for _, key := range entityKeys(r.view, statement) {
				if seed, linked := via[key]; ok && linked && seed.fact != one.fact {
					one.Hit = r.Linked(one.Source, one.Doc, seed.Hit)
					r.hits = append(r.hits, one)
				}
			}
		}
		r.hits = bestFirst(r.hits)
	}
}

// entityKeys returns the canonical keys of the entities that a statement names, in its order.
func entityKeys(v *view.View, s *item.Stated) (keys []string) {
	for _, entity := range s.Entities {
		if key := v.Canonical(view.NameKey(entity.Name)); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// touching takes one hop in the graph. It returns the current statements that name these entities, by any alias.
func (s *Service) touching(ctx context.Context, v *view.View, keys []string, perEntity int, outage *schemas.Outage) (current []*item.Stated) {
	var ids []string
	for _, key := range keys {
		for _, alias := range v.Aliases(key) {
			ids = append(ids, s.entityID(alias))
		}
	}
	var refs []item.Ref
	filter := v.Filter()
	v.Unlocked(func() {
		ctx, cancel := context.WithTimeout(ctx, indexPatience)
		defer cancel()
		var err error
		if refs, err = s.Graph.Touching(ctx, filter, ids, perEntity); err != nil {
			degrade(outage, graphPart)
		}
	})
	for _, ref := range item.Sorted(refs) {
		if statement := v.Statement(ref); statement != nil && v.Holds(statement) {
			current = append(current, statement)
		}
	}
	return current
}
