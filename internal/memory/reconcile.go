package memory

import (
	"context"
	"slices"
	"time"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// Why two statements are tied, where no judge gives the reason.
const (
	aliasReason    = "the two subjects are names of one entity"
	restatedReason = "the two values are one, written more or less fully"
)

// finding is an event, and the position of the statement that led to it.
type finding struct {
	item.Event
	cause int64
}

func newFinding(kind item.EventKind, target, other, cause *item.Stated, reason string) finding {
	return finding{item.Event{Kind: kind, Target: target.Ref, Other: other.Ref, Reason: reason}, cause.Pos}
}

// reconcile finds what keys alone cannot: that a subject is another's alias, or that a statement ends or repeats one in
// another slot. It only adds events, so sessions that reconcile at the same time cannot undo each other.
func (s *Service) reconcile(ctx context.Context, b *batch) error {
	policies, err := s.policies(ctx, b.Space)
	if err != nil {
		return err
	}
	var epoch int64
	var referred []*item.Stated
	recorded := map[int64]time.Time{}
	findings, err := look(ctx, s, whole(b.Place), func(v *view.View) ([]finding, error) {
		epoch = v.Version().Epoch
		if s.Chat != nil { // One call must have room for two neighbours of each.
			b.positions = b.positions[:min(len(b.positions), extract.ModelPairs/2)]
		}
		statements := statementsAt(v, b.positions)
		for _, statement := range statements {
			fact := v.FactOf(statement)
			b.countOutcome(statement, fact)
			recorded[statement.Pos] = statement.Recorded
			if fact.Disputed && policies.of(statement).Conflict == schemas.ActivityPolicy {
				referred = append(referred, statement)
			}
		}
		return s.relate(ctx, v, statements, policies)
	})
	if err != nil {
		return err
	}
	return s.finish(ctx, b, epoch, func(a *ledger.Appender, counted map[int64]bool) error {
		var events []item.Event
		for _, f := range findings {
			if counted[f.cause] {
				f.Recorded = recorded[f.cause] // Known from the same moment as its cause, however long it took to find.
				events = append(events, f.Event)
				b.count(string(f.Kind)+" events", 1)
			}
		}
		var jobs []ledger.Job
		for _, statement := range referred {
			if counted[statement.Pos] {
				jobs = append(jobs, jobFor(statement, b.queue.Session, schemas.DecideStep))
			}
		}
		b.count("statements", len(counted))
		if err := a.Enqueue(ctx, jobs); err != nil {
			return err
		}
		return a.AddEvents(ctx, events)
	})
}

// countOutcome reports what a statement's key has already done.
func (b *batch) countOutcome(statement *item.Stated, fact *timeline.Fact) {
	switch {
	case fact.Disputed:
		b.count("disputed", 1)
	case fact.Head() != statement:
		b.count("repeats", 1)
	case len(fact.Replaces) > 0:
		b.count("replaced", len(fact.Replaces))
		b.mention(fact.Replaces[0].Head().ID)
	}
}

// relate returns the events that tie statements to others, of those that the view does not have yet.
func (s *Service) relate(ctx context.Context, v *view.View, statements []*item.Stated, policies policies) (findings []finding, err error) {
	var pairs []pair
	for _, statement := range statements {
		if statement.Keyed && statement.Turn == 0 && statement.End == 0 {
			continue // Its writer gave its key, which reconciles exactly.
		}
		findings = append(findings, s.aliasJoins(v, statement)...)
		findings = append(findings, restatements(v, statement)...)
		own := s.pairs(v, statement, statements, policies)
		if s.Chat != nil {
			own = own[:min(len(own), extract.ModelPairs/len(statements))]
		}
		pairs = append(pairs, own...)
	}
	var verdicts []extract.Verdict
	v.Unlocked(func() { verdicts, err = s.judge(ctx, v.Space, pairs) })
	for i, verdict := range verdicts {
		findings = append(findings, eventsOf(v, pairs[i], verdict)...)
	}
	return findings, err
}

// aliasJoins joins a statement's slot to those of the same attribute under its subject's other names.
func (s *Service) aliasJoins(v *view.View, statement *item.Stated) (joins []finding) {
	if !statement.Keyed {
		return nil
	}
	audience := v.Through(view.Lens{Actor: audienceOf(v.Place, statement.Label)})
	for _, alias := range audience.Aliases(view.NameKey(statement.Subject)) {
		entity, _ := audience.Named(alias)
		joined := map[*item.Label]bool{} // One per label, so that each reader who sees any of the slot sees the join.
		for other := range audience.InSlot(s.slot(entity.Name, statement.Attribute)) {
			if !joined[other.Label] && audience.Timeline(statement).Of(other) == nil {
				joined[other.Label] = true
				joins = append(joins, newFinding(item.Join, statement, other, statement, aliasReason))
			}
		}
	}
	return joins
}

// restatements finds that a statement only repeats the fact before it in its slot, as "Vera" does "Vera Lind".
func restatements(v *view.View, statement *item.Stated) (repeats []finding) {
	differs := func(old *item.Stated) bool {
		return old.End == 0 || !extract.Restates(asExtracted(statement), asExtracted(old))
	}
	for _, before := range v.FactOf(statement).Replaces {
		if statement.Keyed && !slices.ContainsFunc(before.Statements, differs) {
			repeats = append(repeats, newFinding(item.Repeat, before.Head(), statement, statement, restatedReason))
		}
	}
	return repeats
}

func eventsOf(v *view.View, p pair, verdict extract.Verdict) (findings []finding) {
	add := func(kind item.EventKind, target *item.Stated) {
		findings = append(findings, newFinding(kind, target, p.newer, p.cause, verdict.Reason))
	}
	switch verdict.Kind {
	case extract.Replaces:
		for _, repeat := range v.FactOf(p.older).Statements {
			if !repeat.ValidFrom.After(p.newer.ValidFrom) {
				add(item.Replace, repeat)
			}
		}
	case extract.Same:
		// Two keys that agree once need not be the same thing, and joining them would let each replace the other.
		if !p.older.Keyed || !p.newer.Keyed {
			add(item.Repeat, p.older)
		}
	case extract.Unrelated:
	}
	return findings
}
