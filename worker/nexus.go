package worker

import (
	"context"

	"go.temporal.io/sdk/worker"

	"github.com/lore/lore/internal/doors/nexus"
)

// addNexus serves the Nexus service. On a cluster, who may reach it is the operator's decision, so lore makes no endpoint there.
func (w *Worker) addNexus(ctx context.Context, tasks worker.Worker) error {
	if err := nexus.Register(tasks); err != nil || w.config.Temporal != "" {
		return err
	}
	return nexus.PointEndpoint(ctx, w.temporal.Client, w.temporal.Namespace, w.config.TaskQueue)
}
