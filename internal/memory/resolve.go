package memory

import (
	"context"
	"slices"
	"time"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/timeline"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// The two requests differ in type, so that one request_id cannot stand for both.
type (
	retireRequest struct{ schemas.IDRequest }
	acceptRequest struct{ schemas.IDRequest }
)

// Retire ends a fact or rule, and keeps it as history. A shared fact that is retired for a user ends for that user alone.
func (s *Service) Retire(ctx context.Context, p access.Principal, req schemas.IDRequest) (*schemas.Fact, error) {
	c, err := s.begin(ctx, p, retireRequest{req}, schemas.Writer)
	if err != nil {
		return nil, err
	}
	policies, err := s.policies(ctx, c.Space)
	if err != nil {
		return nil, err
	}
	return s.resolve(ctx, c, req.ID, item.Retire, func(v *view.View, fact *timeline.Fact) ([]*item.Stated, error) {
		if v.Status(fact) == schemas.Replaced {
			return nil, nil
		}
		return fact.Statements, mayEnd(c.Actor, fact, policies)
	})
}

// Accept makes a disputed or wrongly replaced fact current.
func (s *Service) Accept(ctx context.Context, p access.Principal, req schemas.IDRequest) (*schemas.Fact, error) {
	c, err := s.begin(ctx, p, acceptRequest{req}, schemas.Curator)
	if err != nil {
		return nil, err
	}
	return s.resolve(ctx, c, req.ID, item.Accept, func(v *view.View, fact *timeline.Fact) ([]*item.Stated, error) {
		if v.Status(fact) == schemas.Current {
			return nil, nil
		}
		ruled := slices.ContainsFunc(v.Timeline(fact.Head()).Facts, func(other *timeline.Fact) bool {
			return !other.Hidden() && other.Head().Kind == schemas.RuleKind && other.To.IsZero()
		})
		if ruled && fact.Head().Kind != schemas.RuleKind {
			return nil, schemas.Errorf(schemas.Conflict, "fact %s differs from a rule: retire the rule first", schemas.Quote(req.ID))
		}
		return fact.Statements, nil
	})
}

// resolve records one event for each statement that choose returns, so that it holds for every reader who sees any of them.
func (s *Service) resolve(ctx context.Context, c *call, id string, kind item.EventKind,
	choose func(*view.View, *timeline.Fact) ([]*item.Stated, error),
) (*schemas.Fact, error) {
	targets, err := look(ctx, s, c.lens(), func(v *view.View) ([]*item.Stated, error) {
		fact, err := factByID(v, id)
		if err != nil {
			return nil, err
		}
		return choose(v, fact)
	})
	if err != nil {
		return nil, err
	}
	var at time.Time
	repeat, err := s.appendOnce(ctx, c, &at, func(a *ledger.Appender) error {
		if at = a.Now; len(targets) == 0 {
			return nil
		}
		var events []item.Event
		for _, target := range targets {
			events = append(events, item.Event{Kind: kind, Target: target.Ref, Reason: "a caller asked to " + string(kind) + " it"})
		}
		if err := a.AddAct(ctx, c.Space, c.Agent, string(kind), id); err != nil {
			return err
		}
		return a.AddEvents(ctx, events)
	})
	if err != nil {
		return nil, err
	}
	s.progress.announce(c.Space)
	lens := c.lens()
	if repeat {
		lens.KnownAt = at
	}
	return look(ctx, s, lens, func(v *view.View) (*schemas.Fact, error) {
		fact, err := factByID(v, id)
		if err != nil {
			return nil, err
		}
		return new(v.Render(fact)), nil
	})
}

// mayEnd keeps a writer from getting round a rule or a review by ending the standing value.
func mayEnd(actor access.Actor, fact *timeline.Fact, policies policies) error {
	switch head := fact.Head(); {
	case head.Kind == schemas.RuleKind:
		return actor.Need(schemas.Curator, "end a rule")
	case policies.guards(head):
		return actor.Need(schemas.Curator, "end a fact whose attribute is under review")
	}
	return nil
}
