package memory

import (
	"context"

	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// decide reports the next conflict for a policy's activity, which the workflow then calls. Each ruling changes what stands,
// so they go one at a time. Jobs that need no ruling any longer are finished.
func (s *Service) decide(ctx context.Context, b *batch) error {
	policies, err := s.policies(ctx, b.Space)
	if err != nil {
		return err
	}
	moot, err := look(ctx, s, whole(b.Place), func(v *view.View) (moot []int64, _ error) {
		for _, pos := range b.positions {
			if c, ok := caseOf(v, pos, policies); ok {
				b.report.Cases = []schemas.Case{c}
				break
			}
			moot = append(moot, pos)
		}
		return moot, nil
	})
	if err != nil {
		return err
	}
	return s.Ledger.Write(ctx, func(tx *ledger.Tx) error {
		_, err := tx.Finish(ctx, b.queue, moot)
		return err
	})
}

func caseOf(v *view.View, pos int64, policies policies) (schemas.Case, bool) {
	for _, incoming := range statementsAt(v, []int64{pos}) {
		policy := policies.of(incoming)
		if policy.Conflict != schemas.ActivityPolicy || v.Status(v.FactOf(incoming)) != schemas.Disputed {
			break
		}
		for _, fact := range v.Timeline(incoming).Facts {
			if !fact.Hidden() && v.Status(fact) == schemas.Current {
				clash := schemas.Clash{Space: v.Space, User: v.User, Standing: fact.Head().ID, Incoming: incoming.ID}
				return schemas.Case{Clash: clash, TaskQueue: policy.TaskQueue, Activity: policy.Activity}, true
			}
		}
	}
	return schemas.Case{}, false
}

// rulingEvents maps each verdict to its event. A dispute needs none: it stays for a curator.
var rulingEvents = map[string]item.EventKind{
	schemas.ReplaceVerdict: item.Accept, schemas.KeepVerdict: item.Retire, schemas.BothVerdict: item.Apart, schemas.DisputeVerdict: "",
}

// Rule records what a policy's activity decided.
func (s *Service) Rule(ctx context.Context, ruling schemas.CaseRuling) (schemas.Plan, error) {
	defer s.progress.announce(ruling.Space)
	kind, known := rulingEvents[ruling.Verdict]
	if !known {
		return schemas.Plan{}, schemas.Errorf(schemas.Invalid, "the policy's activity must return a verdict of replace, keep, both or dispute")
	}
	b := s.batch(ruling.SessionKey, schemas.DecideStep)
	var events []item.Event
	epoch, err := look(ctx, s, whole(b.Place), func(v *view.View) (int64, error) {
		if incoming := v.ByID(ruling.Incoming); incoming != nil {
			b.positions = []int64{incoming.Pos}
			if kind != "" {
				events = []item.Event{{Kind: kind, Target: incoming.Ref, Reason: "the policy's activity ruled: " + ruling.Verdict}}
			}
		}
		return v.Version().Epoch, nil
	})
	if err != nil {
		return schemas.Plan{}, err
	}
	err = s.finish(ctx, b, epoch, func(a *ledger.Appender, counted map[int64]bool) error {
		if len(counted) == 0 {
			return nil
		}
		return a.AddEvents(ctx, events)
	})
	if err != nil {
		return schemas.Plan{}, err
	}
	return s.Plan(ctx, ruling.SessionKey)
}
