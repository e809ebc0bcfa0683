package local

import (
	"cmp"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/simd"
	"github.com/lore/lore/internal/vectors"
)

const (
	// exactUpTo is how many rows of one memory and kind are all scored. Of more, only a shortlist is.
	exactUpTo = 8192
	// A group's shortlist has shortlistPerHit rows for each that is wanted, and at least its share of shortestList.
	shortlistPerHit = 16
	shortestList    = 1024
)

// search gathers one query's hits from the blocks that it visits.
type search struct {
	query   vectors.Query
	code    []int8
	scale   float32
	labels  map[string]bool
	nearest map[item.Kind]*best
	scores  map[item.Ref]float32
}

func newSearch(q vectors.Query) *search {
	s := &search{query: q, code: quantise(q.Vector), labels: map[string]bool{}, nearest: map[item.Kind]*best{}}
	s.scale = unitScale(s.code)
	for _, label := range q.Labels {
		s.labels[label] = true
	}
	for kind, count := range q.Nearest {
		if count > 0 {
			s.nearest[kind] = newBest(count)
		}
	}
	s.scores = make(map[item.Ref]float32, len(q.Also))
	return s
}

func (s *search) visit(memory int64, b *block) {
	for _, ref := range s.query.Also {
		if p, held := b.places[ref.Pos]; held && ref.Memory == memory && s.labels[p.group.key.label] {
			s.scores[ref] = s.cosine(b, p)
		}
	}
	for kind, top := range s.nearest {
		var groups []*group
		rows := 0
		for label := range s.labels {
			if g := b.groups[groupKey{kind, label}]; g != nil {
				groups = append(groups, g)
				rows += len(g.positions)
			}
		}
		for _, g := range groups {
			if rows <= exactUpTo || g.centre == nil {
				s.scoreAll(memory, g, top)
				continue
			}
			length := max(shortestList*len(g.positions)/rows, shortlistPerHit*min(top.count, rows))
			for _, row := range g.shortlist(g.appendSigns(nil, s.code, s.scale), length) {
				top.offer(item.Ref{Memory: memory, Pos: g.positions[row]}, s.cosine(b, place{g, row}))
			}
		}
	}
}

func (s *search) cosine(b *block, p place) float32 {
	return float32(simd.Dot8(s.code, b.code(p))) * p.group.scales[p.row] * s.scale
}

func (s *search) scoreAll(memory int64, g *group, top *best) {
	dots := make([]int32, len(g.positions))
	simd.Dots8(s.code, g.codes, dots)
	for row, dot := range dots {
		top.offer(item.Ref{Memory: memory, Pos: g.positions[row]}, float32(dot)*g.scales[row]*s.scale)
	}
}

func (s *search) result() map[item.Ref]float32 {
	for _, top := range s.nearest {
		top.trim()
		for _, h := range top.hits {
			s.scores[h.ref] = h.score
		}
	}
	return s.scores
}

type hit struct {
	ref   item.Ref
	score float32
}

// best keeps the count highest hits that it is offered, and of equal ones the latest.
type best struct {
	count int
	hits  []hit
	floor float32 // No lower score can be among the best.
}

func newBest(count int) *best { return &best{count: count, floor: -2} }

func (t *best) offer(ref item.Ref, score float32) {
	if score < t.floor {
		return
	}
	if t.hits = append(t.hits, hit{ref, score}); len(t.hits)/2 >= t.count {
		t.trim()
	}
}

func (t *best) trim() {
	if len(t.hits) <= t.count {
		return
	}
	slices.SortFunc(t.hits, func(a, b hit) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Or(cmp.Compare(b.ref.Pos, a.ref.Pos), cmp.Compare(b.ref.Memory, a.ref.Memory))
	})
	t.hits = t.hits[:t.count]
	t.floor = t.hits[t.count-1].score
}
