package memory

import (
	"context"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/schemas"
)

// Nightly reports on the nightly schedule and its last run. It is the admin's, since the run covers all spaces.
func (s *Service) Nightly(ctx context.Context, p access.Principal, req schemas.Caller) (*schemas.Nightly, error) {
	if _, err := s.begin(ctx, p, req, schemas.Admin); err != nil {
		return nil, err
	}
	return s.Workflows.Nightly(ctx)
}
