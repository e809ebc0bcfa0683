package devserver

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	commonpb "go.temporal.io/api/common/v1"
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
)

func onDisk(t *testing.T, dir, word string) bool {
	t.Helper()
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(dir, file.Name()))
		require.NoError(t, err)
		if bytes.Contains(bytes.ToLower(content), []byte(word)) {
			return true
		}
	}
	return false
}

func deleteRun(t testing.TB, c client.Client, run client.WorkflowRun) {
	t.Helper()
	_, err := c.WorkflowService().DeleteWorkflowExecution(t.Context(), &workflowservice.DeleteWorkflowExecutionRequest{
		Namespace:         Namespace,
		WorkflowExecution: &commonpb.WorkflowExecution{WorkflowId: run.GetID(), RunId: run.GetRunID()},
	})
	require.NoError(t, err)
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		_, err := c.DescribeWorkflowExecution(t.Context(), run.GetID(), run.GetRunID())
		assert.ErrorAs(collect, err, new(*serviceerror.NotFound))
	}, patience, tick)
}

func TestScrub(t *testing.T) {
	dir := t.TempDir()
	server := start(t, Config{Dir: dir, Listen: freePort})
	c, _ := connect(t, server.Address())
	ctx := t.Context()
	result(t, launch(t, c, "kept", shout, "bystander"))

	scrubs := func(t *testing.T, word string) {
		require.NoError(t, server.Scrub(ctx))
		assert.False(t, onDisk(t, dir, word))
		assert.Equal(t, "BYSTANDER", result(t, c.GetWorkflow(ctx, "kept", "")))
	}
	t.Run("a closed run", func(t *testing.T) {
		run := launch(t, c, "closed", shout, strings.Repeat("marzipan ", 5000))
		result(t, run)
		require.True(t, onDisk(t, dir, "marzipan"))
		deleteRun(t, c, run)
		scrubs(t, "marzipan")
	})
	t.Run("an open run", func(t *testing.T) {
		const word = "quillwort"
		run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
			ID: "open", TaskQueue: queue, Memo: map[string]any{"note": word},
			TypedSearchAttributes: temporal.NewSearchAttributes(temporal.NewSearchAttributeKeyKeywordList("LoreAgent").ValueSet([]string{word})),
		}, hold, word)
		require.NoError(t, err)
		update, err := c.UpdateWorkflow(ctx, client.UpdateWorkflowOptions{
			WorkflowID: "open", UpdateName: "echo", Args: []any{word}, WaitForStage: client.WorkflowUpdateStageCompleted,
		})
		require.NoError(t, err)
		require.NoError(t, update.Get(ctx, nil))
		require.NoError(t, c.SignalWorkflow(ctx, "open", "", "unread", word))
		require.True(t, onDisk(t, dir, word))
		deleteRun(t, c, run)
		scrubs(t, word)
	})
	t.Run("a refused start", func(t *testing.T) {
		_, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
			ID: "kept", TaskQueue: queue, WorkflowExecutionErrorWhenAlreadyStarted: true,
			WorkflowIDReusePolicy: enumspb.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		}, shout, "tamarind")
		require.ErrorAs(t, err, new(*serviceerror.WorkflowExecutionAlreadyStarted))
		require.True(t, onDisk(t, dir, "tamarind"))
		scrubs(t, "tamarind")
	})
	t.Run("spares a reset run whose first run is deleted", func(t *testing.T) {
		first := launch(t, c, "reset", shout, "again")
		result(t, first)
		reset, err := c.ResetWorkflowExecution(ctx, &workflowservice.ResetWorkflowExecutionRequest{
			Namespace: Namespace, WorkflowTaskFinishEventId: 4,
			WorkflowExecution: &commonpb.WorkflowExecution{WorkflowId: "reset", RunId: first.GetRunID()},
		})
		require.NoError(t, err)
		second := c.GetWorkflow(ctx, "reset", reset.GetRunId())
		result(t, second)
		deleteRun(t, c, first)
		require.NoError(t, server.Scrub(ctx))
		assert.Equal(t, "AGAIN", result(t, second))
	})
}

func BenchmarkDeleteAndScrub(b *testing.B) {
	server := start(b, Config{Dir: b.TempDir(), Listen: freePort})
	c, _ := connect(b, server.Address())
	for b.Loop() {
		closed := launch(b, c, "", shout, "x")
		result(b, closed)
		deleteRun(b, c, closed)
		deleteRun(b, c, launch(b, c, "", hold, "x"))
		require.NoError(b, server.Scrub(b.Context()))
	}
}
