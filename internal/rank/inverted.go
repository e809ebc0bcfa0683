package rank

import (
	"cmp"
	"slices"

	"github.com/lore/lore/internal/item"
)

// invertedFrom is the size past which an index also finds documents by word. Statements need that early, because
// every write looks for similar ones.
var invertedFrom = map[item.Kind]int{item.Turn: recallEffort.whole, item.Statement: similarEffort.whole}

const (
	// listedWordBytes is about what a word costs here before it has any documents.
	listedWordBytes = 128
	// closeWords is how many words of like meaning nominate documents for each query word.
	closeWords = 12
	// closeSketch is the greatest distance between sketches at which two words are worth comparing, as a share of the bits.
	closeSketch = 0.39
)

// inverted finds the documents of a large index without reading them.
type inverted struct {
	// postings lists each word's documents. A document is listed once for a stem, under the first form that it uses.
	postings []docsByLabel
	sketches []sketch
	// forms lists the words that share a stem.
	forms map[uint64][]int32
	days  map[int32]docsByLabel
	// done is how many documents have been listed.
	done  int32
	bytes int
}

// invert brings the inverted index up to date, once there are enough documents to need it.
func (ix *Index) invert() {
	if len(ix.docs) <= invertedFrom[ix.kind] {
		return
	}
	if ix.inverted == nil {
		ix.inverted = &inverted{forms: map[uint64][]int32{}, days: map[int32]docsByLabel{}}
	}
	inv := ix.inverted
	for _, w := range ix.words[len(inv.postings):] {
		inv.forms[w.stem] = append(inv.forms[w.stem], int32(len(inv.postings)))
		inv.postings, inv.sketches = append(inv.postings, nil), append(inv.sketches, sketchOf(w))
		inv.bytes += listedWordBytes
	}
	listed := map[uint64]bool{}
	for ; inv.done < ix.Len(); inv.done++ {
		d := &ix.docs[inv.done]
		if d.bytes == 0 {
			continue
		}
		clear(listed)
		for _, t := range ix.tokensOf(d) {
			if stem := ix.words[t.word()].stem; !listed[stem] {
				listed[stem] = true
				inv.bytes += inv.postings[t.word()].add(d.label, inv.done)
			}
		}
		day := inv.days[d.day]
		inv.bytes += day.add(d.label, inv.done)
		inv.days[d.day] = day
	}
}

// lead is a set of documents that match one part of a query, and how strongly.
type lead struct {
	docs     docsByLabel
	strength float32
}

// exactLeads returns the documents that hold a word's stem.
func (v *view) exactLeads(w *word) (leads []lead) {
	for _, id := range v.Index.inverted.forms[w.stem] {
		leads = append(leads, lead{v.Index.inverted.postings[id], 1})
	}
	return leads
}

// closeLeads returns the documents of the visible words that are closest in meaning to w, closest first.
func (v *view) closeLeads(w *word) (leads []lead) {
	if w.vector == nil {
		return nil
	}
	inv, own := v.Index.inverted, sketchOf(w)
	limit := int(closeSketch * float32(min(len(w.vector), 64*len(own))))
	for id := range inv.sketches {
		if own.distance(&inv.sketches[id]) > limit {
			continue
		}
		other := v.Index.words[id]
		if s := w.likeness(w.cosine(other)); s > 0 && other.stem != w.stem && inv.postings[id].count(&v.Source) > 0 {
			leads = append(leads, lead{inv.postings[id], s})
		}
	}
	slices.SortFunc(leads, func(a, b lead) int { return cmp.Compare(b.strength, a.strength) })
	// Words that tie at the cut all go, because their order in the vocabulary depends on hidden documents.
	if len(leads) > closeWords {
		cut := leads[closeWords].strength
		leads = slices.DeleteFunc(leads, func(l lead) bool { return l.strength <= cut })
	}
	return leads
}

// dayLeads returns the documents of the days that the query names.
func (v *view) dayLeads(q *query) (leads []lead) {
	if len(q.periods) == 0 {
		return nil
	}
	for day, docs := range v.Index.inverted.days {
		if s := q.nearness(day); s > 0.5 {
			leads = append(leads, lead{docs, s})
		}
	}
	return leads
}

func (v *view) countLeads(leads []lead) (n int) {
	for _, l := range leads {
		n += l.docs.count(&v.Source)
	}
	return n
}
