package rank

const (
	// entriesAtOnce is how many entries are allocated together.
	entriesAtOnce = 64
	// BM25's constants. The typical length is fixed, since a memory of chat and one of reports should rank alike.
	saturation, lengthPenalty, typicalWords = 1.2, 0.75, 200
)

// measures say how well one document matches the query by itself.
type measures struct {
	// cover is the share of the query that the document matches, counting close words in part.
	cover float32
	// sentence is the cover of its best sentence.
	sentence float32
	// keywords is BM25.
	keywords float32
	// phrase is the share of the query that it holds side by side, as in the query.
	phrase float32
	// gist is the cosine between the blends of its words and of the query's.
	gist float32
	// base sums up cover, sentence and gist, as a share of the best in the pool.
	base float32
}

// entry is a measured document.
type entry struct {
	*document
	measures
	view *view
	id   int32
	// strengths holds each term's best match in the document.
	strengths []float32
	// mentions tells that the text names a speaker whom the query names.
	mentions bool
}

// entry returns a visible document's entry, measuring it the first time.
func (c *corpus) entry(v *view, doc int32) *entry {
	if at := v.entries.get(doc); at > 0 {
		return c.entries[at-1]
	}
	n := len(c.terms)
	if len(c.spare) == 0 {
		c.spare, c.spareStrengths = make([]entry, entriesAtOnce), make([]float32, entriesAtOnce*n)
	}
	e := &c.spare[0]
	e.document, e.view, e.id, e.strengths = &v.Index.docs[doc], v, doc, c.spareStrengths[:n]
	c.spare, c.spareStrengths = c.spare[1:], c.spareStrengths[n:]
	c.measure(e)
	e.base = min(1, ratio(c.rawBase(e), c.best.base))
	c.entries = append(c.entries, e)
	v.entries.set(doc, int32(len(c.entries)))
	return e
}

// progress is how far one term has been matched while a document is read.
type progress struct {
	// sentence is its strength in the sentence that starts at sentenceAt.
	sentence   float32
	sentenceAt int32
	// count is how often it matches exactly.
	count float32
	// last is the position after the term's latest exact match.
	last   int32
	paired bool
}

// measure reads a document's tokens once.
func (c *corpus) measure(e *entry) {
	var scratch [8]progress
	found := scratch[:]
	if len(c.terms) > len(found) {
		found = make([]progress, len(c.terms))
	}
	v, tokens := e.view, e.view.Index.tokensOf(e.document)
	var sentence, gist float32
	var sentenceAt int32
	for at, t := range tokens {
		if t&opensSentence != 0 {
			sentence, sentenceAt = 0, int32(at)
		}
		known := v.senses.get(t.word())
		if known == 0 {
			known = c.learn(v.Index.words[t.word()])
			v.senses.set(t.word(), known)
		}
		s := &c.senses[known-1]
		gist += s.gist
		e.mentions = e.mentions || s.name
		for _, m := range c.matches[s.from:s.to] {
			p, share, strength := &found[m.term], c.terms[m.term].share, m.strength()
			if p.sentenceAt != sentenceAt {
				p.sentence, p.sentenceAt = 0, sentenceAt
			}
			e.cover += share * raise(&e.strengths[m.term], strength)
			sentence += share * raise(&p.sentence, strength)
			e.sentence = max(e.sentence, sentence)
			if m.level == exact {
				countExact(found, m.term, int32(at))
			}
		}
	}
	e.gist = gist * e.gistScale
	damping := saturation * (1 - lengthPenalty + lengthPenalty*float32(len(tokens))/typicalWords)
	for i, t := range c.terms {
		if p := &found[i]; p.count > 0 {
			e.keywords += t.share * p.count / (p.count + damping)
			e.phrase += t.share * truth(p.paired)
		}
	}
}

// countExact notes an exact match of a term. It pairs with the query's previous term if at most one word lies between.
func countExact(found []progress, term uint8, at int32) {
	p := &found[term]
	p.count, p.last = p.count+1, at+1
	if term == 0 {
		return
	}
	if before := &found[term-1]; before.last > 0 && at-before.last <= 1 {
		p.paired, before.paired = true, true
	}
}
