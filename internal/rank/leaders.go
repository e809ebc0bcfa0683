package rank

import (
	"cmp"
	"slices"
)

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
