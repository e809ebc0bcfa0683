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
	type chore = func(context.Context, schemas.Chore) (*schemas.ChoreReport, error)
	for i, do := range []chore{s.CatchUp, s.ApplyRetention, s.RepairIndexes, s.Learn, s.Merge} {
		add(r, schemas.Chores[i], do)
	}
}
