package starter

import (
	"context"

	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

// Consolidate does the night's work for one space now, or with "" for all that are due.
func (c *Client) Consolidate(ctx context.Context, space string) (*schemas.ConsolidateReport, error) {
	return Call[schemas.ConsolidateReport](ctx, c, schemas.ConsolidateWorkflow, schemas.ConsolidateInput{Space: space})
}

// Sync gets an agent's corrections, and publishes its summary and beliefs.
func (w Workflow) Sync(ctx workflow.Context, request schemas.SyncRequest) (*schemas.SyncReply, error) {
	return Child[schemas.SyncReply](ctx, w, schemas.SyncWorkflow, request)
}

// Post makes one change to a team's board.
func (w Workflow) Post(ctx workflow.Context, request schemas.PostRequest) (*schemas.Board, error) {
	return Child[schemas.Board](ctx, w, schemas.PostWorkflow, request)
}

// RecordOutcome records how an agent's attempt at a task ended.
func (w Workflow) RecordOutcome(ctx workflow.Context, request schemas.OutcomeRequest) (*schemas.OutcomeReply, error) {
	return Child[schemas.OutcomeReply](ctx, w, schemas.OutcomeWorkflow, request)
}

// Advise says who should do a type of task, and how.
func (w Workflow) Advise(ctx workflow.Context, request schemas.AdviceRequest) (*schemas.Advice, error) {
	return Child[schemas.Advice](ctx, w, schemas.AdviceWorkflow, request)
}

// Watch returns a channel that gets a schemas.Stale whenever one of the agents goes stale, from now until the calling workflow
// ends. It covers their reads for one user, or for none. Naming no agents watches them all.
func (w Workflow) Watch(ctx workflow.Context, space, user string, agents ...string) (workflow.ReceiveChannel, error) {
	_, err := Child[schemas.Watch](ctx, w, schemas.WatchWorkflow, schemas.WatchRequest{
		Caller: schemas.Caller{Space: space, User: user},
		Watch:  schemas.Watch{WorkflowID: workflow.GetInfo(ctx).WorkflowExecution.ID, Agents: agents},
	})
	return workflow.GetSignalChannel(ctx, schemas.StaleSignal), err
}
