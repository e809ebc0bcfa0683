package workflows_test

import (
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
	"github.com/lore/lore/workflows"
)

var silent = log.NewStructuredLogger(slog.New(slog.DiscardHandler))

// TestRecordedHistoriesReplay fails on a change that would strand the workflows which are running during an upgrade.
func TestRecordedHistoriesReplay(t *testing.T) {
	replayer := worker.NewWorkflowReplayer()
	for name, fn := range map[string]any{
		schemas.SessionWorkflow: workflows.Session, schemas.RecallWorkflow: workflows.Call, schemas.EraseWorkflow: workflows.Erase,
		schemas.ReindexWorkflow: workflows.Reindex, schemas.ConsolidateWorkflow: workflows.Consolidate,
		schemas.ConsolidateSpaceWorkflow: workflows.ConsolidateSpace,
	} {
		replayer.RegisterWorkflowWithOptions(fn, workflow.RegisterOptions{Name: name})
	}
	files, err := filepath.Glob("testdata/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		require.NoError(t, replayer.ReplayWorkflowHistoryFromJSONFile(silent, file), file)
	}
}
