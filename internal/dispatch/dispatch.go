// Package dispatch is how operations reach Temporal. Only ids cross it.
package dispatch

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
	commonpb "go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/lore/lore/schemas"
	"github.com/lore/lore/workflows"
)

const (
	// patience bounds one call, during which the SDK retries. Past it Temporal counts as down.
	patience = 10 * time.Second
	// taskTimeout is how soon a session moves on from a worker that died during a workflow task.
	taskTimeout = 4 * time.Second
	// finishing is how long a run may take to end by itself before it is deleted.
	finishing = 5 * time.Second
)

// Temporal implements memory.Workflows.
type Temporal struct {
	Client               client.Client
	Namespace, TaskQueue string
	// ScrubFiles and DiskFailing are set when the server is embedded, and its files are lore's.
	ScrubFiles  func(context.Context) error
	DiskFailing func() bool

	wakes wakes
}

func down(err error) error {
	if err == nil {
		return nil
	}
	return schemas.Errorf(schemas.Unavailable, "Temporal is unavailable: %w", err)
}

func (t *Temporal) options(space, id string) client.StartWorkflowOptions {
	return client.StartWorkflowOptions{
		ID: id, TaskQueue: t.TaskQueue, WorkflowTaskTimeout: taskTimeout,
		TypedSearchAttributes: temporal.NewSearchAttributes(workflows.SpaceAttribute.ValueSet(space)),
	}
}

// unstarted is down for a failure to start a workflow, which a full disk causes without saying so.
func (t *Temporal) unstarted(err error) error {
	if err != nil && t.DiskFailing != nil && t.DiskFailing() {
		err = errors.New("the disk of the data folder is full or failing")
	}
	return down(err)
}

// Wake implements memory.Workflows.
func (t *Temporal) Wake(ctx context.Context, key schemas.SessionKey, wake schemas.Wake) error {
	return t.wakes.send(ctx, key, wake, func(merged schemas.Wake) error {
		// It speaks for several callers, so it outlives the one that happens to send it.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		options, input := t.options(key.Space, key.WorkflowID()), schemas.SessionInput{SessionKey: key}
		_, err := t.Client.SignalWithStartWorkflow(ctx, options.ID, schemas.WakeSignal, merged, options, schemas.SessionWorkflow, input)
		return t.unstarted(err)
	})
}

// Erase implements memory.Workflows. Each sweep asks again, so it looks before it starts: a refused start leaves a history
// that a scrub must wait out, and signals would fill the run's own during a long outage.
func (t *Temporal) Erase(ctx context.Context, space, id string) (wait func(context.Context) error, err error) {
	options := t.options(space, "erase-"+id)
	wait = func(ctx context.Context) error { return t.Client.GetWorkflow(ctx, options.ID, "").Get(ctx, nil) }
	if running, err := t.Running(ctx, options.ID); running || err != nil {
		return wait, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	options.WorkflowIDConflictPolicy = enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING
	_, err = t.Client.ExecuteWorkflow(ctx, options, schemas.EraseWorkflow, id)
	return wait, t.unstarted(err)
}

// DeleteRun implements memory.Workflows. It first lets the run finish, so that its caller still gets a reply.
// A cluster deletes in its own time; only the embedded server is waited for, since its files are scrubbed next.
func (t *Temporal) DeleteRun(ctx context.Context, workflow, run string) error {
	ending, cancel := context.WithTimeout(ctx, finishing)
	defer cancel()
	if t.Client.SignalWorkflow(ending, workflow, run, schemas.CloseSignal, nil) == nil {
		// How it ends does not matter.
		_ = t.Client.GetWorkflow(ending, workflow, run).GetWithOptions(ending, nil, client.WorkflowRunGetOptions{DisableFollowingRuns: true})
	}
	_, err := t.Client.WorkflowService().DeleteWorkflowExecution(ctx, &workflowservice.DeleteWorkflowExecutionRequest{
		Namespace: t.Namespace, WorkflowExecution: &commonpb.WorkflowExecution{WorkflowId: workflow, RunId: run},
	})
	if err != nil || t.ScrubFiles == nil {
		return down(ignoreNotFound(err))
	}
	_, err = backoff.Retry(ctx, func() (_ struct{}, err error) {
		if _, err = t.Client.DescribeWorkflowExecution(ctx, workflow, run); err == nil {
			err = errors.New("a deleted run is still there")
		}
		return struct{}{}, ignoreNotFound(err)
	}, backoff.WithBackOff(backoff.NewConstantBackOff(20*time.Millisecond)), backoff.WithMaxElapsedTime(patience))
	return down(err)
}

func ignoreNotFound(err error) error {
	if _, absent := errors.AsType[*serviceerror.NotFound](err); absent {
		return nil
	}
	return err
}

// Scrub implements memory.Workflows.
func (t *Temporal) Scrub(ctx context.Context) error {
	if t.ScrubFiles == nil {
		return nil
	}
	return t.ScrubFiles(ctx)
}

// Ping implements memory.Workflows.
func (t *Temporal) Ping(ctx context.Context) error {
	_, err := t.Client.CheckHealth(ctx, nil)
	return down(err)
}
