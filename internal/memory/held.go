package memory

import (
	"slices"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// correction is a statement that a reader holds, and what holds now. now is nil if nothing has taken its place.
type correction struct {
	was *item.Stated
	now *timeline.Fact
}

// held judges what one reader has been shown against what one view takes to be current.
type held struct {
	*view.View
	holdings map[item.Ref]ledger.Holding
	sequels  map[*timeline.Fact]sequel
}

// sequel is what came after a fact.
type sequel struct {
	// present is the end of the chain of replacements, or nil if the last was retired.
	present *timeline.Fact
	// shown is when the reader last saw any later value, and written when the newest that it saw was recorded.
	shown, written time.Time
}

func newHeld(v *view.View, holdings map[item.Ref]ledger.Holding) held {
	return held{View: v, holdings: holdings, sequels: map[*timeline.Fact]sequel{}}
}

func (h held) ended(s *item.Stated) bool {
	return h.Counts(s) && h.Status(h.FactOf(s)) == schemas.Replaced
}

// next returns what followed a statement's fact: what replaced it, or after a retirement what has been stated since.
func (h held) next(s *item.Stated) *item.Stated {
	if by := h.FactOf(s).By; by != nil {
		return by
	}
	for _, fact := range slices.Backward(h.Timeline(s).Facts) {
		if !fact.Hidden() && h.Status(fact) == schemas.Current {
			return fact.Head()
		}
	}
	return nil
}

// bearingOn returns every item whose showing bears on the corrections of some statements.
func (h held) bearingOn(statements []*item.Stated) (refs []item.Ref) {
	seen := map[*timeline.Fact]bool{}
	for _, s := range statements {
		if !h.ended(s) {
			continue
		}
		for refs = append(refs, s.Ref); s != nil && !seen[h.FactOf(s)]; s = h.next(s) {
			seen[h.FactOf(s)], refs = true, append(refs, s.Ref)
			for _, repeat := range h.FactOf(s).Statements {
				refs = append(refs, h.Carriers(repeat)...)
			}
			if !h.ended(s) {
				break
			}
		}
	}
	return refs
}

// after follows a statement's fact to the end of its chain. A note does not show a later value, as it may have left it out.
func (h held) after(s *item.Stated) sequel {
	fact := h.FactOf(s)
	if !h.ended(s) {
		return sequel{present: fact}
	}
	known, ok := h.sequels[fact]
	if ok {
		return known
	}
	h.sequels[fact] = sequel{} // A chain that loops ends in nothing.
	if next := h.next(s); next != nil {
		known = h.after(next)
		for _, later := range append([]*item.Stated{next}, h.FactOf(next).Statements...) {
			for _, ref := range []item.Ref{later.Ref, later.Source()} {
				if holding, ok := h.holdings[ref]; ok {
					known.shown, known.written = laterOf(known.shown, holding.At), laterOf(known.written, later.Recorded)
				}
			}
		}
	}
	h.sequels[fact] = known
	return known
}

func laterOf(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// correct says what became of a statement. It is false if the statement holds, or holds again, or left no words to tell.
func (h held) correct(s *item.Stated) (correction, bool) {
	if !h.ended(s) {
		return correction{}, false
	}
	if present := h.after(s).present; present != nil {
		if now := h.Shown(present); now != nil && !access.Expired(now.Scope, time.Now()) {
			return correction{was: s, now: present}, now.Slot != s.Slot || now.Same != s.Same
		}
	}
	return correction{was: s}, !s.Forgotten()
}

// owed returns the correction of a statement, if the reader holds it and has seen nothing that came after it.
func (h held) owed(s *item.Stated) (correction, bool) {
	fix, ok := h.correct(s)
	if !ok {
		return fix, false
	}
	var asFact, inWords, told time.Time
	for _, repeat := range append([]*item.Stated{s}, h.FactOf(s).Statements...) {
		asFact, told = laterOf(asFact, h.holdings[repeat.Ref].At), laterOf(told, h.holdings[repeat.Ref].Told)
	}
	for _, carrier := range h.Carriers(s) {
		inWords = laterOf(inWords, h.holdings[carrier].At)
	}
	switch later := h.after(s); {
	case inWords.IsZero():
		return fix, false
	case asFact.IsZero(): // Old words may be shown at any time, so when says nothing about which the reader takes to hold.
		return fix, later.shown.Before(inWords) && later.written.Before(s.Recorded)
	default:
		return fix, later.shown.Before(asFact) && (fix.now != nil || told.Before(asFact))
	}
}
