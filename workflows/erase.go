package workflows

import (
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

// Erase carries out one forget in every store. It waits out any outage, and goes ahead of other queued work.
func Erase(ctx workflow.Context, erasure string) error {
	for _, step := range []string{schemas.EraseLedgerActivity, schemas.EraseIndexesActivity, schemas.EraseRunsActivity, schemas.ScrubFilesActivity} {
		if err := queued(ctx, untilDone, temporal.Priority{PriorityKey: 1}, step, erasure).Get(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}
