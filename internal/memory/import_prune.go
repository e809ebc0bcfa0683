package memory

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// pruning is the events that retire what a file has lost, and the ids of the facts that they end for its importer.
type pruning struct {
	events []item.Event
	ended  map[string]bool
}

// retireLost retires the statements that only earlier versions of a file had, and counts the facts that this ends. It leaves the
// equal statements of others, and those dated later than at, so that old versions can be imported as history.
func (s *Service) retireLost(ctx context.Context, c *call, file factFile, at schemas.Time) (int, error) {
	present, err := s.Ledger.ImportedFrom(ctx, c.place.Memory, file.source, file.version)
	if err != nil {
		return 0, err
	}
	policies, err := s.policies(ctx, c.Space)
	if err != nil {
		return 0, err
	}
	plan, err := look(ctx, s, c.lens(), func(v *view.View) (pruning, error) {
		return planPruning(v, lostStatements(v, present, at.Or(time.Now())), policies)
	})
	if err != nil || len(plan.events) == 0 {
		return 0, err
	}
	defer s.progress.announce(c.Space)
	return len(plan.ended), s.Ledger.Append(ctx, c.place, func(a *ledger.Appender) error {
		for _, id := range slices.Sorted(maps.Keys(plan.ended)) {
			if err := a.AddAct(ctx, c.Space, c.Agent, string(item.Retire), id); err != nil {
				return err
			}
		}
		return a.AddEvents(ctx, plan.events)
	})
}

// lostStatements returns those of a file that are to be retired. Each is so once, or an import would undo a curator's
// accept. One stays while the file still has its fact, or while the edit that is to replace it is disputed.
func lostStatements(v *view.View, present map[int64]bool, at time.Time) []*item.Stated {
	statements := statementsAt(v, slices.Sorted(maps.Keys(present)))
	kept, disputed := map[*timeline.Fact]bool{}, map[int64]bool{}
	for _, s := range statements {
		if fact := v.FactOf(s); present[s.Pos] {
			kept[fact], disputed[s.Slot] = true, v.Status(fact) == schemas.Disputed
		}
	}
	return slices.DeleteFunc(statements, func(s *item.Stated) bool {
		return kept[v.FactOf(s)] || disputed[s.Slot] || s.ValidFrom.After(at) || v.WasRetired(s)
	})
}

// planPruning also retires what is already replaced for the importer, since other readers may not see what replaced it.
func planPruning(v *view.View, lost []*item.Stated, policies policies) (pruning, error) {
	plan := pruning{ended: map[string]bool{}}
	for _, s := range lost {
		fact := v.FactOf(s)
		refusal := mayEnd(v.Actor, fact, policies)
		if refusal != nil && v.Holds(s) {
			return plan, refusal
		}
		if refusal != nil {
			continue
		}
		plan.events = append(plan.events, item.Event{Kind: item.Retire, Target: s.Ref, Reason: "the file that it was imported from no longer has it"})
		if v.Status(fact) != schemas.Replaced {
			plan.ended[fact.Head().ID] = true
		}
	}
	return plan, nil
}
