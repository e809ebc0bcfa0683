package dispatch

import (
	"context"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/lore/lore/schemas"
)

// Consolidate implements memory.Workflows.
func (t *Temporal) Consolidate(ctx context.Context, space, id string) (*schemas.ConsolidateReport, error) {
	starting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// The SDK answers a refused duplicate with the run that has the id.
	options := client.StartWorkflowOptions{ID: "consolidate-" + id, TaskQueue: t.TaskQueue, WorkflowIDReusePolicy: enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY}
	run, err := t.Client.ExecuteWorkflow(starting, options, schemas.ConsolidateWorkflow, schemas.ConsolidateInput{Space: space})
	if err != nil {
		return nil, down(err)
	}
	var report schemas.ConsolidateReport
	if err := run.Get(ctx, &report); err != nil {
		return nil, schemas.Errorf(schemas.Unavailable, "the consolidation has not finished: %w", err)
	}
	return &report, nil
}

// Signal implements memory.Workflows.
func (t *Temporal) Signal(ctx context.Context, watch schemas.Watch, stale schemas.Stale) (running bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err = t.Client.SignalWorkflow(ctx, watch.WorkflowID, "", watch.Signal, stale)
	return err == nil, down(ignoreNotFound(err))
}

// Running implements memory.Workflows.
func (t *Temporal) Running(ctx context.Context, workflow string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	run, err := t.Client.DescribeWorkflowExecution(ctx, workflow, "")
	return run.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING, down(ignoreNotFound(err))
}
