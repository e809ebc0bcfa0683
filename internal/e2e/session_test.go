package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/api/workflowservice/v1"
	temporal "go.temporal.io/sdk/client"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/schemas"
	"github.com/lore/lore/starter"
)

func (c caller) sessionKey(id string) schemas.SessionKey {
	return schemas.SessionKey{Space: c.Space, User: c.User, Session: id}
}

func historyOf(t *testing.T, connection temporal.Client, workflow, run string) *history.History {
	var all history.History
	for events := connection.GetWorkflowHistory(t.Context(), workflow, run, false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		event, err := events.Next()
		require.NoError(t, err)
		all.Events = append(all.Events, event)
	}
	return &all
}

// runsOf waits until the space's runs of a workflow can be found, and returns their ids.
func (c caller) runsOf(connection temporal.Client, filter string) (runs [][2]string) {
	require.EventuallyWithT(c.t, func(t *assert.CollectT) {
		found, err := connection.ListWorkflow(c.t.Context(), &workflowservice.ListWorkflowExecutionsRequest{Query: "LoreSpace = '" + c.Space + "' AND " + filter})
		require.NoError(t, err)
		require.NotEmpty(t, found.Executions)
		for _, run := range found.Executions {
			runs = append(runs, [2]string{run.Execution.WorkflowId, run.Execution.RunId})
		}
	}, time.Minute, 20*time.Millisecond)
	return runs
}

func TestAnOperatorCanFollowASessionAndReadsNoText(t *testing.T) {
	ana := newSpace(t).agent("concierge", schemas.Writer).of("ana")
	lore, connection := shared.Starter(), ana.temporal()
	written := ana.remember(schemas.RememberRequest{Session: "s", Turns: said("", "Noor Haddad works at Tarnwell."), Wait: schemas.WaitFacts})
	require.NoError(t, lore.CloseSession(t.Context(), ana.sessionKey("s")))
	assert.Equal(t, written.WorkflowID, ana.runsOf(connection, "LoreAgent = 'concierge'")[0][0])

	status, err := lore.Status(t.Context(), ana.sessionKey("s"))
	require.NoError(t, err)
	assert.Equal(t, "closed", status.State)
	assert.Equal(t, map[schemas.Step]map[string]int{
		schemas.ExtractStep: {"turns": 1, "statements": 1}, schemas.ReconcileStep: {"statements": 1},
		schemas.LinkStep: {"statements": 1, "entities": 2}, schemas.EmbedStep: {"turns": 1, "statements": 1},
	}, status.Done)
	recorded := historyOf(t, connection, written.WorkflowID, "").String()
	assert.Contains(t, recorded, ana.facts(schemas.Current)[0].ID)
	assert.NotContains(t, strings.ToLower(recorded), "tarnwell")

	ana.remember(schemas.RememberRequest{Session: "s", Turns: said("", "Noor Haddad lives in Riga."), Wait: schemas.WaitFacts})
	assert.Len(t, ana.values(), 2, "the next write opens it again")
}

func TestASessionHandsOverAndLosesNothing(t *testing.T) {
	const writers, each = 16, 40
	space, lore := newSpace(t), shared.Starter()
	connection, key := space.temporal(), space.sessionKey("s")
	first := space.remember(schemas.RememberRequest{Session: "s", Turns: said("", "Begin.")})
	var group errgroup.Group
	for writer := range writers {
		group.Go(func() (err error) {
			for n := 0; n < each && err == nil; n++ {
				request := schemas.RememberRequest{Caller: space.Caller, Session: "s", Turns: said("", fmt.Sprintf("Is %d of %d done?", n, writer))}
				if writer%2 == 0 {
					_, err = try[schemas.RememberReply](space, "POST /v1/turns", request)
				} else {
					_, err = lore.Remember(t.Context(), request)
				}
			}
			return err
		})
	}
	group.Go(func() (err error) { // Far cheaper than as many writes.
		for n := 0; n < 2000 && err == nil; n++ {
			err = connection.SignalWorkflow(t.Context(), first.WorkflowID, "", schemas.WakeSignal, schemas.Wake{})
		}
		return err
	})
	require.NoError(t, group.Wait())
	require.NoError(t, lore.CloseSession(t.Context(), key))
	assert.Len(t, space.turns("s"), 1+writers*each)
	assert.Zero(t, space.settle())
	status, err := lore.Status(t.Context(), key)
	require.NoError(t, err)
	assert.Equal(t, 1+writers*each, status.Turns)
	space.runsOf(connection, "ExecutionStatus = 'ContinuedAsNew'")
}

func TestTemporalRefusesWhatHTTPDoes(t *testing.T) {
	space, lore := newSpace(t), shared.Starter()
	body := json.RawMessage(`{"space": "` + space.Space + `", "session": "s", "turns": [{"role": "user", "text": "Hi"}], "scope": {"audiance": ["agent:a"]}}`)
	_, err := starter.Call[schemas.RememberReply](t.Context(), lore, schemas.RememberWorkflow, body)
	require.ErrorContains(t, err, `unknown field "audiance"`)
	assert.Equal(t, schemas.Invalid, schemas.CodeOf(err))

	written := space.remember(schemas.RememberRequest{Session: "s", Turns: said("t1", "Hello.")})
	update, err := space.temporal().UpdateWorkflow(t.Context(), temporal.UpdateWorkflowOptions{
		WorkflowID: written.WorkflowID, UpdateName: schemas.RememberUpdate, WaitForStage: temporal.WorkflowUpdateStageCompleted,
		Args: []any{schemas.RememberRequest{Caller: schemas.Caller{User: "ben"}, Turns: said("", "Hi")}},
	})
	require.NoError(t, err)
	require.ErrorContains(t, update.Get(t.Context(), nil), "another space, user or session")
	_, err = lore.Remember(t.Context(), schemas.RememberRequest{Caller: space.Caller, Session: "s", Turns: said("t1", "Other.")})
	assert.Equal(t, schemas.Conflict, schemas.CodeOf(err))
}

// TestRecordHistories adds histories for the replay test in workflows. Those already there must go on replaying, so it keeps them.
func TestRecordHistories(t *testing.T) {
	space, lore := newSpace(t), shared.Starter()
	space.remember(schemas.RememberRequest{Session: "s", Turns: said("", "I live in Ghent."), Wait: schemas.WaitFacts})
	_, err := lore.Remember(t.Context(), schemas.RememberRequest{Caller: space.Caller, Session: "s", Turns: said("", "I moved to Porto."), Wait: schemas.WaitFacts})
	require.NoError(t, err)
	require.NoError(t, lore.CloseSession(t.Context(), space.sessionKey("s")))
	_, err = lore.Recall(t.Context(), schemas.RecallRequest{Reading: schemas.Reading{Caller: space.Caller}, Query: "Where do I live?", Limit: 1})
	require.NoError(t, err)
	must[schemas.ForgetReply](space.of("nobody"), "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetUser})
	must[schemas.ConsolidateReport](space, "POST /v1/consolidate", schemas.Caller{})

	connection := space.temporal()
	for _, name := range []string{schemas.SessionWorkflow, schemas.RecallWorkflow, schemas.EraseWorkflow, schemas.ConsolidateWorkflow, schemas.ConsolidateSpaceWorkflow} {
		run := space.runsOf(connection, "ExecutionStatus = 'Completed' AND WorkflowType = '"+name+"'")[0]
		recordHistory(t, name, historyOf(t, connection, run[0], run[1]))
	}
}

// recordHistory requires a recorded history of that name, and with -update writes it if there is none.
func recordHistory(t *testing.T, name string, events *history.History) {
	file := filepath.Join("../../workflows/testdata", name+".json")
	if _, err := os.Stat(file); err != nil && *update {
		text, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(events)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(file, text, 0o644))
	}
	assert.FileExists(t, file, "run: go test ./internal/e2e -run RecordHistories -update")
}
