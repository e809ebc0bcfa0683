package rank

import "math/bits"

// view is one source during one search, with what has been worked out about it so far.
type view struct {
	Source
	position int
	// named holds, for each speaker, the query word that names them, or 0.
	named []uint64
	// senses and entries hold, by word and by document, 1 more than a position in the corpus's list, or 0.
	senses, entries slots
	// sessions holds the best base in the pool of each session, by its first turn.
	sessions map[int32]float32
}

// slots maps ids to numbers, which start as 0. It is a plain array unless that would be nearly empty, so that a
// search which touches little of a large index costs little.
type slots struct {
	dense  []int32
	sparse map[int32]int32
}

func newSlots(ids, expected int) slots {
	if ids/16 > expected {
		return slots{sparse: make(map[int32]int32, expected)}
	}
	return slots{dense: make([]int32, ids)}
}

func (s *slots) get(id int32) int32 {
	if s.sparse != nil {
		return s.sparse[id]
	}
	return s.dense[id]
}

func (s *slots) set(id, n int32) {
	if s.sparse != nil {
		s.sparse[id] = n
	} else {
		s.dense[id] = n
	}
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

func (s *Source) passes(label int32) bool {
	return label >= 0 && int(label) < len(s.Visible) && s.Visible[label]
}

// shows reports whether a document exists for the reader.
func (s *Source) shows(doc int32) bool {
	if doc < 0 || doc >= s.Until {
		return false
	}
	d := &s.Index.docs[doc]
	return d.bytes > 0 && s.passes(d.label)
}

// before returns the visible turn that precedes d in its session, or none.
func (v *view) before(d *document) int32 {
	doc := d.previous
	for doc != none && !v.shows(doc) {
		doc = v.Index.docs[doc].previous
	}
	return doc
}

// after returns the visible turn that follows d in its session, or none.
func (v *view) after(d *document) int32 {
	doc := d.next
	for doc != none && !v.shows(doc) {
		doc = v.Index.docs[doc].next
	}
	return doc
}

// termSet has a bit for each word of a query.
type termSet uint64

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
