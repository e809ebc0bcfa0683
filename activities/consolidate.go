package activities

import (
	"context"

	"go.temporal.io/sdk/worker"

	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

// RegisterChores adds the activities of a consolidation to a worker.
func RegisterChores(r worker.ActivityRegistry, s *memory.Service) {
	add(r, schemas.CheckIndexesActivity, func(ctx context.Context, _ schemas.Chore) (bool, error) { return s.IndexesDrifted(ctx) })
	add(r, schemas.DueSpacesActivity, s.DueSpaces)
	add(r, schemas.ExpireReceiptsActivity, s.ExpireReceipts)
	add(r, schemas.CatchUpActivity, s.CatchUp)
	add(r, schemas.RetentionActivity, s.ApplyRetention)
	add(r, schemas.RepairActivity, s.RepairIndexes)
	add(r, schemas.LearnActivity, s.Learn)
	add(r, schemas.MergeActivity, s.Merge)
}
