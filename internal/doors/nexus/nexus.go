// Package nexus offers lore's one-call workflows to workflows in other namespaces.
package nexus

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/nexus-rpc/sdk-go/nexus"
	nexuspb "go.temporal.io/api/nexus/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporalnexus"
	"go.temporal.io/sdk/worker"

	"github.com/lore/lore/schemas"
)

// Register adds the service to a worker. Each operation is a run of the workflow of the same name, so a forget finds and
// deletes the text that passed through it.
func Register(r worker.NexusServiceRegistry) error {
	service := nexus.NewService(schemas.NexusService)
	for _, name := range schemas.NexusOperations {
		start := func(ctx context.Context, body json.RawMessage, o nexus.StartOperationOptions) (temporalnexus.WorkflowHandle[json.RawMessage], error) {
			// Temporal keeps the request id when it retries a start, which then meets the run that it began.
			return temporalnexus.ExecuteUntypedWorkflow[json.RawMessage](ctx, o, client.StartWorkflowOptions{ID: "nexus-" + o.RequestID}, name, body)
		}
		operation, err := temporalnexus.NewWorkflowRunOperationWithOptions(
			temporalnexus.WorkflowRunOperationOptions[json.RawMessage, json.RawMessage]{Name: name, Handler: start})
		if err == nil {
			err = service.Register(operation)
		}
		if err != nil {
			return err
		}
	}
	r.RegisterNexusService(service)
	return nil
}

// PointEndpoint makes the endpoint that is named after the service lead to a task queue, creating it if need be.
func PointEndpoint(ctx context.Context, c client.Client, namespace, taskQueue string) error {
	target := &nexuspb.EndpointTarget_Worker{Namespace: namespace, TaskQueue: taskQueue}
	spec := &nexuspb.EndpointSpec{Name: schemas.NexusService, Target: &nexuspb.EndpointTarget{Variant: &nexuspb.EndpointTarget_Worker_{Worker: target}}}
	operator := c.OperatorService()
	listed, err := operator.ListNexusEndpoints(ctx, &operatorservice.ListNexusEndpointsRequest{Name: spec.Name, PageSize: 1})
	switch known := listed.GetEndpoints(); {
	case err != nil:
	case len(known) == 0:
		_, err = operator.CreateNexusEndpoint(ctx, &operatorservice.CreateNexusEndpointRequest{Spec: spec})
	case known[0].GetSpec().GetTarget().GetWorker().GetTaskQueue() != taskQueue:
		_, err = operator.UpdateNexusEndpoint(ctx, &operatorservice.UpdateNexusEndpointRequest{Id: known[0].Id, Version: known[0].Version, Spec: spec})
	}
	if err != nil {
		return fmt.Errorf("cannot set up the Nexus endpoint %q: %w", spec.Name, err)
	}
	return nil
}
