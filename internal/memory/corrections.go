package memory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/prompt"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
)

// staying is how many of its latest corrections stay in a session's context.
const staying = 32

// What a receipt says of the two sides of a correction.
var correctsWhy, correctedWhy = sectionWhy[prompt.Corrections], "was shown before, and no longer holds"

// checkup is what one reader has got wrong.
type checkup struct {
	reader ledger.Reader
	// owed are the corrections that it has not been given, latest change first.
	owed []correction
	// findings is nil if there is nothing to record.
	findings *ledger.Findings
}

func (c *call) reader(session string) ledger.Reader {
	return ledger.Reader{Memory: c.place.Memory, Agent: c.Agent, Session: session}
}

// corrections compares what a reader holds with what a view takes to be current. It looks only at what the reader has been
// shown since its last checkup and at what has been written since then, so its cost does not grow with the past.
//
// A view with a KnownAt stands for a repeat of the read at that time, and gets the corrections which that read gave.
func (s *Service) corrections(ctx context.Context, v *view.View, r ledger.Reader) (_ *checkup, err error) {
	k := &checkup{reader: r}
	if r.Agent == "" && r.Session == "" {
		return k, nil
	}
	if !v.KnownAt.IsZero() {
		var told []ledger.Holding
		v.Unlocked(func() { told, err = s.Ledger.CorrectedAt(ctx, r, v.KnownAt) })
		k.owed = retold(v, told)
		return k, err
	}
	var last ledger.Checkup
	var unchecked []ledger.Holding
	sight := s.Ledger.Hash(append([]string{"sight", string(v.Role)}, v.Teams...)...)
	v.Unlocked(func() {
		if last, err = s.Ledger.Checkup(ctx, r); err == nil {
			unchecked, err = s.Ledger.Unchecked(ctx, r, last.Sight != sight)
		}
	})
	if err != nil {
		return nil, err
	}

	// The next read may have other conditions, so what is right is decided with none.
	listed := v.Through(view.Lens{Actor: v.Actor})
	var suspects []*item.Stated
	if last.Sight == sight {
		suspects = listed.ChangedSince(last.Mark)
	}
	holdings := map[item.Ref]ledger.Holding{}
	for _, holding := range unchecked {
		suspects = append(suspects, listed.Carried(holding.Ref, r.Session)...)
	}
	mine, anyway := newHeld(v, holdings), newHeld(listed, holdings)
	refs := item.Sorted(append(mine.bearingOn(suspects), anyway.bearingOn(suspects)...))
	var shown []ledger.Holding
	v.Unlocked(func() { shown, err = s.Ledger.Holdings(ctx, r, refs) })
	if err != nil {
		return nil, err
	}
	for _, holding := range shown {
		if holding.Told.Equal(holding.At) { // One read showed both sides of a correction, and the old one came first.
			holding.At = holding.At.Add(-time.Nanosecond)
		}
		holdings[holding.Ref] = holding
	}

	open := k.examine(suspects, mine, anyway)
	if len(suspects) > 0 || len(unchecked) > 0 || last.Mark != v.Mark() && last.Revision > 0 {
		k.findings = &ledger.Findings{Checkup: ledger.Checkup{Mark: v.Mark(), Sight: sight, Revision: last.Revision}, Open: slices.Collect(maps.Keys(open))}
		for _, holding := range unchecked {
			if !open[holding.Ref] && v.Covers(holding.Ref) {
				k.findings.Right = append(k.findings.Right, holding.Ref)
			}
		}
	}
	return k, nil
}

// examine fills in what is owed, and returns the items to look at again next time.
func (k *checkup) examine(suspects []*item.Stated, mine, anyway held) (open map[item.Ref]bool) {
	open = map[item.Ref]bool{}
	corrected := map[*timeline.Fact]bool{}
	for _, suspect := range suspects {
		fix, owed := mine.owed(suspect)
		if owed && !corrected[mine.FactOf(suspect)] {
			k.owed, corrected[mine.FactOf(suspect)] = append(k.owed, fix), true
		}
		if _, owedAnyway := anyway.owed(suspect); owed || owedAnyway || anyway.Unsettled(suspect) {
			for _, carrier := range anyway.Carriers(suspect) {
				open[carrier] = true
			}
		}
	}
	latestFirst(mine.View, k.owed)
	return open
}

func latestFirst(v *view.View, fixes []correction) {
	slices.SortFunc(fixes, func(a, b correction) int {
		return cmp.Or(v.FactOf(b.was).To.Compare(v.FactOf(a.was).To), cmp.Compare(a.was.ID, b.was.ID))
	})
}

// retold returns the corrections of what a reader has been corrected on before, as they stand in a view.
func retold(v *view.View, told []ledger.Holding) (fixes []correction) {
	h := newHeld(v, nil)
	for _, holding := range told {
		for _, statement := range v.Carried(holding.Ref, "") {
			if fix, ok := h.correct(statement); ok {
				fixes = append(fixes, fix)
			}
		}
	}
	latestFirst(v, fixes)
	return fixes
}

// ref is the statement by which a receipt shows that the correction was given.
func (c correction) ref() item.Ref {
	if c.now == nil {
		return c.was.Ref
	}
	return c.now.Head().Ref
}

// words is what the reader held.
func (c correction) words() string { return cmp.Or(c.was.Text, ledger.Gap) }

// deliver adds to a receipt the old side of each owed correction that it shows, and returns what stores the checkup with it.
func (k *checkup) deliver(receipt *ledger.Receipt) func(context.Context, *ledger.Tx) error {
	given := map[item.Ref]bool{}
	for _, shown := range receipt.Shown {
		given[shown.Ref] = given[shown.Ref] || shown.Why == correctsWhy
	}
	var told []item.Ref
	for _, fix := range k.owed {
		if !given[fix.ref()] {
			continue
		}
		told = append(told, fix.was.Ref)
		if fix.now != nil {
			receipt.Shown = append(receipt.Shown, ledger.Shown{Ref: fix.was.Ref, Why: correctedWhy})
		}
	}
	return func(ctx context.Context, tx *ledger.Tx) error {
		if k.findings == nil {
			return nil
		}
		k.findings.Told, k.findings.At = told, receipt.At
		return tx.RecordCheckup(ctx, k.reader, *k.findings)
	}
}
