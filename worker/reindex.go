package worker

import (
	"context"

	"go.temporal.io/sdk/worker"
)

func (w *Worker) addReindexing(context.Context, worker.Worker) error { return nil }
