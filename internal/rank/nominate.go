package rank

import (
	"cmp"
	"slices"
	"sync"
)

// effort bounds the work of a search in one source.
type effort struct {
	// whole is the most documents that are all scored. A larger source has its documents nominated.
	whole int
	// postings is how many documents, the newest, each query word may vote for.
	postings int
	// nominees is how many of the documents with the most votes are scored, each with its neighbours.
	nominees int
	// byMeaning lets close words vote too, at a cost that grows with the vocabulary.
	byMeaning bool
}

var (
	recallEffort  = effort{whole: 2048, postings: 1 << 14, nominees: 128, byMeaning: true}
	similarEffort = effort{whole: 64, postings: 128, nominees: 32}
)

// ballot tallies the votes of a query's words for the documents of one index.
type ballot struct {
	tallies []tally
	voted   []int32
}

type tally struct {
	votes float32
	// voter is the last part of the query to vote, counted from 1, so that each votes once for a document.
	voter int32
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
	b.vote(v, v.dayLeads(c.query), int32(len(c.terms)+1), 1e-3, c.effort.postings/4)

	var most float32
	for _, doc := range b.voted {
		most = max(most, b.tallies[doc].votes)
	}
	best := leaders{limit: c.effort.nominees}
	for _, doc := range slices.Backward(b.voted) {
		best.offer(doc, wordsWorth*b.tallies[doc].votes/most+c.prior(v, &v.Index.docs[doc]))
		b.tallies[doc] = tally{}
	}
	b.voted = b.voted[:0]
	return best.docs()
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

// leaders keeps the best of the documents offered to it. Newer documents win ties.
type leaders struct {
	limit int
	kept  []nominee
	// bar is the last of the best at the latest trim, and full tells whether there has been one.
	bar  nominee
	full bool
}

type nominee struct {
	doc   int32
	score float32
}

func (l *leaders) offer(doc int32, score float32) {
	if l.full && (score < l.bar.score || score == l.bar.score && doc < l.bar.doc) {
		return
	}
	if l.kept = append(l.kept, nominee{doc, score}); len(l.kept) == 2*l.limit {
		l.trim()
	}
}

func (l *leaders) trim() {
	slices.SortFunc(l.kept, func(a, b nominee) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return int(b.doc - a.doc)
	})
	if len(l.kept) >= l.limit {
		l.kept, l.bar, l.full = l.kept[:l.limit], l.kept[l.limit-1], true
	}
}

func (l *leaders) docs() []int32 {
	l.trim()
	docs := make([]int32, len(l.kept))
	for i, n := range l.kept {
		docs[i] = n.doc
	}
	return docs
}
