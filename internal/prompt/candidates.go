package prompt

import (
	"cmp"
	"slices"

	"github.com/lore/lore/internal/notes/quote"
)

const (
	// lifted is how many of the best hits are read sentence by sentence if they are long.
	lifted = 20
	// plausible is the part of the best score from which a hit may fill room that nothing else wants.
	plausible = 0.25
	// partial scales the score of a fact, which says less than its turn, and of a turn that is only in part still true.
	partial = 0.8
)

// candidates orders the hits: the relevant ones by priority, then the rest. With a conversation to make room for, only
// the relevant ones count.
func (d *draft) candidates(contested bool) (hits []Entry) {
	for i, e := range d.Recalled {
		if i < lifted {
			e.Score = quote.Lift(e.Text, e.Score, d.Relevance)
		}
		if e.relevant() || !contested && e.Score >= plausible*d.Recalled[0].Score {
			hits = append(hits, e)
		}
	}
	slices.SortStableFunc(hits, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.precedence(), a.precedence()), cmp.Compare(b.worth(), a.worth()))
	})
	return hits
}

func (e Entry) relevant() bool { return e.Score >= quote.Relevant }

func (e Entry) precedence() int {
	if e.relevant() {
		return e.Priority
	}
	return -1
}

func (e Entry) worth() float64 {
	if e.drawn() || e.Outdated {
		return partial * e.Score
	}
	return e.Score
}

// drawn reports whether e is a fact that a turn states.
func (e Entry) drawn() bool { return e.Source.Pos != 0 }
