package devserver

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nexus-rpc/sdk-go/nexus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	enumspb "go.temporal.io/api/enums/v1"
	nexuspb "go.temporal.io/api/nexus/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/temporalnexus"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

const (
	queue    = "test"
	freePort = "127.0.0.1:0"
	patience = time.Minute
	tick     = 10 * time.Millisecond
)

func upper(_ context.Context, text string) (string, error) { return strings.ToUpper(text), nil }

func shout(ctx workflow.Context, text string) (loud string, err error) {
	ctx = workflow.WithStartToCloseTimeout(ctx, patience)
	err = workflow.ExecuteActivity(ctx, upper, text).Get(ctx, &loud)
	return loud, err
}

// hold stays open with its input in an activity that no worker takes.
func hold(ctx workflow.Context, text string) error {
	err := workflow.SetUpdateHandler(ctx, "echo", func(_ workflow.Context, s string) (string, error) { return s, nil })
	if err != nil {
		return err
	}
	ctx = workflow.WithTaskQueue(workflow.WithStartToCloseTimeout(ctx, patience), "nobody")
	return workflow.ExecuteActivity(ctx, upper, text).Get(ctx, nil)
}

func shoutByNexus(ctx workflow.Context, text string) (loud string, err error) {
	err = workflow.NewNexusClient("test", "test").ExecuteOperation(ctx, "shout", text, workflow.NexusOperationOptions{}).Get(ctx, &loud)
	return loud, err
}

func start(t testing.TB, cfg Config) *Server {
	t.Helper()
	cfg.SearchAttributes = map[string]enumspb.IndexedValueType{
		"LoreSpace": enumspb.INDEXED_VALUE_TYPE_KEYWORD, "LoreAgent": enumspb.INDEXED_VALUE_TYPE_KEYWORD_LIST,
	}
	server, err := Start(t.Context(), cfg)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Stop()) })
	return server
}

// connect returns a client, with a worker that runs until stop or the end of the test.
func connect(t testing.TB, address string) (c client.Client, stop func()) {
	t.Helper()
	c, err := client.Dial(client.Options{HostPort: address, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	service := nexus.NewService("test")
	service.MustRegister(temporalnexus.NewWorkflowRunOperation("shout", shout,
		func(_ context.Context, _ string, o nexus.StartOperationOptions) (client.StartWorkflowOptions, error) {
			return client.StartWorkflowOptions{ID: o.RequestID}, nil
		}))
	w := worker.New(c, queue, worker.Options{})
	w.RegisterWorkflow(shout)
	w.RegisterWorkflow(hold)
	w.RegisterWorkflow(shoutByNexus)
	w.RegisterActivity(upper)
	w.RegisterNexusService(service)
	require.NoError(t, w.Start())
	t.Cleanup(c.Close)
	t.Cleanup(w.Stop)
	return c, w.Stop
}

func launch(t testing.TB, c client.Client, id string, fn any, text string) client.WorkflowRun {
	t.Helper()
	run, err := c.ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{ID: id, TaskQueue: queue}, fn, text)
	require.NoError(t, err)
	return run
}

func result(t testing.TB, run client.WorkflowRun) (text string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	require.NoError(t, run.Get(ctx, &text))
	return text
}

func TestServesWhatLoreUses(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd ?#% name")
	var log bytes.Buffer
	server := start(t, Config{Dir: dir, Listen: "localhost:0", Log: slog.New(slog.NewTextHandler(&log, nil))})
	c, stopWorker := connect(t, server.Address())
	ctx := t.Context()
	assert.Empty(t, server.UIURL())

	t.Run("a day's retention", func(t *testing.T) {
		namespace, err := c.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: Namespace})
		require.NoError(t, err)
		assert.Equal(t, 24*time.Hour, namespace.GetConfig().GetWorkflowExecutionRetentionTtl().AsDuration())
	})
	t.Run("update with start, found by search attributes", func(t *testing.T) {
		handle, err := c.UpdateWithStartWorkflow(ctx, client.UpdateWithStartWorkflowOptions{
			StartWorkflowOperation: c.NewWithStartWorkflowOperation(client.StartWorkflowOptions{
				ID: "open", TaskQueue: queue, WorkflowIDConflictPolicy: enumspb.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
				TypedSearchAttributes: temporal.NewSearchAttributes(
					temporal.NewSearchAttributeKeyKeyword("LoreSpace").ValueSet("acme"),
					temporal.NewSearchAttributeKeyKeywordList("LoreAgent").ValueSet([]string{"scout", "clerk"})),
			}, hold, ""),
			UpdateOptions: client.UpdateWorkflowOptions{UpdateName: "echo", Args: []any{"hi"}, WaitForStage: client.WorkflowUpdateStageCompleted},
		})
		require.NoError(t, err)
		var echoed string
		require.NoError(t, handle.Get(ctx, &echoed))
		assert.Equal(t, "hi", echoed)
		require.EventuallyWithT(t, func(t *assert.CollectT) {
			found, err := c.ListWorkflow(ctx, &workflowservice.ListWorkflowExecutionsRequest{Query: "LoreSpace = 'acme' AND LoreAgent = 'clerk'"})
			require.NoError(t, err)
			assert.Len(t, found.GetExecutions(), 1)
		}, patience, tick)
	})
	t.Run("schedules", func(t *testing.T) {
		schedule, err := c.ScheduleClient().Create(ctx, client.ScheduleOptions{
			ID: "nightly", TriggerImmediately: true,
			Action: &client.ScheduleWorkflowAction{Workflow: shout, Args: []any{"night"}, TaskQueue: queue},
		})
		require.NoError(t, err)
		require.EventuallyWithT(t, func(t *assert.CollectT) {
			described, err := schedule.Describe(ctx)
			require.NoError(t, err)
			assert.Equal(t, 1, described.Info.NumActions)
		}, patience, tick)
	})
	t.Run("Nexus, with a callback", func(t *testing.T) {
		target := &nexuspb.EndpointTarget_Worker{Namespace: Namespace, TaskQueue: queue}
		_, err := c.OperatorService().CreateNexusEndpoint(ctx, &operatorservice.CreateNexusEndpointRequest{Spec: &nexuspb.EndpointSpec{
			Name: "test", Target: &nexuspb.EndpointTarget{Variant: &nexuspb.EndpointTarget_Worker_{Worker: target}},
		}})
		require.NoError(t, err)
		assert.Equal(t, "FAR", result(t, launch(t, c, "nexus", shoutByNexus, "far")))
	})
	t.Run("private files", func(t *testing.T) {
		files, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.NotEmpty(t, files)
		for _, name := range []string{".", databaseFile, databaseFile + "-wal", databaseFile + "-shm"} {
			info, err := os.Stat(filepath.Join(dir, name))
			require.NoError(t, err)
			assert.Zero(t, info.Mode().Perm()&0o077, name)
		}
	})
	stopWorker()
	require.NoError(t, server.Stop())
	assert.Empty(t, log.String(), "a healthy server is quiet")
}

func TestRefusesBadAddresses(t *testing.T) {
	busy, err := net.Listen("tcp", freePort)
	require.NoError(t, err)
	defer busy.Close()
	for address, problem := range map[string]string{
		"0.0.0.0:0":          "only on loopback",
		":0":                 "only on loopback",
		"[::]:0":             "only on loopback",
		"lore.invalid:0":     "only on loopback",
		"127.0.0.1":          "needs a host and a port",
		"127.0.0.1:99999":    "needs a host and a port",
		busy.Addr().String(): "cannot listen on",
	} {
		for what, cfg := range map[string]Config{
			"Temporal server": {Dir: t.TempDir(), Listen: address, UIListen: freePort},
			"Temporal UI":     {Dir: t.TempDir(), Listen: freePort, UIListen: address},
		} {
			_, err := Start(t.Context(), cfg)
			require.ErrorContains(t, err, problem)
			require.ErrorContains(t, err, what)
			require.ErrorContains(t, err, address)
		}
	}
}

func TestAPortTakenAfterItWasReservedIsAnError(t *testing.T) {
	ports, err := reservePorts(freePort)
	require.NoError(t, err)
	defer ports.release()
	log := &logger{out: slog.New(slog.DiscardHandler)}
	database, err := openDatabase(t.Context(), Config{Dir: t.TempDir(), Log: log.out})
	require.NoError(t, err)
	_, err = assemble(log, serverOptions(ports, database.config, log))
	require.ErrorContains(t, err, "Failed to start gRPC listener")
}

func TestKeepsOnlyASoundDatabase(t *testing.T) {
	for name, c := range map[string]struct {
		change func(t *testing.T, path string)
		reason string
	}{
		"unchanged": {func(*testing.T, string) {}, ""},
		"another version": {func(t *testing.T, path string) {
			db, err := sql.Open("sqlite", path)
			require.NoError(t, err)
			defer db.Close()
			_, err = db.Exec("PRAGMA user_version = 1")
			require.NoError(t, err)
		}, "not set up by Temporal"},
		"no database": {func(t *testing.T, path string) {
			require.NoError(t, os.WriteFile(path, bytes.Repeat([]byte("junk"), 4096), 0o600))
		}, "damaged"},
		"cut short": {func(t *testing.T, path string) { require.NoError(t, os.Truncate(path, 100_000)) }, "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			old, moved := t.TempDir(), filepath.Join(t.TempDir(), "moved")
			server := start(t, Config{Dir: old, Listen: freePort})
			before, stopWorker := connect(t, server.Address())
			result(t, launch(t, before, "before", shout, "x"))
			stopWorker()
			require.NoError(t, server.Stop())
			require.NoError(t, os.CopyFS(moved, os.DirFS(old)))
			c.change(t, filepath.Join(moved, databaseFile))

			var log bytes.Buffer
			server = start(t, Config{Dir: moved, Listen: freePort, Log: slog.New(slog.NewTextHandler(&log, nil))})
			after, _ := connect(t, server.Address())
			assert.Contains(t, log.String(), c.reason)
			_, err := after.DescribeWorkflowExecution(t.Context(), "before", "")
			assert.Equal(t, c.reason == "", err == nil, "whether the old run is kept")
			_, err = after.ListWorkflow(t.Context(), &workflowservice.ListWorkflowExecutionsRequest{Query: "LoreSpace = 'acme'"})
			require.NoError(t, err)
			assert.Equal(t, "Y", result(t, launch(t, after, "after", shout, "y")))
		})
	}
}

func TestResumesAfterAKill(t *testing.T) {
	const dirVariable = "DEVSERVER_TEST_DIR"
	if dir := os.Getenv(dirVariable); dir != "" {
		fmt.Println(start(t, Config{Dir: dir, Listen: freePort}).Address())
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	dir := t.TempDir()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), dirVariable+"="+dir)
	_, err := child.StdinPipe()
	require.NoError(t, err)
	out, err := child.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, child.Start())
	address, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	address = strings.TrimSpace(address)
	c, stopWorker := connect(t, address)
	stopWorker()
	launch(t, c, "survivor", shout, "still here")
	require.NoError(t, child.Process.Kill())
	require.Error(t, child.Wait())

	start(t, Config{Dir: dir, Listen: address})
	c, _ = connect(t, address)
	assert.Equal(t, "STILL HERE", result(t, c.GetWorkflow(t.Context(), "survivor", "")))
}

func BenchmarkStartAndStop(b *testing.B) {
	dir := b.TempDir()
	for b.Loop() {
		require.NoError(b, start(b, Config{Dir: dir, Listen: freePort, UIListen: freePort}).Stop())
	}
}

func BenchmarkWorkflowWithOneActivity(b *testing.B) {
	c, _ := connect(b, start(b, Config{Dir: b.TempDir(), Listen: freePort}).Address())
	for b.Loop() {
		result(b, launch(b, c, "", shout, "x"))
	}
}
