package memory

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// PutAgent makes an agent or rotates its key. What the request leaves out stays as it was, so a rotation never widens a key.
func (s *Service) PutAgent(ctx context.Context, p access.Principal, req schemas.AgentRequest) (*schemas.AgentReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Admin)
	if err != nil {
		return nil, err
	}
	known, err := s.Ledger.Agent(ctx, c.Space, req.ID)
	if err != nil {
		return nil, err
	}
	agent, action := ledger.Agent{Space: c.Space}, "add agent"
	if known != nil {
		agent, action = *known, "rotate key"
	}
	agent.ID, agent.Role, agent.User = req.ID, cmp.Or(req.Role, agent.Role, schemas.Writer), cmp.Or(req.User, agent.User)
	if req.Teams != nil || agent.Teams == nil {
		agent.Teams = append([]string{}, req.Teams...)
	}
	seed := rand.Text()
	_, err = s.once(ctx, c, &seed, func(tx *ledger.Tx) error {
		agent.KeyHash = hashKey(s.keyFrom(seed))
		if err := tx.PutAgent(ctx, agent); err != nil {
			return err
		}
		teams := access.Actor{Teams: agent.Teams}.Label(schemas.Scope{}).Scope.Audience
		if err := tx.WithdrawStances(ctx, c.Space, agent.ID, teams); err != nil {
			return err
		}
		return tx.AddAct(ctx, c.Space, c.Agent, action, fmt.Sprintf("%q, role %s, teams %q", agent.ID, agent.Role, agent.Teams))
	})
	return &schemas.AgentReply{Agent: agent.Agent, Key: s.keyFrom(seed)}, err
}

// RevokeAgent removes an agent and its key. What it wrote stays, but for the summaries and beliefs that it can no longer change.
func (s *Service) RevokeAgent(ctx context.Context, p access.Principal, req schemas.IDRequest) (*schemas.Done, error) {
	c, err := s.begin(ctx, p, req, schemas.Admin)
	if err != nil {
		return nil, err
	}
	return &schemas.Done{}, s.Ledger.Write(ctx, func(tx *ledger.Tx) error {
		found, err := tx.DeleteAgent(ctx, c.Space, req.ID)
		if err != nil {
			return err
		}
		if !found {
			return schemas.Errorf(schemas.NotFound, "there is no agent %s", schemas.Quote(req.ID))
		}
		if err := tx.WithdrawStances(ctx, c.Space, req.ID, nil); err != nil {
			return err
		}
		return tx.AddAct(ctx, c.Space, c.Agent, "revoke agent", fmt.Sprintf("%q", req.ID))
	})
}

// Agents lists a space's agents.
func (s *Service) Agents(ctx context.Context, p access.Principal, req schemas.PageRequest) (*schemas.AgentsReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Admin)
	if err != nil {
		return nil, err
	}
	stored, err := s.Ledger.Agents(ctx, c.Space, req.Cursor, req.Size()+1)
	agents := make([]schemas.Agent, len(stored))
	for i, agent := range stored {
		agents[i] = agent.Agent
	}
	reply := &schemas.AgentsReply{}
	reply.Agents, reply.Paged = cut(agents, req, func(a schemas.Agent) string { return a.ID })
	return reply, err
}

// Acts lists a space's administrative acts.
func (s *Service) Acts(ctx context.Context, p access.Principal, req schemas.PageRequest) (*schemas.ActsReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Admin)
	if err != nil {
		return nil, err
	}
	acts, err := s.Ledger.Acts(ctx, c.Space, req.Cursor, req.Size()+1)
	reply := &schemas.ActsReply{}
	reply.Acts, reply.Paged = cut(acts, req, func(a schemas.Act) string { return a.ID })
	return reply, err
}
