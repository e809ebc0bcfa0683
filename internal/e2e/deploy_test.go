package e2e

import (
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	temporal "go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	sdkworker "go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/internal/testservices"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

func TestProcessesStartTogetherOnEmptyStores(t *testing.T) {
	services, servers := fullStack(t), make([]*worker.Worker, 4)
	var starts, writes errgroup.Group
	for i := range servers {
		config := loretest.Config(t.TempDir())
		services.use(&config)
		starts.Go(func() (err error) {
			if servers[i], err = worker.Start(t.Context(), config); err == nil {
				t.Cleanup(func() { assert.NoError(t, servers[i].Stop()) })
			}
			return err
		})
	}
	require.NoError(t, starts.Wait())

	ana := spaceOn(t, servers[0]).of("ana")
	for _, server := range servers {
		writes.Go(func() error {
			_, err := try[schemas.RememberReply](ana.via(server), "POST /v1/turns", oneTurn(loretest.Name(), "", "I live in Oslo."))
			return err
		})
	}
	require.NoError(t, writes.Wait())
	assert.Zero(t, ana.settle())
	assert.Equal(t, []string{"Oslo"}, ana.values())
}

// TestASessionThatDoesNotReplayIsReportedAndCanBeTerminated follows the manual's advice for an upgrade gone wrong.
func TestASessionThatDoesNotReplayIsReportedAndCanBeTerminated(t *testing.T) {
	address, namespace := testservices.Temporal(t)
	t.Setenv("TEMPORAL_NAMESPACE", namespace)
	cluster, err := temporal.Dial(temporal.Options{HostPort: address, Namespace: namespace, Logger: log.NewStructuredLogger(loretest.Config("").Log)})
	require.NoError(t, err)
	defer cluster.Close()
	key := schemas.SessionKey{Space: loretest.Name(), User: "ana", Session: "s"}

	began := make(chan struct{})
	otherVersion := sdkworker.New(cluster, schemas.TaskQueue, sdkworker.Options{})
	otherVersion.RegisterWorkflowWithOptions(func(ctx workflow.Context, _ schemas.SessionInput) error {
		if err := workflow.Sleep(ctx, time.Millisecond); err != nil {
			return err
		}
		close(began)
		return workflow.Sleep(ctx, time.Hour)
	}, workflow.RegisterOptions{Name: schemas.SessionWorkflow})
	require.NoError(t, otherVersion.Start())
	options := temporal.StartWorkflowOptions{ID: key.WorkflowID(), TaskQueue: schemas.TaskQueue}
	_, err = cluster.ExecuteWorkflow(t.Context(), options, schemas.SessionWorkflow, schemas.SessionInput{SessionKey: key})
	require.NoError(t, err)
	<-began
	otherVersion.Stop()

	ana := spaceOn(t, loretest.Start(t, stack{Temporal: address}.use, func(c *worker.Config) { c.Log = slog.New(slog.DiscardHandler) })).of(key.User)
	ana.Space = key.Space
	ana.remember(oneTurn(key.Session, "", "I live in Oslo."))
	soon(t, func(t *assert.CollectT) {
		_, metrics := scrape(ana)
		assert.Regexp(t, `(?m)^lore_workflow_task_failures_total [1-9]`, metrics)
	})
	require.Empty(t, ana.values())

	require.NoError(t, cluster.TerminateWorkflow(t.Context(), key.WorkflowID(), "", "it does not replay"))
	assert.Zero(t, ana.settle())
	assert.Equal(t, []string{"Oslo"}, ana.values())
}
