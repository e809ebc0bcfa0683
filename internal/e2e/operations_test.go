package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/internal/testservices"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

func scrape(c caller) (status int, metrics string) {
	request, err := http.NewRequestWithContext(c.t.Context(), http.MethodGet, c.lore.URL+"/metrics", nil)
	require.NoError(c.t, err)
	request.Header.Set("Authorization", "Bearer "+c.key)
	response, err := http.DefaultClient.Do(request)
	require.NoError(c.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	return response.StatusCode, string(body)
}

func TestMetricsAreTheAdminsAndNameNobody(t *testing.T) {
	space := newSpace(t)
	agent := space.agent("quillon", schemas.Curator).of("marguerite")
	agent.say("I live in Tallinn.", "")
	agent.recall("Where does she live?")
	refused(agent, schemas.NotFound, "GET /v1/facts/wolverine", schemas.Caller{})
	refused(agent, schemas.NotFound, "GET /v1/wolverine", schemas.Caller{})

	status, metrics := scrape(space)
	require.Equal(t, http.StatusOK, status)
	for _, line := range []string{
		`lore_http_requests_total{code="200",route="POST /v1/recall"}`, `lore_http_requests_total{code="404",route="GET /v1/facts/{id}"}`,
		`lore_activities_total{activity="` + string(schemas.ExtractStep) + `",outcome="ok"}`,
		`lore_calls_total{call="vectors.search",outcome="ok"}`, `lore_part_up{part="ledger"} 1`, `lore_backlog_oldest_seconds{`,
	} {
		assert.Contains(t, metrics, line)
	}
	assert.NotRegexp(t, "quillon|marguerite|Tallinn|wolverine|"+space.Space, metrics)

	status, _ = scrape(agent)
	assert.Equal(t, http.StatusForbidden, status)
	agent.key = ""
	status, _ = scrape(agent)
	assert.Equal(t, http.StatusUnauthorized, status)
}

func TestMetricsReadTheBacklogOnPostgres(t *testing.T) {
	space := spaceOn(t, loretest.Start(t, func(c *worker.Config) { c.Postgres = testservices.Postgres(t) }))
	_, metrics := scrape(space)
	assert.Contains(t, metrics, "lore_erasure_oldest_seconds 0\n")
}

func TestWorkPendingAtABackupFinishesAfterTheRestore(t *testing.T) {
	release := make(chan struct{})
	stalled := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release }))
	defer stalled.Close()
	defer close(release)
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	running := loretest.Start(t, func(c *worker.Config) { c.Dir, c.LLM.URL, c.LLM.Model = dir, stalled.URL, "stalled" })
	agent := spaceOn(t, running).agent("scribe", schemas.Writer).of("ana")
	agent.remember(schemas.RememberRequest{Session: "s", Turns: []schemas.NewTurn{{Role: schemas.UserRole, Text: "I live in Tallinn."}}})
	require.Empty(t, agent.values())

	require.NoError(t, worker.Backup(t.Context(), dir, file))
	require.ErrorContains(t, worker.Backup(t.Context(), dir, file), "exists already")
	require.ErrorContains(t, worker.Restore(t.Context(), file, dir), "is not empty")
	restored := filepath.Join(t.TempDir(), "restored")
	require.NoError(t, worker.Restore(t.Context(), file, restored))

	agent.lore = loretest.Start(t, func(c *worker.Config) { c.Dir = restored })
	assert.Zero(t, agent.settle())
	assert.Equal(t, []string{"Tallinn"}, agent.values())
	assert.NotEqual(t, running.AdminKey, agent.lore.AdminKey)
}

func TestRestoreRefusesWhatIsNoBackup(t *testing.T) {
	for content, cause := range map[string]string{"": "not a ledger", strings.Repeat("text ", 200): "not a database"} {
		file, dir := filepath.Join(t.TempDir(), "file"), t.TempDir()
		require.NoError(t, os.WriteFile(file, []byte(content), 0o600))
		require.ErrorContains(t, worker.Restore(t.Context(), file, dir), cause)
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		assert.Empty(t, left)
	}
	assert.ErrorContains(t, worker.Backup(t.Context(), t.TempDir(), "unused"), "holds no ledger")
}
