package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

// followTime lets every process notice a change of embedder before the old vectors go.
const followTime = 5 * time.Second

// Reindex makes the indexes agree with the ledger, and moves to the next embedder if the workers have one. Reads use
// the old vectors until the new are complete. It waits out any outage, and goes behind other queued work.
func Reindex(ctx workflow.Context, state schemas.Reindexing) (schemas.Reindexing, error) {
	if err := workflow.SetQueryHandler(ctx, schemas.StatusQuery, func() (schemas.Reindexing, error) { return state, nil }); err != nil {
		return state, err
	}
	advance := func(activity string) error {
		var next schemas.Reindexing
		err := queued(ctx, untilDone, temporal.Priority{PriorityKey: 5}, activity, state).Get(ctx, &next)
		if err == nil {
			state = next
		}
		return err
	}
	for !workflow.GetInfo(ctx).GetContinueAsNewSuggested() {
		var err error
		switch {
		case state.Embedder == "":
			err = advance(schemas.PlanReindexActivity)
		case !state.Passed:
			err = advance(schemas.RebuildActivity)
		case state.From != "" && !state.Switched:
			err = advance(schemas.SwitchEmbedderActivity)
		default:
			if state.Switched {
				err = workflow.Sleep(ctx, followTime)
			}
			if err == nil {
				err = advance(schemas.DropVectorsActivity)
			}
			return state, err
		}
		if err != nil {
			return state, err
		}
	}
	return state, workflow.NewContinueAsNewError(ctx, schemas.ReindexWorkflow, state)
}
