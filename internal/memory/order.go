package memory

import (
	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/schemas"
)

const (
	replacementWhy = "replaces what a matching turn said"
	laterWhy       = "a later answer about the same thing as the best match"
	assertedWhy    = "states an answer, which the best match does not"
)

// answerFirst puts a better answer above the best match: a later one that the rules could not tell for a replacement,
// or one that is asserted where the match is not. It takes the best match's score, so that scores still fall.
func (r *search) answerFirst(hits []found) []found {
	contenders := make([]extract.Recalled, min(len(hits), extract.Contenders))
	for i, one := range hits[:len(contenders)] {
		statements := []*item.Stated{one.statement}
		if one.turn != nil {
			statements, contenders[i].At, contenders[i].ByUser = r.view.StatedBy(one.turn), one.turn.At, one.turn.Role == schemas.UserRole
		} else {
			contenders[i].At = one.statement.ValidFrom
		}
		contenders[i].Score = one.Score
		for _, s := range statements {
			if r.view.Holds(s) {
				contenders[i].Statements = append(contenders[i].Statements, s.Text)
			}
		}
	}
	if i := extract.Prefer(r.text, contenders); i > 0 {
		preferred := hits[i]
		preferred.Score, preferred.Why = hits[0].Score, laterWhy
		if contenders[i].At.Before(contenders[0].At) {
			preferred.Why = assertedWhy
		}
		copy(hits[1:], hits[:i])
		hits[0] = preferred
	}
	return hits
}

// presentFirst reorders hits so that no outdated turn comes before what replaced it. A replacement that the search missed
// is added, since an old value must not come back alone.
func (r *search) presentFirst(hits []found) []found {
	present := make(map[item.Ref]found, len(hits))
	for _, one := range hits {
		present[one.ref()] = one
	}
	ordered, placed := make([]found, 0, len(hits)), map[item.Ref]bool{}
	var place func(one found)
	place = func(one found) {
		if placed[one.ref()] {
			return
		}
		placed[one.ref()] = true
		if one.turn != nil {
			for _, replaced := range r.view.Outdated(one.turn) {
				for _, newer := range r.replacements(replaced, present) {
					if newer.Score < one.Score {
						newer.Score, newer.Why = one.Score, replacementWhy
					}
					place(newer)
				}
			}
		}
		ordered = append(ordered, one)
	}
	for _, one := range hits {
		place(one)
	}
	return ordered
}

// replacements returns the hits that state what came after a fact, latest first. If none states the latest, it makes one.
func (r *search) replacements(replaced *timeline.Fact, present map[item.Ref]found) (hits []found) {
	chain := r.view.Successors(replaced)
	for i := len(chain) - 1; i >= 0; i-- {
		if one, ok := present[chain[i].Head().Ref]; ok {
			hits = append(hits, one)
		}
		for _, s := range chain[i].Statements {
			if one, ok := present[s.Source()]; ok {
				hits = append(hits, one)
			}
		}
		if latest := r.view.Shown(chain[i]); len(hits) == 0 && i == len(chain)-1 {
			if one, ok := r.at(item.Statement, latest.Ref); ok {
				hits = append(hits, one)
			} else if one, ok := r.at(item.Turn, latest.Source()); ok {
				hits = append(hits, one)
			}
		}
	}
	return hits
}
