package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/internal/child"
	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/internal/testservices"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

// stack is the services of one deployment.
type stack struct{ Postgres, Qdrant, Neo4j, Temporal string }

func fullStack(t *testing.T) stack {
	address, namespace := testservices.Temporal(t)
	t.Setenv("TEMPORAL_NAMESPACE", namespace)
	return stack{testservices.Postgres(t), testservices.Qdrant(t), testservices.Neo4j(t), address}
}

func (s stack) use(c *worker.Config) {
	c.Postgres, c.Qdrant, c.Neo4j, c.Temporal = s.Postgres, s.Qdrant, s.Neo4j, s.Temporal
}

func soon(t testing.TB, check func(t *assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, 2*time.Minute, 50*time.Millisecond)
}

// problems returns why each part that is down is so.
func (c caller) problems() map[string]string {
	problems := map[string]string{}
	for _, part := range must[schemas.StatusReply](c, "GET /v1/status", schemas.Caller{}).Parts {
		if part.Problem != "" {
			problems[part.Name] = part.Problem
		}
	}
	return problems
}

// via is the same space through another server.
func (c caller) via(lore *worker.Worker) caller {
	c.lore, c.key = lore, lore.AdminKey
	return c
}

func oneTurn(session, id, text string) schemas.RememberRequest {
	return schemas.RememberRequest{Session: session, Turns: []schemas.NewTurn{{ID: id, Role: schemas.UserRole, Text: text}}}
}

func hitTexts(hits []schemas.Hit) []string {
	return each(hits, func(h schemas.Hit) string { return h.Text })
}

func TestTwoServersAreOneMemory(t *testing.T) {
	services := fullStack(t)
	first := spaceOn(t, loretest.Start(t, services.use)).of("ana")
	second := first.via(loretest.Start(t, services.use))

	for i := range 5 {
		text := fmt.Sprintf("Crate k%d has arrived.", i)
		first.remember(oneTurn("dock", "", text))
		require.Equal(t, text, second.recall(fmt.Sprintf("k%d", i), schemas.TurnKind)[0].Text)
		first, second = second, first
	}

	employers := []string{"Aldervale", "Brightmill", "Corvane", "Dunmore", "Eastgate", "Fenwick"}
	var writers errgroup.Group
	for i, employer := range employers {
		writers.Go(func() error {
			request := oneTurn(employer, "", "I work at "+employer+".")
			request.Turns[0].At, request.Wait = date(fmt.Sprintf("2026-0%d-01", i+1)), schemas.WaitFacts
			_, err := try[schemas.RememberReply]([]caller{first, second}[i%2].of("bo"), "POST /v1/turns", request)
			return err
		})
	}
	require.NoError(t, writers.Wait())
	for _, bo := range []caller{first.of("bo"), second.of("bo")} {
		assert.Equal(t, []string{"Fenwick"}, bo.values())
		assert.Len(t, bo.facts("all"), len(employers))
	}

	must[schemas.ForgetReply](first, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetUser})
	assert.Empty(t, second.recall("crate"))
}

func TestASecondDeploymentLeavesTheFirstAlone(t *testing.T) {
	indexes := stack{Qdrant: testservices.Qdrant(t), Neo4j: testservices.Neo4j(t)}
	first := spaceOn(t, loretest.Start(t, indexes.use)).of("ana")
	second := first.via(loretest.Start(t, indexes.use))
	first.say("I work at Brightmill.", "")
	second.say("I live in Oslo.", "")
	must[schemas.ForgetReply](second.of(""), "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetSpace})
	assert.Zero(t, second.reindex().Removed)
	report := first.reindex()
	assert.Zero(t, report.Embedded+report.Linked+report.Removed)
}

// loreBinary is the one that LORE names, or else is built for the test.
func loreBinary(t *testing.T) string {
	if binary := os.Getenv("LORE"); binary != "" {
		return binary
	}
	binary := filepath.Join(t.TempDir(), "lore")
	output, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../../cmd/lore").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return binary
}

func TestTheDemoRunsOnQdrantAndNeo4j(t *testing.T) {
	flags := []string{"demo", "--exit", "--qdrant", testservices.Qdrant(t), "--neo4j", testservices.Neo4j(t)}
	binary := loreBinary(t)
	embedded, err := exec.CommandContext(t.Context(), binary, flags[:2]...).Output()
	require.NoError(t, err)
	remote, err := exec.CommandContext(t.Context(), binary, flags...).Output()
	require.NoError(t, err)
	require.NotEmpty(t, remote)
	assert.Equal(t, string(embedded), string(remote))
}

func TestAKilledWorkerLosesAndRepeatsNothing(t *testing.T) {
	const users, turnsEach = 8, 25
	services := fullStack(t)
	space := spaceOn(t, loretest.Start(t, services.use))
	loretest.Start(t, services.use, func(c *worker.Config) { c.Listen = "" })
	doomed, err := child.Work(t.Context(), loreBinary(t), filepath.Join(t.TempDir(), "log"),
		"--postgres", services.Postgres, "--qdrant", services.Qdrant, "--neo4j", services.Neo4j, "--temporal", services.Temporal)
	require.NoError(t, err)
	defer doomed.Kill()

	var writers errgroup.Group
	for user := range users {
		writers.Go(func() error {
			for turn := range turnsEach {
				if user == 0 && turn == turnsEach/2 {
					doomed.Kill()
				}
				request := oneTurn("s", fmt.Sprint(turn), fmt.Sprintf("Parcel P%d is in Riga.", turn))
				if turn%5 == 4 { // Keeps the writers in step with the workers, so that the kill finds them busy.
					request.Wait = schemas.WaitFacts
				}
				if _, err := try[schemas.RememberReply](space.of(fmt.Sprint(user)), "POST /v1/turns", request); err != nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(t, writers.Wait())
	require.Zero(t, space.settle().Failed)
	for user := range users {
		assert.Len(t, space.of(fmt.Sprint(user)).turns("s"), turnsEach)
		assert.Len(t, space.of(fmt.Sprint(user)).facts("all"), turnsEach)
	}
	assert.Equal(t, users*turnsEach, must[schemas.StatusReply](space, "GET /v1/status", schemas.Caller{}).Statements)
	report := space.reindex()
	assert.Zero(t, report.Embedded+report.Linked+report.Removed, "the indexes agree with the ledger")
}

func TestIndexOutagesDegradeAndHeal(t *testing.T) {
	qdrant, neo4j := testservices.NewRelay(t, testservices.Qdrant(t)), testservices.NewRelay(t, testservices.Neo4j(t))
	ana := spaceOn(t, loretest.Start(t, stack{Qdrant: qdrant.Address, Neo4j: neo4j.Address}.use)).of("ana")
	ana.say("I live in Oslo.", "")
	qdrant.Cut()
	neo4j.Cut()

	assert.ElementsMatch(t, []string{"vectors", "graph"}, ana.say("I work at Brightmill.", "").Degraded)
	reply := must[schemas.RecallReply](ana, "POST /v1/recall", schemas.RecallRequest{Query: "Brightmill"})
	assert.Contains(t, hitTexts(reply.Hits), "I work at Brightmill.")
	assert.Contains(t, reply.Degraded, "vectors")
	status := ana.pipe("", "status")
	assert.Equal(t, 1, status.status)
	assert.Regexp(t, `(?s)DOWN: cannot use Qdrant.*DOWN: cannot use Neo4j.*retrying`, status.out)

	qdrant.Mend()
	soon(t, func(t *assert.CollectT) {
		failures := must[schemas.StatusReply](ana, "GET /v1/status", schemas.Caller{}).Failures
		assert.Equal(t, []string{string(schemas.LinkStep)}, each(failures, func(f schemas.Failure) string { return f.Step }))
	})
	neo4j.Mend()
	assert.Zero(t, ana.settle().Failed)
	assert.Empty(t, ana.problems())
	report := ana.reindex()
	assert.Zero(t, report.Embedded+report.Linked, "they caught up unaided")
}

func TestWritesAreRefusedWhileTheLedgerOrTemporalIsDown(t *testing.T) {
	services := fullStack(t)
	relays := map[string]*testservices.Relay{
		"ledger": testservices.NewRelay(t, services.Postgres), "temporal": testservices.NewRelay(t, services.Temporal),
	}
	space := spaceOn(t, loretest.Start(t, stack{Postgres: relays["ledger"].Address, Temporal: relays["temporal"].Address}.use))
	for part, relay := range relays {
		ana, write := space.of(part), oneTurn("s", "", "I work at Brightmill.")
		write.Space, write.User, write.RequestID = ana.Space, ana.User, "once"
		body, err := json.Marshal(write)
		require.NoError(t, err)
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, ana.lore.URL+"/v1/turns", strings.NewReader(string(body)))
		require.NoError(t, err)
		request.Header.Set("Authorization", "Bearer "+ana.key)

		relay.Cut()
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, http.StatusServiceUnavailable, response.StatusCode, part)
		assert.NotEmpty(t, response.Header.Get("Retry-After"), part)
		assert.Contains(t, ana.problems(), part)

		relay.Mend()
		assert.Equal(t, 1, ana.remember(write).Stored, part)
		ana.settle()
		assert.Len(t, ana.turns("s"), 1, part)
		assert.Equal(t, []string{"Brightmill"}, ana.values(), part)
	}
}

func TestAWrongServiceIsNamedAtStart(t *testing.T) {
	services := fullStack(t)
	const password = "hunter2"
	stranger := func(service string) string {
		u, err := url.Parse(service)
		require.NoError(t, err)
		u.User = url.UserPassword(loretest.Name(), password)
		return u.String()
	}
	dead := func(service string) string {
		relay := testservices.NewRelay(t, service)
		relay.Cut()
		return relay.Address
	}
	for _, c := range []struct {
		name string
		stack
	}{
		{"Postgres", stack{Postgres: stranger(services.Postgres)}},
		{"Postgres", stack{Postgres: dead(stranger(services.Postgres))}},
		{"Neo4j", stack{Neo4j: stranger(services.Neo4j)}},
		{"Neo4j", stack{Neo4j: dead(stranger(services.Neo4j))}},
		{"Qdrant", stack{Qdrant: dead(services.Qdrant)}},
		{"Temporal", stack{Temporal: dead(services.Temporal)}},
	} {
		config := loretest.Config(t.TempDir())
		c.use(&config)
		_, err := worker.Start(t.Context(), config)
		require.ErrorContains(t, err, c.name)
		assert.NotContains(t, err.Error(), password)
	}
}

func TestMovingFromEmbeddedToPostgres(t *testing.T) {
	old := newSpace(t).of("ana")
	moved := old.via(loretest.Start(t, stack{Postgres: testservices.Postgres(t)}.use))
	old.say("I work at Brightmill.", "2026-01-10")
	old.say("I now work at Corvane.", "2026-06-10")
	old.of("").set("office", "city", "Oslo", "2026-02-01")
	old.settle()

	file := filepath.Join(t.TempDir(), "space.jsonl")
	require.NoError(t, os.WriteFile(file, []byte(old.of("").command("export")), 0o600))
	moved.of("").command("import", file)
	assert.Equal(t, old.facts("all"), moved.facts("all"))
	assert.Equal(t, hitTexts(old.recall("Who is my employer?")), hitTexts(moved.recall("Who is my employer?")))
	report := moved.reindex()
	assert.Zero(t, report.Embedded+report.Linked, "the import filled the indexes")
}
