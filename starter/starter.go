// Package starter is the Go client for orchestrators. It needs only a Temporal connection: whoever reaches lore's
// namespace is trusted as the admin, and acts as an agent by naming it.
//
// Use a Client from plain code, and Workflow from inside your own workflows. Text sent either way stays in lore's runs
// until their retention ends or a forget deletes them. A call from your workflow is also in that workflow's history,
// which is yours to look after.
package starter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/lore/lore/schemas"
)

// Client calls lore from plain code. Its errors carry a schemas.Code, which schemas.CodeOf reads.
type Client struct {
	Temporal client.Client
	// TaskQueue is that of lore's workers. Empty means schemas.TaskQueue.
	TaskQueue string
}

// New returns a Client on the usual task queue.
func New(temporal client.Client) *Client { return &Client{Temporal: temporal} }

func (c *Client) options() client.StartWorkflowOptions {
	return client.StartWorkflowOptions{TaskQueue: cmp.Or(c.TaskQueue, schemas.TaskQueue)}
}

// Call runs any of lore's one-call workflows by name.
func Call[Reply any](ctx context.Context, c *Client, workflow string, request any) (reply *Reply, err error) {
	if _, err := measure(request); err != nil {
		return nil, err
	}
	run, err := c.Temporal.ExecuteWorkflow(ctx, c.options(), workflow, request)
	if err == nil {
		err = run.Get(ctx, &reply)
	}
	return reply, plain(err)
}

// measure refuses a request that Temporal would, and less clearly.
func measure(request any) (bytes int, err error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return 0, err
	}
	return len(encoded), schemas.CheckSize("the request, which Temporal must carry,", len(encoded), schemas.MaxPayloadBytes, "bytes")
}

// largestUpdate keeps ten updates, which one workflow task may take together, under the 4 MiB at which Temporal ends the run.
const largestUpdate = 256 << 10

// Remember adds turns to a session, through the session's own workflow, which it starts if need be.
// A large request gets a workflow of its own.
func (c *Client) Remember(ctx context.Context, request schemas.RememberRequest) (reply *schemas.RememberReply, err error) {
	key := schemas.SessionKey{Space: request.Space, User: request.User, Session: request.Session}
	if err := cmp.Or(schemas.CheckCaller(request.Caller), request.Validate()); err != nil { // Before a workflow is started for it.
		return nil, err
	}
	if bytes, err := measure(request); err != nil || bytes > largestUpdate {
		return Call[schemas.RememberReply](ctx, c, schemas.RememberWorkflow, request)
	}
	start := c.options()
	start.ID, start.WorkflowIDConflictPolicy = key.WorkflowID(), enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING
	update, err := c.Temporal.UpdateWithStartWorkflow(ctx, client.UpdateWithStartWorkflowOptions{
		StartWorkflowOperation: c.Temporal.NewWithStartWorkflowOperation(start, schemas.SessionWorkflow, key),
		UpdateOptions: client.UpdateWorkflowOptions{
			UpdateName: schemas.RememberUpdate, Args: []any{request}, WaitForStage: client.WorkflowUpdateStageCompleted,
		},
	})
	if err == nil {
		err = update.Get(ctx, &reply)
	}
	return reply, plain(err)
}

// State stores facts or rules as they are given.
func (c *Client) State(ctx context.Context, request schemas.StateRequest) (*schemas.StateReply, error) {
	return Call[schemas.StateReply](ctx, c, schemas.StateWorkflow, request)
}

// Recall searches facts, rules and turns.
func (c *Client) Recall(ctx context.Context, request schemas.RecallRequest) (*schemas.RecallReply, error) {
	return Call[schemas.RecallReply](ctx, c, schemas.RecallWorkflow, request)
}

// Context assembles the best prompt that fits a budget.
func (c *Client) Context(ctx context.Context, request schemas.ContextRequest) (*schemas.ContextReply, error) {
	return Call[schemas.ContextReply](ctx, c, schemas.ContextWorkflow, request)
}

// Forget erases memories, and returns once that is done in every store.
func (c *Client) Forget(ctx context.Context, request schemas.ForgetRequest) (*schemas.ForgetReply, error) {
	return Call[schemas.ForgetReply](ctx, c, schemas.ForgetWorkflow, request)
}

// Status asks a session's workflow what it is doing.
func (c *Client) Status(ctx context.Context, session schemas.SessionKey) (status *schemas.SessionStatus, err error) {
	answer, err := c.Temporal.QueryWorkflow(ctx, session.WorkflowID(), "", schemas.StatusQuery)
	if err == nil {
		err = answer.Get(&status)
	}
	return status, err
}

// CloseSession has a session's workflow finish its work and close now, and waits for that. The next write opens it again.
func (c *Client) CloseSession(ctx context.Context, session schemas.SessionKey) error {
	if err := c.Temporal.SignalWorkflow(ctx, session.WorkflowID(), "", schemas.CloseSignal, nil); err != nil {
		return err
	}
	return c.Temporal.GetWorkflow(ctx, session.WorkflowID(), "").Get(ctx, nil)
}

// plain turns lore's refusals back into what they were before Temporal wrapped them.
func plain(err error) error {
	if refusal, ok := errors.AsType[*temporal.ApplicationError](err); ok && refusal.Type() != "" {
		return schemas.Errorf(schemas.Code(refusal.Type()), "%s", refusal.Message())
	}
	return err
}
