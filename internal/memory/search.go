package memory

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/rank"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

const (
	// shortlist is the least number of each kind that the first stage hands on.
	shortlist = 50
	// indexPatience bounds each call to an index or embedder during a read. Past it the read goes on without them.
	indexPatience = 5 * time.Second
)

// query is what to search for.
type query struct {
	text string
	// now anchors the dates in text.
	now time.Time
	// kinds is empty for all.
	kinds []schemas.Kind
	limit int
}

func (q query) wants(kind schemas.Kind) bool {
	return len(q.kinds) == 0 || slices.Contains(q.kinds, kind)
}

// found is a turn, or a fact by one of its statements.
type found struct {
	rank.Hit
	turn      *item.Said
	statement *item.Stated
	fact      *timeline.Fact
}

func (f found) ref() item.Ref {
	if f.turn != nil {
		return f.turn.Ref
	}
	return f.fact.Head().Ref
}

// search is one query over one view.
type search struct {
	*Service
	*rank.Search
	query
	schemas.Outage
	view *view.View
	// hits are best first. There may be more than limit.
	hits []found
}

// search finds the current facts and the turns that answer a query. An index that is down makes it degraded, never fail.
func (s *Service) search(ctx context.Context, v *view.View, q query) *search {
	r := &search{Service: s, Search: s.Ranker.Search(q.text, q.now, v.Sources()), query: q, view: v}
	filter := v.Filter()
	if len(filter.Memories) == 0 {
		return r
	}
	embedded := r.embedQuery(ctx)
	candidates := map[item.Kind][]rank.Hit{}
	if q.wants(schemas.TurnKind) {
		candidates[item.Turn] = r.shortlist(item.Turn)
	}
	if q.wants(schemas.FactKind) || q.wants(schemas.RuleKind) {
		candidates[item.Statement] = r.shortlist(item.Statement)
	}
	cosines := r.addNearest(ctx, filter, embedded, candidates)
	meaning := func(hit rank.Hit) (m rank.Meaning) {
		ref := v.RefOf(hit.Source, hit.Doc)
		m.Cosine, m.Embedded = cosines[ref]
		for _, key := range r.keysTo(ref) {
			m.Fact = max(m.Fact, cosines[key])
		}
		return m
	}
	for _, kind := range []item.Kind{item.Statement, item.Turn} { // A fact goes before a turn that scores the same.
		if len(candidates[kind]) == 0 {
			continue
		}
		for _, hit := range r.Finish(kind, candidates[kind], meaning) {
			one, _ := r.eligible(hit)
			r.hits = append(r.hits, one)
		}
		if kind == item.Statement {
			r.hits = bestFirst(r.hits)
			r.followLinks(ctx)
		}
	}
	r.hits = r.answerFirst(bestFirst(r.hits))
	r.weigh(ctx)
	r.hits = r.presentFirst(bestFirst(r.hits))
	return r
}

func (r *search) shortlist(kind item.Kind) []rank.Hit {
	seen := map[item.Ref]bool{}
	return r.Candidates(kind, max(shortlist, r.limit), func(source int, doc int32) bool {
		one, ok := r.eligible(rank.Hit{Source: source, Doc: doc})
		if ok = ok && !seen[one.ref()]; ok {
			seen[one.ref()] = true
		}
		return ok
	})
}

// eligible checks a hit against the ledger: a turn said by then, or a statement that is current, of a kind that is wanted.
func (r *search) eligible(hit rank.Hit) (found, bool) {
	v, ref := r.view, r.view.RefOf(hit.Source, hit.Doc)
	if t := v.Turn(ref); t != nil {
		return found{Hit: hit, turn: t}, r.wants(schemas.TurnKind) && (v.AsOf.IsZero() || !t.At.After(v.AsOf))
	}
	if s := v.Statement(ref); s != nil {
		fact := v.FactOf(s)
		return found{Hit: hit, statement: s, fact: fact}, v.Status(fact) == schemas.Current && r.wants(fact.Head().Kind)
	}
	return found{}, false
}

// at finds an item that an index or a link named, if it is eligible.
func (r *search) at(kind item.Kind, ref item.Ref) (found, bool) {
	if hit, ok := r.view.HitOf(kind, ref); ok {
		return r.eligible(hit)
	}
	return found{}, false
}

// bestFirst sorts hits, and keeps the best of those for one fact.
func bestFirst(hits []found) []found {
	slices.SortStableFunc(hits, func(a, b found) int { return cmp.Compare(b.Score, a.Score) })
	seen := make(map[item.Ref]bool, len(hits))
	return slices.DeleteFunc(hits, func(one found) bool {
		repeat := seen[one.ref()]
		seen[one.ref()] = true
		return repeat
	})
}
