package activities

import (
	"go.temporal.io/sdk/worker"

	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

// RegisterReindex adds the activities of a reindex. Each takes its state, and returns it advanced.
func RegisterReindex(r worker.ActivityRegistry, s *memory.Service) {
	add(r, schemas.PlanReindexActivity, s.PlanReindex)
	add(r, schemas.RebuildActivity, s.Rebuild)
	add(r, schemas.SwitchEmbedderActivity, s.SwitchEmbedder)
	add(r, schemas.DropVectorsActivity, s.DropOldVectors)
}
