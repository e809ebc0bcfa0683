package activities

import (
	"go.temporal.io/sdk/worker"

	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

func addContextCalls(r worker.Registry, s *memory.Service) {
	addCall(r, schemas.ContextWorkflow, operation(s, s.Context, true))
}
