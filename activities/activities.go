// Package activities offers lore's operations to its workflows. Each activity is one effect that may be repeated.
package activities

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"

	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/workflows"
)

// longestRetryAfter bounds how long a model's server can put off the next attempt.
const longestRetryAfter = 5 * time.Minute

// Register adds the activities of sessions and erasures to a worker.
func Register(r worker.ActivityRegistry, s *memory.Service) {
	add(r, schemas.PlanActivity, s.Plan)
	add(r, schemas.HoldActivity, s.Hold)
	add(r, schemas.RuleActivity, s.Rule)
	add(r, schemas.StoreActivity, operation(s, s.Store, true))
	for _, step := range schemas.Steps {
		add(r, string(step), func(ctx context.Context, key schemas.SessionKey) (*schemas.StepReport, error) {
			return s.Work(ctx, key, step)
		})
	}
	addErasing(r, schemas.EraseLedgerActivity, s.EraseLedger)
	addErasing(r, schemas.EraseIndexesActivity, s.EraseIndexes)
	addErasing(r, schemas.EraseRunsActivity, s.EraseRuns)
	addErasing(r, schemas.ScrubFilesActivity, s.ScrubFiles)
}

func addErasing(r worker.ActivityRegistry, name string, step func(ctx context.Context, erasure string) error) {
	add(r, name, func(ctx context.Context, erasure string) (schemas.Done, error) {
		return schemas.Done{}, step(ctx, erasure)
	})
}

// add registers an activity that heartbeats while it runs, and whose errors tell Temporal whether to retry.
func add[In, Out any](r worker.ActivityRegistry, name string, fn func(context.Context, In) (Out, error)) {
	r.RegisterActivityWithOptions(func(ctx context.Context, in In) (Out, error) {
		if activity.GetInfo(ctx).HeartbeatTimeout > 0 {
			defer heartbeat(ctx)()
		}
		out, err := fn(ctx, in)
		return out, translate(err)
	}, activity.RegisterOptions{Name: name})
}

func heartbeat(ctx context.Context) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for tick := time.Tick(workflows.HeartbeatTimeout / 4); ; {
			select {
			case <-tick:
				activity.RecordHeartbeat(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
	return stop
}

// translate is the one place where lore's errors become Temporal's.
func translate(err error) error {
	if err == nil {
		return nil
	}
	code := schemas.CodeOf(err)
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) { // The worker is stopping, or ran out of time.
		code = schemas.Unavailable
	}
	options := temporal.ApplicationErrorOptions{NonRetryable: !code.Retryable()}
	if failed, ok := errors.AsType[*model.Error](err); ok && code == schemas.Internal {
		code, options = schemas.ModelFailed, temporal.ApplicationErrorOptions{NonRetryable: failed.Permanent, NextRetryDelay: min(failed.RetryAfter, longestRetryAfter)}
	}
	return temporal.NewApplicationErrorWithOptions(err.Error(), string(code), options)
}
