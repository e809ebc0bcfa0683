package e2e

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/workflowservice/v1"
	sdk "go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
)

func callByNexus(ctx workflow.Context, operation string, body json.RawMessage) (reply json.RawMessage, err error) {
	options := workflow.NexusOperationOptions{ScheduleToCloseTimeout: time.Minute}
	err = workflow.NewNexusClient(schemas.NexusService, schemas.NexusService).ExecuteOperation(ctx, operation, body, options).Get(ctx, &reply)
	return reply, err
}

// foreignNamespace returns a function that calls an operation from a workflow in a new namespace.
func foreignNamespace(t *testing.T, c caller) func(operation string, request, reply any) error {
	name, home := loretest.Name(), c.temporal()
	_, err := home.WorkflowService().RegisterNamespace(t.Context(), &workflowservice.RegisterNamespaceRequest{
		Namespace: name, WorkflowExecutionRetentionPeriod: durationpb.New(24 * time.Hour),
	})
	require.NoError(t, err)
	foreign, err := sdk.NewClientFromExisting(home, sdk.Options{Namespace: name, Logger: log.NewStructuredLogger(loretest.Config("").Log)})
	require.NoError(t, err)
	t.Cleanup(foreign.Close)
	tasks := worker.New(foreign, name, worker.Options{})
	tasks.RegisterWorkflow(callByNexus)
	require.NoError(t, tasks.Start())
	t.Cleanup(tasks.Stop)
	return func(operation string, request, reply any) error {
		body, err := json.Marshal(request)
		require.NoError(t, err)
		run, err := foreign.ExecuteWorkflow(t.Context(), sdk.StartWorkflowOptions{TaskQueue: name}, callByNexus, operation, json.RawMessage(body))
		require.NoError(t, err)
		return run.Get(t.Context(), reply)
	}
}

func TestNexusServesAnotherNamespace(t *testing.T) {
	ana := newSpace(t).of("ana")
	call := foreignNamespace(t, ana)
	turns := []schemas.NewTurn{{Role: schemas.UserRole, Text: "I live in Lisbon."}}
	require.NoError(t, call(schemas.RememberWorkflow, schemas.RememberRequest{Caller: ana.Caller, Session: "s", Turns: turns, Wait: schemas.WaitFacts}, nil))
	var recalled schemas.RecallReply
	require.NoError(t, call(schemas.RecallWorkflow, schemas.RecallRequest{Reading: schemas.Reading{Caller: ana.Caller}, Query: "Where does Ana live?"}, &recalled))
	require.NotEmpty(t, recalled.Hits)
	assert.Contains(t, recalled.Hits[0].Text, "Lisbon")

	home := ana.temporal()
	runs := func(want int64) {
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			query := "LoreSpace = '" + ana.Space + "' AND WorkflowType IN ('Remember', 'Recall')"
			counted, err := home.CountWorkflow(t.Context(), &workflowservice.CountWorkflowExecutionsRequest{Query: query})
			require.NoError(c, err)
			assert.Equal(c, want, counted.GetCount())
		}, time.Minute, 20*time.Millisecond)
	}
	runs(2)
	var forgotten schemas.ForgetReply
	require.NoError(t, call(schemas.ForgetWorkflow, schemas.ForgetRequest{Caller: ana.Caller, What: schemas.ForgetUser}, &forgotten))
	assert.Equal(t, schemas.ForgetReply{Turns: 1, Facts: 1}, forgotten)
	runs(0)

	for _, operation := range schemas.NexusOperations { // Each reaches its own decoder, and a refusal keeps its type.
		refusal, ok := errors.AsType[*temporal.ApplicationError](call(operation, map[string]string{"space": ana.Space, "misspelt": ""}, nil))
		require.True(t, ok, operation)
		assert.Equal(t, string(schemas.Invalid), refusal.Type())
		assert.Contains(t, refusal.Message(), "misspelt")
	}
}
