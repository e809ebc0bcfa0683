package memory

import (
	"fmt"
	"slices"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

const overrulesWhy = "differs from a belief of the reader's"

// compare puts in a reply the facts that overrule the reader's beliefs, and the disputes that no fact settles. It returns
// the beliefs that it overruled, which are corrected this once and take no part in disputes.
func (s *Service) compare(v *view.View, beliefs []*team.Entry, receipt *ledger.Receipt, reply *schemas.SyncReply) (overruled []*team.Entry) {
	for _, belief := range beliefs {
		if belief.Author != v.Agent || !belief.Overruled.IsZero() && !belief.Overruled.Equal(receipt.At) {
			continue
		}
		facts := s.settling(v, belief.Subject, belief.Attribute)
		if len(facts) == 0 || slices.ContainsFunc(facts, func(fact *timeline.Fact) bool { return agrees(fact, belief.Text) }) {
			continue
		}
		was := fmt.Sprintf("%s, %s: %s", belief.Subject, belief.Attribute, belief.Text)
		reply.Corrections = append(reply.Corrections, schemas.Correction{Was: was, Now: v.Render(facts[0])})
		receipt.Shown = append(receipt.Shown, ledger.Shown{Ref: facts[0].Head().Ref, Why: overrulesWhy})
		belief.Overruled, overruled = receipt.At, append(overruled, belief)
	}
	reply.Disputes = s.unsettled(v, beliefs)
	return overruled
}

// unsettled returns the disputes among beliefs that no fact has overruled or would settle.
func (s *Service) unsettled(v *view.View, beliefs []*team.Entry) []schemas.Dispute {
	standing := slices.DeleteFunc(beliefs, func(belief *team.Entry) bool { return !belief.Overruled.IsZero() })
	return slices.DeleteFunc(team.Disputes(standing), func(d schemas.Dispute) bool { return len(s.settling(v, d.Subject, d.Attribute)) > 0 })
}

// settling returns the current facts that have a key, under any of its subject's names. Those with fewer conditions come first.
func (s *Service) settling(v *view.View, subject, attribute string) (facts []*timeline.Fact) {
	names, seen := []string{subject}, map[*timeline.Timeline]bool{}
	for _, alias := range v.Aliases(view.NameKey(subject)) {
		if entity, known := v.Named(alias); known {
			names = append(names, entity.Name)
		}
	}
	for _, name := range names {
		for statement := range v.InSlot(s.slot(name, attribute)) {
			if seen[v.Timeline(statement)] {
				continue
			}
			seen[v.Timeline(statement)] = true
			for _, fact := range v.Timeline(statement).Facts {
				if latest := v.Shown(fact); latest != nil && v.Status(fact) == schemas.Current && !access.Expired(latest.Scope, time.Now()) {
					facts = append(facts, fact)
				}
			}
		}
	}
	slices.SortStableFunc(facts, func(a, b *timeline.Fact) int { return len(a.Head().Scope.When) - len(b.Head().Scope.When) })
	return facts
}

// agrees reports whether a fact has a value. One that was stated with no value of its own agrees if its text says so.
func agrees(fact *timeline.Fact, value string) bool {
	head, sense := fact.Head(), extract.Sense(value)
	if head.Value == "" {
		return team.Says(head.Text, value)
	}
	return sense == head.Sense || sense == extract.Sense(head.Value)
}
