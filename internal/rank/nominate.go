package rank

import (
	"math"
	"slices"
	"sync"

	"github.com/lore/lore/internal/item"
)

// effort bounds the work of a search in one source.
type effort struct {
	// whole is the most documents that are all scored. A larger source has its documents nominated.
	whole int
	// postings is how many documents, the newest, each query word may vote for.
	postings int
	// nominees is how many of the documents with the most votes are measured.
	nominees int
	// contenders is how many of those turns are scored in full, which measures their neighbours too.
	contenders int
	// byMeaning lets close words vote too, at a cost that grows with the vocabulary.
	byMeaning bool
}

var (
	recallEffort  = effort{whole: 2048, postings: 1 << 14, nominees: 400, contenders: 120, byMeaning: true}
	similarEffort = effort{whole: 64, postings: 128, nominees: 32}
)

// atLeast returns an effort that can yield n hits.
func (e effort) atLeast(n int) effort {
	n = min(n, math.MaxInt16)
	e.nominees, e.contenders = max(e.nominees, n), max(e.contenders, n)
	return e
}

// ballot tallies the votes of a query's words for the documents of one index.
type ballot struct {
	tallies []tally
	voted   []int32
}

type tally struct {
	votes float32
	// voter is the last part of the query to vote, counted from 1, so that each votes once for a document.
	voter int32
	// session is, for the first turn of a session, the most votes that any of its turns has.
	session float32
}

// ballots are reused, all zero, because clearing a whole one would cost in proportion to the index.
var ballots = sync.Pool{New: func() any { return new(ballot) }}

// nominate returns the documents of a large source that are likeliest to score well.
func (c *corpus) nominate(v *view) []int32 {
	b := ballots.Get().(*ballot)
	defer ballots.Put(b)
	if len(b.tallies) < int(v.Until) {
		b.tallies = make([]tally, v.Until+v.Until/4)
	}
	for i, t := range c.terms {
		b.vote(v, v.exactLeads(t.word), int32(i+1), t.share, c.effort.postings)
		if c.effort.byMeaning {
			b.vote(v, v.closeLeads(t.word), int32(i+1), t.share, c.effort.postings/2)
		}
	}
	// A day's vote only enters a document, since its estimate weighs the date anyway.
	b.vote(v, v.dayLeads(c.query), int32(len(c.terms)+1), 1e-3, c.effort.postings/4)
	return b.count(c, v)
}

// count returns the documents whose votes promise the best scores, and leaves the ballot blank.
func (b *ballot) count(c *corpus, v *view) []int32 {
	docs := v.Index.docs
	var most float32
	for _, doc := range b.voted {
		votes, first := b.tallies[doc].votes, &b.tallies[docs[doc].session]
		most, first.session = max(most, votes), max(first.session, votes)
	}
	best := leaders{limit: c.effort.nominees}
	for _, doc := range slices.Backward(b.voted) {
		d := &docs[doc]
		best.offer(doc, c.estimate(v, d, b.tallies[doc].votes/most, b.tallies[d.session].session/most))
	}
	for _, doc := range b.voted {
		b.tallies[doc], b.tallies[docs[doc].session] = tally{}, tally{}
	}
	b.voted = b.voted[:0]
	return best.docs()
}

// contenders returns the measured documents of a large source that are worth scoring in full. The turns around the
// best quarter join them, since an answer may share no word with its question.
func (c *corpus) contenders(v *view, nominees []int32) []int32 {
	if c.kind != item.Turn {
		return nominees
	}
	best := leaders{limit: c.effort.contenders}
	for _, doc := range nominees {
		e := c.entry(v, doc)
		best.offer(doc, c.estimate(v, e.document, e.base, v.sessions[e.session]))
	}
	docs := best.docs()
	for _, doc := range docs[:min(len(docs), c.effort.contenders/4)] {
		for turn := range v.neighbours(&v.Index.docs[doc]) {
			docs = append(docs, turn)
		}
	}
	slices.Sort(docs)
	return slices.Compact(docs)
}

// vote gives weight to the documents of some leads, strongest lead first. If there are more than budget documents,
// every run is cut in the same proportion and keeps its newest.
func (b *ballot) vote(v *view, leads []lead, voter int32, weight float32, budget int) {
	total := max(v.countLeads(leads), budget)
	for _, l := range leads {
		for docs := range l.docs.visible(&v.Source) {
			kept := (len(docs)*budget + total - 1) / total
			for _, doc := range docs[len(docs)-kept:] {
				t := &b.tallies[doc]
				if t.voter == 0 {
					b.voted = append(b.voted, doc)
				}
				if t.voter != voter {
					t.votes, t.voter = t.votes+weight*l.strength, voter
				}
			}
		}
	}
}
