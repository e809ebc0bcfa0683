package dispatch

import (
	"context"
	"errors"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/lore/lore/schemas"
)

// StartReindex implements memory.Reindexer.
func (t *Temporal) StartReindex(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := t.Client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: schemas.ReindexID, TaskQueue: t.TaskQueue, WorkflowTaskTimeout: taskTimeout,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}, schemas.ReindexWorkflow)
	return down(err)
}

// LatestReindex implements memory.Reindexer.
func (t *Temporal) LatestReindex(ctx context.Context) (*schemas.ReindexReply, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	run, err := t.Client.DescribeWorkflowExecution(ctx, schemas.ReindexID, "")
	if err != nil {
		return nil, down(ignoreNotFound(err))
	}
	info, reply := run.GetWorkflowExecutionInfo(), &schemas.ReindexReply{}
	if reply.Running = info.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING; !reply.Running {
		err := t.Client.GetWorkflow(ctx, schemas.ReindexID, info.GetExecution().GetRunId()).Get(ctx, &reply.Reindexing)
		if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok {
			reply.Problem = failure.Message()
		} else if _, ended := errors.AsType[*temporal.WorkflowExecutionError](err); ended {
			reply.Problem = "it was stopped in Temporal"
		} else if err != nil {
			return nil, down(err)
		}
		return reply, nil
	}
	for _, activity := range run.GetPendingActivities() {
		if activity.GetState() == enums.PENDING_ACTIVITY_STATE_SCHEDULED {
			reply.Problem = activity.GetLastFailure().GetMessage()
		}
	}
	state, err := t.Client.QueryWorkflow(ctx, schemas.ReindexID, "", schemas.StatusQuery)
	if err != nil {
		return nil, down(err)
	}
	return reply, state.Get(&reply.Reindexing)
}
