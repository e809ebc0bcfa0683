package e2e

import (
	"bufio"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	temporal "go.temporal.io/sdk/client"
	sdkworker "go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/schemas"
)

// follow opens the caller's stream of events. next is false once the stream has ended.
func (c caller) follow() (next func() (schemas.Stale, bool)) {
	request, err := http.NewRequestWithContext(c.t.Context(), http.MethodGet, c.lore.URL+"/v1/events?space="+c.Space, nil)
	require.NoError(c.t, err)
	request.Header.Set("Authorization", "Bearer "+c.key)
	response, err := http.DefaultClient.Do(request)
	require.NoError(c.t, err)
	c.t.Cleanup(func() { response.Body.Close() })
	require.Equal(c.t, "text/event-stream", response.Header.Get("Content-Type"))
	lines := bufio.NewScanner(response.Body)
	return func() (stale schemas.Stale, open bool) {
		for lines.Scan() {
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				require.NoError(c.t, json.Unmarshal([]byte(data), &stale))
				return stale, true
			}
		}
		return stale, false
	}
}

func TestAStreamTellsAnAgentOfItselfUntilItsKeyIsRotated(t *testing.T) {
	space := newSpace(t)
	planner, booker, lisbon := tripToLisbon(space)
	budget := planner.set("the hotel", "budget", "900 euros", "")
	planner.glance(schemas.Reading{Session: "sums"}, "hotel budget")
	bookers, admins := booker.follow(), space.follow()

	planner.set("the hotel", "budget", "650 euros", "")
	stale, _ := admins()
	assert.Equal(t, schemas.Stale{Space: space.Space, Agent: "planner", Session: "sums", Facts: []string{budget.ID}}, stale)
	planner.set("the trip", "destination", "Porto", "")
	stale, _ = bookers()
	assert.Equal(t, schemas.Stale{Space: space.Space, Agent: "booker", Facts: []string{lisbon.ID}}, stale)

	space.agent("booker", schemas.Writer, "trip")
	planner.set("the trip", "destination", "Faro", "")
	_, open := bookers()
	assert.False(t, open)
}

func TestAWatchingWorkflowIsSignalledOfItsOwnAgents(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		connection, queue := space.temporal(), space.Space
		orchestrator := sdkworker.New(connection, queue, sdkworker.Options{})
		orchestrator.RegisterWorkflowWithOptions(func(ctx workflow.Context) (stale schemas.Stale, _ error) {
			workflow.GetSignalChannel(ctx, "drift").Receive(ctx, &stale)
			return stale, nil
		}, workflow.RegisterOptions{Name: "Orchestrate"})
		require.NoError(t, orchestrator.Start())
		defer orchestrator.Stop()

		watch := schemas.WatchRequest{Watch: schemas.Watch{WorkflowID: queue, Signal: "drift", Agents: []string{"booker"}}}
		refused(space, schemas.NotFound, "POST /v1/watches", watch)
		run, err := connection.ExecuteWorkflow(t.Context(), temporal.StartWorkflowOptions{ID: queue, TaskQueue: queue}, "Orchestrate")
		require.NoError(t, err)
		must[schemas.Watch](space.of("ana"), "POST /v1/watches", watch)

		planner, booker, lisbon := tripToLisbon(space)
		space.agent("another", schemas.Writer, "trip").of("ana").recall("trip destination")
		booker.of("ana").recall("trip destination")
		planner.set("the trip", "destination", "Porto", "")
		var stale schemas.Stale
		require.NoError(t, run.Get(t.Context(), &stale))
		assert.Equal(t, schemas.Stale{Space: space.Space, User: "ana", Agent: "booker", Facts: []string{lisbon.ID}}, stale)
		assert.NotContains(t, historyOf(t, connection, queue, "").String(), "Porto")
	})
}
