package worker

import (
	"context"

	"go.temporal.io/sdk/worker"
)

func (w *Worker) addConsolidation(context.Context, worker.Worker) error { return nil }
