package worker

import (
	"context"

	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/activities"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/workflows"
)

func (w *Worker) addReindexing(_ context.Context, tasks worker.Worker) error {
	tasks.RegisterWorkflowWithOptions(workflows.Reindex, workflow.RegisterOptions{Name: schemas.ReindexWorkflow})
	activities.RegisterReindex(tasks, w.service)
	return nil
}
