package starter_test

import (
	"context"
	"fmt"
	"log/slog"
	"testing"

	"go.temporal.io/sdk/client"
	sdklog "go.temporal.io/sdk/log"
	sdkworker "go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/starter"
	"github.com/lore/lore/worker"
)

var running *worker.Worker

func TestMain(m *testing.M) { loretest.Shared(m, &running) }

// dial stands for client.Dial(client.Options{}), which finds a lore that was started with no flags.
func dial() client.Client {
	temporal, err := client.Dial(client.Options{HostPort: running.Temporal, Logger: sdklog.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	if err != nil {
		panic(err)
	}
	return temporal
}

func ExampleClient() {
	ctx, temporal := context.Background(), dial()
	defer temporal.Close()
	lore, ana := starter.New(temporal), schemas.Caller{User: "ana", Agent: "concierge"}

	for _, text := range []string{"I live in Ghent.", "I moved to Porto."} {
		turns := []schemas.NewTurn{{Role: schemas.UserRole, Text: text}}
		if _, err := lore.Remember(ctx, schemas.RememberRequest{Caller: ana, Session: "chat-1", Turns: turns, Wait: schemas.WaitFacts}); err != nil {
			panic(err)
		}
	}
	found, err := lore.Recall(ctx, schemas.RecallRequest{
		Reading: schemas.Reading{Caller: ana}, Query: "Where do I live?", Kinds: []schemas.Kind{schemas.FactKind},
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(len(found.Hits), found.Hits[0].Value)

	_, err = lore.Recall(ctx, schemas.RecallRequest{})
	fmt.Println(schemas.CodeOf(err), err)
	// Output:
	// 1 Porto
	// Invalid query is required and cannot be blank
}

func ExampleWorkflow() {
	planLaunch := func(ctx workflow.Context) (string, error) {
		var lore starter.Workflow
		planner := schemas.Caller{Space: "launches", Agent: "planner"}
		fact := schemas.NewFact{Text: "The launch is on 9 June.", Subject: "the launch", Attribute: "date", Value: "9 June"}
		if _, err := lore.State(ctx, schemas.StateRequest{Caller: planner, Facts: []schemas.NewFact{fact}}); err != nil {
			return "", err
		}
		found, err := lore.Recall(ctx, schemas.RecallRequest{Reading: schemas.Reading{Caller: planner}, Query: "When is the launch?"})
		if err != nil {
			return "", err
		}
		return found.Hits[0].Text, nil
	}

	ctx, temporal := context.Background(), dial()
	defer temporal.Close()
	orchestrator := sdkworker.New(temporal, "orchestrator", sdkworker.Options{})
	orchestrator.RegisterWorkflowWithOptions(planLaunch, workflow.RegisterOptions{Name: "PlanLaunch"})
	if err := orchestrator.Start(); err != nil {
		panic(err)
	}
	defer orchestrator.Stop()

	var answer string
	run, err := temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{TaskQueue: "orchestrator"}, "PlanLaunch")
	if err == nil {
		err = run.Get(ctx, &answer)
	}
	fmt.Println(answer, err)
	// Output: The launch is on 9 June. <nil>
}
