package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/extract"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/secrets"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// similarFacts is how many possible conflicts a stated fact comes back with.
const similarFacts = 5

// stated is what a write of facts did.
type stated struct {
	Positions []int64
	At        time.Time
}

// State stores facts as they are given, and returns them once they are reconciled.
func (s *Service) State(ctx context.Context, p access.Principal, req schemas.StateRequest) (*schemas.StateReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Writer)
	if err != nil {
		return nil, err
	}
	var done stated
	repeat, err := s.Ledger.Done(ctx, c.request, &done)
	if err == nil && !repeat {
		repeat, err = s.storeFacts(ctx, c, req, &done)
	}
	if err != nil {
		return nil, err
	}
	reply, lens := &schemas.StateReply{}, c.lens()
	if repeat {
		lens.KnownAt = done.At
	} else if reply.Outage, err = s.settleFacts(ctx, c, done.Positions); err != nil {
		return nil, err
	}
	return look(ctx, s, lens, func(v *view.View) (*schemas.StateReply, error) {
		statements := statementsAt(v, done.Positions)
		if len(statements) < len(done.Positions) {
			return nil, schemas.Errorf(schemas.NotFound, "the facts of this request were stored, and have since been forgotten")
		}
		for _, statement := range statements {
			reply.Facts = append(reply.Facts, schemas.StatedFact{Fact: v.Render(v.FactOf(statement)), Similar: s.conflicts(v, statement)})
		}
		return reply, nil
	})
}

func (s *Service) storeFacts(ctx context.Context, c *call, req schemas.StateRequest, done *stated) (repeat bool, err error) {
	drafts, err := s.draftFacts(ctx, c, req.Facts, req.Scope)
	if err != nil {
		return false, err
	}
	return s.appendOnce(ctx, c, done, func(a *ledger.Appender) (err error) {
		done.At = a.Now
		done.Positions, err = addDrafts(ctx, a, c, drafts)
		return err
	})
}

// draft is a fact that its writer may state, read and filed but not yet stored.
type draft struct {
	statement *item.Stated
	replaces  []*item.Stated
}

func (s *Service) draftFacts(ctx context.Context, c *call, facts []schemas.NewFact, scope schemas.Scope) ([]draft, error) {
	policies, err := s.policies(ctx, c.Space)
	if err != nil {
		return nil, err
	}
	label, statements := c.Label(scope), make([]*item.Stated, len(facts))
	for i, fact := range facts {
		statements[i] = asStated(fact, label)
		if fact.Kind == schemas.RuleKind {
			if err := c.Need(schemas.Curator, "write a rule"); err != nil {
				return nil, err
			}
		}
	}
	replaced, err := look(ctx, s, c.lens(), func(v *view.View) ([][]*item.Stated, error) {
		s.file(v, statements, policies)
		return replacedBy(v, facts, policies)
	})
	if err != nil {
		return nil, err
	}
	drafts := make([]draft, len(facts))
	for i := range drafts {
		drafts[i] = draft{statements[i], replaced[i]}
	}
	return drafts, nil
}

// addDrafts stores drafts, and returns their positions.
func addDrafts(ctx context.Context, a *ledger.Appender, c *call, drafts []draft) (positions []int64, err error) {
	statements := make([]*item.Stated, len(drafts))
	for i, d := range drafts {
		statements[i] = d.statement
		d.statement.ValidFrom = orElse(d.statement.ValidFrom, a.Now)
	}
	if err := addStatements(ctx, a, 0, statements, schemas.ReconcileStep); err != nil {
		return nil, err
	}
	var events []item.Event
	for _, d := range drafts {
		positions = append(positions, d.statement.Pos)
		for _, old := range d.replaces {
			events = append(events, item.Event{Kind: item.Replace, Target: old.Ref, Other: d.statement.Ref, Reason: "a later fact named it in replaces"})
		}
		if d.statement.Kind == schemas.RuleKind {
			if err := a.AddAct(ctx, c.Space, c.Agent, "write rule", d.statement.ID); err != nil {
				return nil, err
			}
		}
	}
	return positions, a.AddEvents(ctx, events)
}

// asStated reads a fact for its dates and entities, and for its key if the writer gave none. A key that was read, not given,
// keeps the span that it was read from. ValidFrom stays zero if it is to be the time of the write.
func asStated(fact schemas.NewFact, label *item.Label) *item.Stated {
	fact = withValueMasked(fact)
	text, said := clean(fact.Text), fact.At.Or(time.Now())
	s := newStatement(extract.Stated(text, said), label)
	s.Text, s.Kind, s.Start, s.End = text, cmp.Or(fact.Kind, schemas.FactKind), 0, len(text)
	if !fact.At.IsZero() || s.ValidFrom.Equal(said) {
		s.ValidFrom = fact.At.Time
	}
	if fact.Subject == "" {
		s.Value = cmp.Or(clean(fact.Value), s.Value)
		return s
	}
	s.Subject, s.Attribute, s.Value, s.End = clean(fact.Subject), clean(fact.Attribute), clean(fact.Value), 0
	s.Keyed, s.Sense = s.Attribute != "", extract.Sense(text)
	if s.Keyed && s.Value != "" {
		s.Sense = extract.Sense(s.Value)
	}
	subject := schemas.NamedEntity{Name: s.Subject}
	if i := slices.IndexFunc(s.Entities, func(e schemas.NamedEntity) bool { return view.NameKey(e.Name) == view.NameKey(s.Subject) }); i >= 0 {
		subject.Kind, s.Entities = s.Entities[i].Kind, slices.Delete(s.Entities, i, i+1)
	}
	s.Entities = slices.Insert(s.Entities, 0, subject)
	return s
}

// withValueMasked masks a value that only its attribute shows to be a credential, in the text as well.
func withValueMasked(fact schemas.NewFact) schemas.NewFact {
	if masked := secrets.MaskValue(fact.Attribute, fact.Value); masked != fact.Value {
		fact.Text, fact.Value = strings.ReplaceAll(fact.Text, fact.Value, masked), masked
	}
	return fact
}

// replacedBy returns, for each new fact, the statements of the facts that it names in replaces.
func replacedBy(v *view.View, facts []schemas.NewFact, policies policies) ([][]*item.Stated, error) {
	replaced := make([][]*item.Stated, len(facts))
	for i, fact := range facts {
		for _, id := range fact.Replaces {
			old, err := factByID(v, id)
			if err != nil {
				return nil, err
			}
			if old.Head().Kind == schemas.RuleKind && fact.Kind != schemas.RuleKind {
				return nil, schemas.Errorf(schemas.Forbidden, "facts[%d] replaces the rule %s, and only a rule replaces a rule", i, schemas.Quote(id))
			}
			if err := mayEnd(v.Actor, old, policies); err != nil {
				return nil, err
			}
			replaced[i] = append(replaced[i], old.Statements...)
		}
	}
	return replaced, nil
}

// settleFacts does the steps of new facts here and now, which is far quicker than a workflow. Whatever that leaves, for an
// outage, a model or a policy's activity, goes to the workflow for work outside any session.
func (s *Service) settleFacts(ctx context.Context, c *call, positions []int64) (schemas.Outage, error) {
	key := c.session("")
	for _, name := range []schemas.Step{schemas.ReconcileStep, schemas.LinkStep, schemas.EmbedStep} {
		step := s.step(name)
		for chunk := range slices.Chunk(positions, step.size) {
			b := s.batch(key, name)
			b.positions = chunk
			if step.run(ctx, b) != nil {
				break // The workflow meets the same fault, and records it.
			}
		}
	}
	s.progress.announce(c.Space)
	left, err := s.Ledger.Unfinished(ctx, c.place.Memory, 0, positions)
	if err != nil || len(left) == 0 {
		return schemas.Outage{}, err
	}
	if err := s.Workflows.Wake(ctx, key, schemas.Wake{Agents: []string{c.Agent}}); err != nil {
		return schemas.Outage{}, err
	}
	_, outage, err := s.await(ctx, c.place, 0, positions)
	return outage, err
}

// conflicts returns the current facts that are most like a statement, other than its own.
func (s *Service) conflicts(v *view.View, statement *item.Stated) []schemas.Fact {
	var facts []*timeline.Fact
	rendered := []schemas.Fact{}
	for _, other := range s.similar(v, statement, 2*similarFacts) {
		if fact := v.FactOf(other); v.Holds(other) && !slices.Contains(facts, fact) && len(facts) < similarFacts {
			facts, rendered = append(facts, fact), append(rendered, v.Render(fact))
		}
	}
	return rendered
}
