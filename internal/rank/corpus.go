package rank

import (
	"slices"

	"github.com/lore/lore/internal/item"
)

// wordsPerDoc is about how many words each measured document adds to those that a search has met.
const wordsPerDoc = 8

// term is a query word with its weight in one corpus.
type term struct {
	*word
	// share is the word's part of the query's whole inverse document frequency.
	share float32
}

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
	// entries holds every document measured so far, and pool those that compete.
	entries, pool []*entry
	// best holds the highest measures, which set the scale.
	best measures
	// nearby is scratch space for each term's best match around a turn.
	nearby []float32
	// spare and spareStrengths are allocated in bulk, for entries to come.
	spare          []entry
	spareStrengths []float32
}

func newCorpus(q *query, kind item.Kind, views []*view, e effort) *corpus {
	c := &corpus{query: q, kind: kind, effort: e}
	for _, v := range views {
		if v.Index.kind == kind {
			c.views = append(c.views, v)
		}
	}
	c.weighTerms()
	c.fillPool()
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

// fillPool takes all of a small source, and the likeliest documents of a large one.
func (c *corpus) fillPool() {
	nominees := make([][]int32, len(c.views))
	for i, v := range c.views {
		expected := v.Index.labelled.count(&v.Source)
		large := v.Index.inverted != nil && expected > c.effort.whole
		if large {
			expected = c.effort.nominees + 4*c.effort.contenders
		}
		v.entries, v.senses = newSlots(int(v.Until), expected), newSlots(len(v.Index.words), expected*wordsPerDoc)
		if large {
			nominees[i] = c.nominate(v)
			for _, doc := range nominees[i] {
				c.entry(v, doc)
			}
			continue
		}
		words := min(len(v.Index.words), 2*expected*wordsPerDoc)
		c.senses, c.matches = slices.Grow(c.senses, words), slices.Grow(c.matches, words)
		for docs := range v.Index.labelled.visible(&v.Source) {
			for _, doc := range docs {
				c.pool = append(c.pool, c.entry(v, doc))
			}
		}
	}
	c.setScale()
	for i, v := range c.views {
		for _, doc := range c.contenders(v, nominees[i]) {
			c.pool = append(c.pool, c.entry(v, doc))
		}
	}
}

// setScale finds the best of each measure so far, and the best base in each session.
func (c *corpus) setScale() {
	for _, e := range c.entries {
		c.best.cover, c.best.keywords = max(c.best.cover, e.cover), max(c.best.keywords, e.keywords)
	}
	for _, e := range c.entries {
		c.best.base = max(c.best.base, c.rawBase(e))
	}
	for _, e := range c.entries {
		e.base = ratio(c.rawBase(e), c.best.base)
		if e.base > e.view.sessions[e.session] {
			e.view.sessions[e.session] = e.base
		}
	}
}

// rawBase sums a document's own measures into one, which is what its neighbours and its session see of it.
func (c *corpus) rawBase(e *entry) float32 {
	return ratio(e.cover+e.sentence, c.best.cover) + 2*max(e.gist, 0)
}

// find returns the entry of a document, or nil if the reader cannot see it in this corpus.
func (c *corpus) find(source int, doc int32) *entry {
	i := slices.IndexFunc(c.views, func(v *view) bool { return v.position == source })
	if i < 0 || !c.views[i].shows(doc) {
		return nil
	}
	return c.entry(c.views[i], doc)
}
