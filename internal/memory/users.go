package memory

import (
	"context"
	"slices"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/schemas"
)

// Users lists the users of whom the caller may see something.
func (s *Service) Users(ctx context.Context, p access.Principal, req schemas.PageRequest) (*schemas.UsersReply, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	var users []schemas.User
	for after := req.Cursor; len(users) <= req.Size(); {
		places, err := s.Ledger.Places(ctx, c.Space, after, req.Size()+1-len(users))
		if err != nil {
			return nil, err
		}
		if len(places) == 0 {
			break
		}
		for _, place := range places {
			if after = place.User; c.Bound && place.User != c.User {
				continue
			}
			labels, err := s.Ledger.LabelsIn(ctx, place.Memory)
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(labels, c.Sees) {
				users = append(users, schemas.User{ID: place.User})
			}
		}
	}
	reply := &schemas.UsersReply{}
	reply.Users, reply.Paged = cut(users, req, func(u schemas.User) string { return u.ID })
	return reply, nil
}

// Spaces lists the spaces.
func (s *Service) Spaces(ctx context.Context, p access.Principal, req schemas.PageRequest) (*schemas.SpacesReply, error) {
	if _, err := s.begin(ctx, p, req, schemas.Admin); err != nil {
		return nil, err
	}
	spaces, err := s.Ledger.Spaces(ctx, req.Cursor, req.Size()+1)
	reply := &schemas.SpacesReply{}
	reply.Spaces, reply.Paged = cut(spaces, req, func(space string) string { return space })
	return reply, err
}
