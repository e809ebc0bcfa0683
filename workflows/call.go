package workflows

import (
	"cmp"
	"encoding/json"

	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

// Call is every workflow that is one operation, such as Remember and Recall: the HTTP body in and the HTTP reply out.
// It runs the activity that has the workflow's own name. The body stays raw so that it is decoded as strictly as over HTTP.
func Call(ctx workflow.Context, body json.RawMessage) (reply json.RawMessage, err error) {
	var from schemas.Caller
	if json.Unmarshal(body, &from) == nil && schemas.CheckCaller(from) == nil {
		if err := tagSpace(ctx, cmp.Or(from.Space, schemas.DefaultSpace)); err != nil {
			return nil, err
		}
	}
	err = local(ctx, whileDown, workflow.GetInfo(ctx).WorkflowType.Name, body).Get(ctx, &reply)
	discard(ctx, schemas.CloseSignal) // A forget sends it to every run that it is about to delete.
	return reply, err
}
