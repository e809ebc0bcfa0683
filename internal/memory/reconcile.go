package memory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// neighbours is how many similar statements each new one is judged against.
const neighbours = 10

// Why two statements are tied, where no judge gives the reason.
const (
	aliasReason    = "the two subjects are names of one entity"
	restatedReason = "the two values are one, written more or less fully"
)

// pair is two statements for a judge. cause is the one being reconciled.
type pair struct{ newer, older, cause *item.Stated }

// finding is an event, and the position of the statement that led to it.
type finding struct {
	item.Event
	cause int64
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
			recorded[statement.Pos] = statement.Recorded
			switch {
			case fact.Disputed:
				b.count("disputed", 1)
				if policies.of(statement).Conflict == schemas.ActivityPolicy {
					referred = append(referred, statement)
				}
			case fact.Head() != statement:
				b.count("repeats", 1)
			case len(fact.Replaces) > 0:
				b.count("replaced", len(fact.Replaces))
				b.mention(fact.Replaces[0].Head().ID)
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
				joins = append(joins, finding{item.Event{Kind: item.Join, Target: statement.Ref, Other: other.Ref, Reason: aliasReason}, statement.Pos})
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
			repeats = append(repeats, finding{item.Event{Kind: item.Repeat, Target: before.Head().Ref, Other: statement.Ref, Reason: restatedReason}, statement.Pos})
		}
	}
	return repeats
}

// pairs returns the statements, similar or of the same area of life, that one may end, repeat or be ended by. Two of the same batch are paired once.
func (s *Service) pairs(v *view.View, statement *item.Stated, batch []*item.Stated, policies policies) (pairs []pair) {
	audience := v.Through(view.Lens{Actor: audienceOf(v.Place, statement.Label)})
	unclear := func(s *item.Stated) bool { return audience.Ambiguous(view.NameKey(s.Subject)) }
	others := s.similar(v, statement, neighbours)
	for _, area := range extract.Affects(asExtracted(statement)) {
		for _, other := range v.LatestIn(statement.Subject, area, neighbours) {
			if !slices.Contains(others, other) && v.Timeline(statement).Of(other) == nil {
				others = slices.Insert(others, 0, other)
			}
		}
	}
	for _, other := range others {
		p := pair{newer: statement, older: other, cause: statement}
		if cmp.Or(other.ValidFrom.Compare(statement.ValidFrom), other.Recorded.Compare(statement.Recorded), cmp.Compare(other.Pos, statement.Pos)) > 0 {
			p.newer, p.older = other, statement
		}
		switch {
		case other.Pos > statement.Pos && slices.Contains(batch, other):
		case other.Turn != 0 && other.Source() == statement.Source(): // What one turn says side by side holds together.
		case unclear(p.newer) || unclear(p.older):
		case p.older.Kind == schemas.RuleKind && p.newer.Kind != schemas.RuleKind:
		case policies.of(p.older).Conflict != schemas.NewestPolicy || v.FactOf(p.newer).Disputed:
		case !maps.Equal(p.older.Scope.When, p.newer.Scope.When):
		case stood(v, p) || audience.Statement(p.older.Ref) != nil && stood(audience, p): // What ended it may be hidden from them.
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// stood reports whether the older of a pair was current when the newer began.
func stood(v *view.View, p pair) bool {
	return v.FactOf(p.older).Status(p.newer.ValidFrom) == schemas.Current
}

// similar returns up to n statements of other timelines that share rare words with one, nearest first.
func (s *Service) similar(v *view.View, statement *item.Stated, n int) (others []*item.Stated) {
	own := v.Timeline(statement)
	for _, hit := range s.Ranker.Similar(statement.Text, v.Sources(), n+1) {
		if other := v.Statement(v.RefOf(hit.Source, hit.Doc)); other != nil && own.Of(other) == nil && len(others) < n {
			others = append(others, other)
		}
	}
	return others
}

func eventsOf(v *view.View, p pair, verdict extract.Verdict) (findings []finding) {
	add := func(kind item.EventKind, target *item.Stated) {
		findings = append(findings, finding{item.Event{Kind: kind, Target: target.Ref, Other: p.newer.Ref, Reason: verdict.Reason}, p.cause.Pos})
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
