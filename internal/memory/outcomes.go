package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/item"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/team"
	"github.com/lore/lore/schemas"
)

// RecordOutcome stores how an attempt ended, for the night to learn from. The weights of what its receipt showed move at once.
func (s *Service) RecordOutcome(ctx context.Context, p access.Principal, req schemas.OutcomeRequest) (*schemas.OutcomeReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Writer)
	if err != nil {
		return nil, err
	}
	used, err := s.usedIn(ctx, c, req.Receipt)
	if err != nil {
		return nil, err
	}
	outcome := &team.Entry{ID: ledger.NewID(), Kind: team.Outcome, Author: c.Agent, Session: req.Session, Body: team.Body{
		Audience: c.teams(), Text: req.TaskType, Steps: slices.Clone(req.Steps), Tally: schemas.Tally{Tries: 1},
		With: slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(req.With))), func(agent string) bool { return agent == c.Agent }),
	}}
	outcome.Reword(clean)
	if *req.Success {
		outcome.Tally.Successes = 1
	}
	reply := &schemas.OutcomeReply{ID: outcome.ID, Weighed: len(used)}
	_, err = s.appendOnce(ctx, c, reply, func(a *ledger.Appender) error {
		if _, err := a.AddTeamEntry(ctx, outcome); err != nil {
			return err
		}
		return a.MoveWeights(ctx, used, team.Nudge(*req.Success))
	})
	return reply, err
}

// usedIn returns what one of the caller's reads showed as holding.
func (s *Service) usedIn(ctx context.Context, c *call, id string) (used []item.Ref, err error) {
	if id == "" {
		return nil, nil
	}
	receipt, err := s.Ledger.Receipt(ctx, c.Space, id)
	if err != nil {
		return nil, err
	}
	if receipt == nil || !c.made(receipt.Agent, receipt.User) || receipt.Memory != c.place.Memory {
		return nil, schemas.Errorf(schemas.NotFound, "there is no receipt %s of this agent and user", schemas.Quote(id))
	}
	for _, shown := range receipt.Shown {
		if !shown.Stale && shown.Why != correctedWhy {
			used = append(used, shown.Ref)
		}
	}
	return item.Sorted(used), nil
}

// weigh scales the scores of the hits whose weight outcomes have moved. Weights only refine an order, so a fault leaves them out.
func (r *search) weigh(ctx context.Context) {
	if len(r.hits) == 0 {
		return
	}
	positions := make([]int64, len(r.hits))
	for i, hit := range r.hits {
		positions[i] = hit.ref().Pos
	}
	var weights map[item.Ref]int
	var err error
	r.view.Unlocked(func() { weights, err = r.Ledger.Weights(ctx, r.view.Place, positions) })
	if err != nil {
		r.Log.WarnContext(ctx, "cannot read the weights of a search's hits", "cause", err)
	}
	for i, hit := range r.hits {
		switch points, moved := weights[hit.ref()]; {
		case moved && points > team.NeutralWeight:
			r.hits[i].Score, r.hits[i].Why = team.Weigh(hit.Score, points), hit.Why+"; it has helped before"
		case moved && points < team.NeutralWeight:
			r.hits[i].Score, r.hits[i].Why = team.Weigh(hit.Score, points), hit.Why+"; it has misled before"
		}
	}
}
