package activities

import (
	"context"
	"encoding/json"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/workflows"
)

// RegisterCalls adds the workflows that are one operation each, with their activities.
func RegisterCalls(r worker.Registry, s *memory.Service) {
	addCall(r, schemas.RememberWorkflow, operation(s, s.Remember, true))
	addCall(r, schemas.StateWorkflow, operation(s, s.State, true))
	addCall(r, schemas.RecallWorkflow, operation(s, s.Recall, true))
	addCall(r, schemas.ForgetWorkflow, operation(s, s.Forget, false))
	addCall(r, schemas.ContextWorkflow, operation(s, s.Context, true))
	addCall(r, schemas.SyncWorkflow, operation(s, s.Sync, true))
	addCall(r, schemas.PostWorkflow, operation(s, s.Post, true))
	addCall(r, schemas.OutcomeWorkflow, operation(s, s.RecordOutcome, true))
	addCall(r, schemas.AdviceWorkflow, operation(s, s.Advise, true))
	addCall(r, schemas.WatchWorkflow, operation(s, s.Watch, false))
}

type rawCall = func(context.Context, json.RawMessage) (json.RawMessage, error)

func addCall(r worker.Registry, name string, call rawCall) {
	r.RegisterWorkflowWithOptions(workflows.Call, workflow.RegisterOptions{Name: name})
	add(r, name, call)
}

// operation runs an operation as the admin. Its request id defaults to one that all attempts of the activity share.
// If its input or reply holds text, the run is recorded first, even for a body that is then refused.
func operation[Req, Reply any](s *memory.Service, op func(context.Context, access.Principal, Req) (Reply, error), holdsText bool) rawCall {
	return func(ctx context.Context, body json.RawMessage) (json.RawMessage, error) {
		info := activity.GetInfo(ctx)
		if holdsText {
			var from schemas.Caller
			_ = json.Unmarshal(body, &from) // Whatever can be read says whose text it is. Decode reports the rest.
			if err := s.CarriesText(ctx, from, info.WorkflowExecution.ID, info.WorkflowExecution.RunID); err != nil {
				return nil, err
			}
		}
		var req Req
		if err := schemas.Decode(body, &req); err != nil {
			return nil, err
		}
		any(&req).(interface{ Once(string) }).Once(info.WorkflowExecution.RunID)
		reply, err := op(ctx, access.Admin, req)
		if err != nil {
			return nil, err
		}
		encoded, err := json.Marshal(reply)
		if err != nil {
			return nil, err
		}
		return encoded, schemas.CheckSize("the reply, which Temporal must carry,", len(encoded), schemas.MaxPayloadBytes, "bytes")
	}
}
