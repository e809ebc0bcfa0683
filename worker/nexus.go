package worker

import (
	"context"

	"go.temporal.io/sdk/worker"
)

func (w *Worker) addNexus(context.Context, worker.Worker) error { return nil }
