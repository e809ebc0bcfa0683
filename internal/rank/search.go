package rank

import (
	"cmp"
	"slices"
	"time"

	"github.com/lore/lore/internal/item"
)

// Search is one query over some sources. It is not safe for concurrent use. Documents added after it began are not seen.
type Search struct {
	ranker  *Ranker
	query   *query
	views   []*view
	effort  effort
	corpora map[item.Kind]*corpus
}

// Search begins a search. The sources of each kind are read as one corpus. Now anchors words such as "last week".
func (r *Ranker) Search(query string, now time.Time, sources []Source) *Search {
	views := viewsOf(sources)
	return &Search{ranker: r, query: r.parse(query, now, views), views: views, effort: recallEffort, corpora: map[item.Kind]*corpus{}}
}

// DenseText returns the text to embed for the query.
func (s *Search) DenseText() string { return s.query.dense }

func (s *Search) corpus(kind item.Kind) *corpus {
	if s.corpora[kind] == nil {
		s.corpora[kind] = newCorpus(s.query, kind, s.views, s.effort)
	}
	return s.corpora[kind]
}

// find returns the entry of a hit of either kind, or nil if the reader cannot see it.
func (s *Search) find(h Hit) *entry {
	for _, v := range s.views {
		if v.position == h.Source {
			return s.corpus(v.Index.kind).find(h.Source, h.Doc)
		}
	}
	return nil
}

// Candidates returns the n best documents of a kind by the first stage, best first. It calls keep, which may be nil,
// from the best down, and only until n have passed. The scores mean nothing beyond their order.
func (s *Search) Candidates(kind item.Kind, n int, keep func(source int, doc int32) bool) []Hit {
	s.effort = s.effort.atLeast(n)
	c := s.corpus(kind)
	hits := make([]Hit, len(c.pool))
	for i, e := range c.pool {
		f := c.features(e)
		hits[i] = e.hit(f.score() + gistStandIn*e.gist)
	}
	sortHits(hits)
	kept := hits[:0]
	for _, h := range hits {
		if len(kept) >= n {
			break
		}
		if keep == nil || keep(h.Source, h.Doc) {
			kept = append(kept, h)
		}
	}
	return kept
}

func (e *entry) hit(score float32) Hit {
	return Hit{Source: e.view.position, Doc: e.id, Score: float64(score)}
}

// sortHits puts the best first. Ties go to the earlier source, then to the newer document.
func sortHits(hits []Hit) {
	slices.SortFunc(hits, func(a, b Hit) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return cmp.Or(a.Source-b.Source, int(b.Doc-a.Doc))
	})
}

// Relevance scores any short text against the query's words, from 0 to 1.
func (s *Search) Relevance(text string) float64 {
	ix := s.ranker.NewIndex(item.Turn)
	ix.lenders = s.views
	ix.Add(Doc{Text: text})
	c := s.corpus(item.Turn)
	e := &entry{document: &ix.docs[0], strengths: make([]float32, len(c.terms))}
	e.view = &view{Source: Source{Index: ix}, senses: newSlots(len(ix.words), len(ix.words))}
	senses, matches := c.senses, c.matches // What is learnt of this text is dropped, so that calls do not add up.
	c.measure(e)
	c.senses, c.matches = senses, matches
	return float64(e.likeness())
}

// likeness is how alike a document and the query are by their words alone, from 0 to 1.
func (e *entry) likeness() float32 { return min(1, (2*e.cover+max(e.gist, 0))/3) }

// Similar returns up to n statements that share rare or close words with text, nearest first, scored from 0 to 1.
// Its cost does not grow with the indexes: among very many statements with the same words, it finds the newest.
func (r *Ranker) Similar(text string, sources []Source, n int) []Hit {
	views := viewsOf(sources)
	c := newCorpus(&query{words: oneOfEachStem(r.distinctWords(text))}, item.Statement, views, similarEffort.atLeast(n))
	var hits []Hit
	for _, e := range c.pool {
		if e.cover > 0 {
			hits = append(hits, e.hit(e.likeness()))
		}
	}
	sortHits(hits)
	return hits[:max(0, min(n, len(hits)))]
}
