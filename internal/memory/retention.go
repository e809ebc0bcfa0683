package memory

import (
	"context"
	"fmt"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/schemas"
)

// SetRetention sets how long a space keeps what it is told. It can empty the space, so like that it needs the admin.
func (s *Service) SetRetention(ctx context.Context, p access.Principal, req schemas.RetentionRequest) (*schemas.Retention, error) {
	c, err := s.begin(ctx, p, req, schemas.Admin)
	if err != nil {
		return nil, err
	}
	if c.User != "" {
		return nil, schemas.Errorf(schemas.Invalid, "retention holds for a whole space, so leave out user")
	}
	retention := schemas.Retention{Days: *req.Days}
	_, err = s.once(ctx, c, &schemas.Done{}, func(tx *ledger.Tx) error {
		if err := tx.SetRetention(ctx, c.Space, retention); err != nil {
			return err
		}
		return tx.AddAct(ctx, c.Space, c.Agent, "set retention", fmt.Sprintf("%d days", retention.Days))
	})
	return &retention, err
}

// Retention returns how long a space keeps what it is told.
func (s *Service) Retention(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.Retention, error) {
	c, err := s.begin(ctx, p, req, schemas.Reader)
	if err != nil {
		return nil, err
	}
	settings, err := s.Ledger.SpaceSettings(ctx, c.Space)
	return &settings.Retention, err
}
