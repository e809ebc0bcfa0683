package starter

import (
	"cmp"

	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

// Workflow calls lore from inside a workflow of the same namespace, as child workflows. The zero value is ready to use.
// From another namespace, use the Nexus service.
type Workflow struct {
	// TaskQueue is that of lore's workers. Empty means schemas.TaskQueue.
	TaskQueue string
}

// Child runs any of lore's one-call workflows by name.
func Child[Reply any](ctx workflow.Context, w Workflow, name string, request any) (reply *Reply, err error) {
	if _, err := measure(request); err != nil { //workflowcheck:ignore (encoding is deterministic)
		return nil, err
	}
	ctx = workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{TaskQueue: cmp.Or(w.TaskQueue, schemas.TaskQueue)})
	err = workflow.ExecuteChildWorkflow(ctx, name, request).Get(ctx, &reply)
	return reply, plain(err)
}

// Remember adds turns to a session.
func (w Workflow) Remember(ctx workflow.Context, request schemas.RememberRequest) (*schemas.RememberReply, error) {
	return Child[schemas.RememberReply](ctx, w, schemas.RememberWorkflow, request)
}

// State stores facts or rules as they are given.
func (w Workflow) State(ctx workflow.Context, request schemas.StateRequest) (*schemas.StateReply, error) {
	return Child[schemas.StateReply](ctx, w, schemas.StateWorkflow, request)
}

// Recall searches facts, rules and turns.
func (w Workflow) Recall(ctx workflow.Context, request schemas.RecallRequest) (*schemas.RecallReply, error) {
	return Child[schemas.RecallReply](ctx, w, schemas.RecallWorkflow, request)
}

// Context assembles the best prompt that fits a budget.
func (w Workflow) Context(ctx workflow.Context, request schemas.ContextRequest) (*schemas.ContextReply, error) {
	return Child[schemas.ContextReply](ctx, w, schemas.ContextWorkflow, request)
}

// Forget erases memories, and returns once that is done in every store.
func (w Workflow) Forget(ctx workflow.Context, request schemas.ForgetRequest) (*schemas.ForgetReply, error) {
	return Child[schemas.ForgetReply](ctx, w, schemas.ForgetWorkflow, request)
}
