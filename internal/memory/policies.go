package memory

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// SetPolicy sets how later statements of an attribute meet earlier ones, for every user of the space.
func (s *Service) SetPolicy(ctx context.Context, p access.Principal, req schemas.PolicyRequest) (*schemas.Policy, error) {
	c, err := s.begin(ctx, p, req, schemas.Curator)
	if err != nil {
		return nil, err
	}
	if err := c.Unbound("set a policy, which holds for every user"); err != nil {
		return nil, err
	}
	_, err = s.once(ctx, c, &schemas.Done{}, func(tx *ledger.Tx) error {
		if err := tx.SetPolicy(ctx, c.Space, policyName(req.Attribute), req.Policy); err != nil {
			return err
		}
		return tx.AddAct(ctx, c.Space, c.Agent, "set policy", fmt.Sprintf("%q: %s", req.Attribute, req.Conflict))
	})
	return &req.Policy, err
}

// Policies lists a space's policies.
func (s *Service) Policies(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.PoliciesReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	all, err := s.Ledger.Policies(ctx, c.Space)
	reply := &schemas.PoliciesReply{Policies: []schemas.Policy{}}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		reply.Policies = append(reply.Policies, all[name])
	}
	return reply, err
}
