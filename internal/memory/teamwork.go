package memory

import (
	"context"

	"github.com/lore/lore/internal/prompt"
	"github.com/lore/lore/internal/view"
)

// teamContext returns the corrections and the board for the fresh part of a context, most important first.
func (s *Service) teamContext(context.Context, *call, *view.View, string) (corrections, board []prompt.Entry, err error) {
	return nil, nil, nil
}
