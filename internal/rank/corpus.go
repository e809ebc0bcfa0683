package rank

import (
	"math/bits"
	"slices"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/simd"
)

// view is one source during one search, with what has been worked out about it so far.
type view struct {
	Source
	position int
	// named holds, for each speaker, the query word that names them, or 0.
	named []uint64
	// senses and entries hold, by word and by document, 1 more than a position in the corpus's list, or 0.
	senses, entries []int32
	// sessions holds the best base in the pool of each session, by its first turn.
	sessions map[int32]float32
}

func viewsOf(sources []Source) (views []*view) {
	for i, s := range sources {
		if s.Index != nil {
			s.Until = max(0, min(s.Until, s.Index.Len()))
			views = append(views, &view{Source: s, position: i, sessions: map[int32]float32{}})
		}
	}
	return views
}

// term is a query word with its weight in one corpus.
type term struct {
	*word
	// share is the word's part of the query's whole inverse document frequency.
	share float32
}

// termSet has a bit for each term.
type termSet uint64

// corpus is all that the reader may see of one kind of item, measured against one query.
type corpus struct {
	*query
	kind   item.Kind
	effort effort
	views  []*view

	terms []term
	// vectors holds the terms' vectors end to end, and dots is scratch space for their products with a word.
	vectors []int8
	dots    []int32
	// gistScale gives the blend of the terms unit length.
	gistScale float32

	senses  []sense
	matches []match
	// entries holds every document measured so far. Those of the pool, the first, set the scale and compete.
	entries []*entry
	pool    int
	best    measures
	// spare and spareStrengths are allocated in bulk, for entries to come.
	spare          []entry
	spareStrengths []float32
}

func newCorpus(q *query, kind item.Kind, views []*view, e effort) *corpus {
	c := &corpus{query: q, kind: kind, effort: e}
	for _, v := range views {
		if v.Index.kind == kind {
			c.views = append(c.views, v)
			v.senses, v.entries = make([]int32, len(v.Index.words)), make([]int32, v.Until)
		}
	}
	c.weighTerms()
	for _, v := range c.views {
		c.fillPool(v)
	}
	c.pool = len(c.entries)
	c.setScale()
	return c
}

// weighTerms gives each term BM25's inverse document frequency, as a share of their sum.
func (c *corpus) weighTerms() {
	total, holding := 0, make([]int, len(c.words))
	for _, v := range c.views {
		total += v.Index.labelled.count(&v.Source)
		v.countHolding(c.words, holding)
	}
	var sum float32
	var gist blend
	for i, w := range c.words {
		// A word that nothing holds is no rarer than one held once.
		n := float32(max(holding[i], 1))
		idf := log(1 + (max(float32(total), n)-n+0.5)/(n+0.5))
		c.terms, sum = append(c.terms, term{w, idf}), sum+idf
	}
	for i := range c.terms {
		c.terms[i].share /= sum
		gist.add(c.terms[i].word, c.terms[i].share)
	}
	c.gistScale, c.dots, c.vectors = gist.inverseLength(), make([]int32, len(c.terms)), make([]int8, len(c.terms)*len(gist))
	for i, t := range c.terms {
		copy(c.vectors[i*len(gist):], t.vector)
	}
}

// countHolding adds to each count the number of visible documents that hold that word's stem.
func (v *view) countHolding(words []*word, counts []int) {
	ix := v.Index
	if ix.inverted != nil {
		for i, w := range words {
			counts[i] += v.countLeads(v.exactLeads(w))
		}
		return
	}
	stems := make([]termSet, len(ix.words))
	for id, w := range ix.words {
		for i, asked := range words {
			if w.stem == asked.stem {
				stems[id] = 1 << i
			}
		}
	}
	for docs := range ix.labelled.visible(&v.Source) {
		for _, doc := range docs {
			var held termSet
			for _, t := range ix.tokensOf(&ix.docs[doc]) {
				held |= stems[t.word()]
			}
			for ; held != 0; held &= held - 1 {
				counts[bits.TrailingZeros64(uint64(held))]++
			}
		}
	}
}

// fillPool measures all of a small source, or the nominees of a large one with the turns around them.
func (c *corpus) fillPool(v *view) {
	if v.Index.inverted == nil || v.Index.labelled.count(&v.Source) <= c.effort.whole {
		for docs := range v.Index.labelled.visible(&v.Source) {
			for _, doc := range docs {
				c.entry(v, doc)
			}
		}
		return
	}
	for _, doc := range c.nominate(v) {
		c.around(c.entry(v, doc))
	}
}

// setScale finds the best of each measure in the pool, and in each of its sessions.
func (c *corpus) setScale() {
	for _, e := range c.entries {
		c.best.cover, c.best.keywords = max(c.best.cover, e.cover), max(c.best.keywords, e.keywords)
	}
	for _, e := range c.entries {
		c.best.base = max(c.best.base, c.blendOf(e))
	}
	for _, e := range c.entries {
		e.base = ratio(c.blendOf(e), c.best.base)
		if e.base > e.view.sessions[e.session] {
			e.view.sessions[e.session] = e.base
		}
	}
}

// blendOf sums a document's own measures into one, which is what its neighbours and its session see of it.
func (c *corpus) blendOf(e *entry) float32 {
	return ratio(e.cover+e.sentence, c.best.cover) + 2*max(e.gist, 0)
}

// around returns the visible turns of e's session that stand two and one before it, and one and two after it.
func (c *corpus) around(e *entry) (turns [4]*entry) {
	v := e.view
	step := func(from *entry, link func(*document) int32) *entry {
		if from == nil {
			return nil
		}
		for doc := link(from.document); doc != none && doc < v.Until; doc = link(&v.Index.docs[doc]) {
			if v.shows(doc) {
				return c.entry(v, doc)
			}
		}
		return nil
	}
	back, forth := func(d *document) int32 { return d.previous }, func(d *document) int32 { return d.next }
	turns[1], turns[2] = step(e, back), step(e, forth)
	turns[0], turns[3] = step(turns[1], back), step(turns[2], forth)
	return turns
}

// find returns the entry of a document, or nil if the reader cannot see it in this corpus.
func (c *corpus) find(source int, doc int32) *entry {
	i := slices.IndexFunc(c.views, func(v *view) bool { return v.position == source })
	if i < 0 || !c.views[i].shows(doc) {
		return nil
	}
	return c.entry(c.views[i], doc)
}

// sense is what one word of an index means to the query.
type sense struct {
	// gist is the word's product with the blend of the terms.
	gist float32
	// from and to bound its matches in the corpus's list.
	from, to int32
	// name tells that the word names a speaker whom the query names.
	name bool
}

type match struct {
	term     int32
	strength float32
}

// learn works out a word's sense, and returns 1 more than its position in the list.
func (c *corpus) learn(w *word) int32 {
	s := sense{from: int32(len(c.matches)), name: slices.Contains(c.names, w.id)}
	comparable := w.vector != nil && len(c.vectors) > 0
	if comparable {
		simd.Dots8(w.vector, c.vectors, c.dots)
	}
	for i := range c.terms {
		t := &c.terms[i]
		var cosine float32
		if comparable {
			cosine = float32(c.dots[i]) * w.scale * t.scale
			s.gist += cosine * t.share
		}
		if t.stem == w.stem {
			c.matches = append(c.matches, match{int32(i), 1})
		} else if cosine > unrelated {
			c.matches = append(c.matches, match{int32(i), closeness(cosine)})
		}
	}
	s.gist, s.to = s.gist*c.gistScale, int32(len(c.matches))
	c.senses = append(c.senses, s)
	return int32(len(c.senses))
}
