package e2e

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	temporal "go.temporal.io/sdk/client"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/schemas"
)

var sessionTurns = flag.Int("session-turns", 1600, "the length of the session that 32 writers share")

// Temporal warns at these sizes of a history, and ends the run at five times as much.
const warnEvents, warnBytes = 10_240, 10 << 20

// checkRuns closes a session, and follows its runs back to the first.
func (c caller) checkRuns(t *testing.T, session string) {
	key, connection := c.sessionKey(session), c.temporal()
	require.NoError(t, shared.Starter().CloseSession(t.Context(), key))
	var runs, events, bytes int64
	for run := ""; run != "" || runs == 0; runs++ {
		described, err := connection.DescribeWorkflowExecution(t.Context(), key.WorkflowID(), run)
		require.NoError(t, err)
		info := described.WorkflowExecutionInfo
		events, bytes = max(events, info.HistoryLength), max(bytes, info.HistorySizeBytes)
		first, err := connection.GetWorkflowHistory(t.Context(), key.WorkflowID(), run, false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT).Next()
		require.NoError(t, err)
		run = first.GetWorkflowExecutionStartedEventAttributes().ContinuedExecutionRunId
	}
	t.Logf("%d runs, of at most %d events and %d KiB", runs, events, bytes>>10)
	assert.Less(t, events, int64(warnEvents))
	assert.Less(t, bytes, int64(warnBytes))
}

func TestALongSessionOfManyWritersStaysWithinTemporalsLimits(t *testing.T) {
	const writers, perWrite = 32, 4
	space := newSpace(t)
	var group errgroup.Group
	group.SetLimit(writers)
	for first := 0; first < *sessionTurns; first += perWrite {
		request := schemas.RememberRequest{Caller: space.Caller, Session: "s"}
		for n := first; n < min(first+perWrite, *sessionTurns); n++ {
			request.Turns = append(request.Turns, said(fmt.Sprint(n), fmt.Sprintf("Is step %d done?", n))...)
		}
		group.Go(func() (err error) {
			if first/perWrite%4 == 0 {
				_, err = shared.Starter().Remember(t.Context(), request)
			} else {
				_, err = try[schemas.RememberReply](space, "POST /v1/turns", request)
			}
			return err
		})
	}
	require.NoError(t, group.Wait())
	assert.Zero(t, space.settle())
	assert.Equal(t, *sessionTurns, must[schemas.StatusReply](space, "GET /v1/status", schemas.Caller{}).Turns)
	space.checkRuns(t, "s")
}

func TestLargePayloadsThroughTemporal(t *testing.T) {
	const writes = 18
	space, lore := newSpace(t), shared.Starter()
	text := strings.Repeat("?", schemas.MaxTurnBytes-100) + " Is it long?"
	large := func(ids ...string) schemas.RememberRequest {
		request := schemas.RememberRequest{Caller: space.Caller, Session: "s"}
		for _, id := range ids {
			request.Turns = append(request.Turns, schemas.NewTurn{ID: id, Role: schemas.SystemRole, Text: text})
		}
		return request
	}
	connection, opened := space.temporal(), space.remember(large("first"))
	var group errgroup.Group
	for n := range writes - 1 {
		group.Go(func() error {
			if n%3 > 0 {
				_, err := lore.Remember(t.Context(), large(fmt.Sprint(n)))
				return err
			}
			update, err := connection.UpdateWorkflow(t.Context(), temporal.UpdateWorkflowOptions{ // As another SDK would.
				WorkflowID: opened.WorkflowID, UpdateName: schemas.RememberUpdate, WaitForStage: temporal.WorkflowUpdateStageCompleted,
				Args: []any{large(fmt.Sprint(n))},
			})
			if err != nil {
				return err
			}
			return update.Get(t.Context(), nil)
		})
	}
	require.NoError(t, group.Wait())
	assert.Zero(t, space.settle())
	space.checkRuns(t, "s")

	page := must[schemas.TurnsReply](space, "GET /v1/turns", schemas.SessionPageRequest{})
	assert.Less(t, len(page.Turns), writes, "a page is bounded in bytes")
	rest := must[schemas.TurnsReply](space, "GET /v1/turns", schemas.SessionPageRequest{PageRequest: schemas.PageRequest{Cursor: *page.Next}})
	assert.Equal(t, writes, len(page.Turns)+len(rest.Turns))

	all := schemas.RecallRequest{Query: "Is it long?", Limit: writes}
	recalled := must[schemas.RecallReply](space, "POST /v1/recall", all)
	assert.Len(t, recalled.Hits, len(page.Turns), "so is a recall")
	newest := must[schemas.RecallReply](space, "POST /v1/recall", all)
	receipts := must[schemas.ReceiptsReply](space, "GET /v1/receipts", schemas.ReceiptsRequest{})
	require.Len(t, receipts.Receipts, 1, "and a page of receipts")
	assert.Len(t, receipts.Receipts[0].Shown, len(newest.Hits))
	assert.Equal(t, &newest.Receipt, receipts.Next)

	recall := func(limit int) error {
		_, err := lore.Recall(t.Context(), schemas.RecallRequest{Reading: schemas.Reading{Caller: space.Caller}, Query: "Is it long?", Limit: limit})
		return err
	}
	require.NoError(t, recall(1))
	assert.Equal(t, schemas.TooLarge, schemas.CodeOf(recall(2)))
	_, err := lore.Remember(t.Context(), large("a", "b"))
	assert.Equal(t, schemas.TooLarge, schemas.CodeOf(err), "%v", err)
}
