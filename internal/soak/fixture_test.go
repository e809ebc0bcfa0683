//go:build linux

package soak

import (
	"archive/zip"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/home"
	"github.com/lore/lore/schemas"
)

var newFixture = flag.String("new-fixture", "", "first add a data folder of this version to testdata, under this name")

// agentKeyFile is where a fixture keeps the key of its agent, which lore itself does not.
const agentKeyFile = "agent.key"

var (
	fixtureUser = schemas.Caller{User: "ana"}
	keepForGood = []string{"--keep-receipts", "36500d"}
)

func anaSays(session, id, text, wait string) request {
	turn := schemas.NewTurn{ID: id, Role: schemas.UserRole, Text: text}
	return post("/v1/turns", schemas.RememberRequest{Caller: fixtureUser, Session: session, Turns: []schemas.NewTurn{turn}, Wait: wait})
}

var (
	forgottenTurn = anaSays("gone", "1", "I work at Tarnwell.", schemas.WaitFacts)
	statedOnce    = post("/v1/facts", schemas.StateRequest{
		Caller: schemas.Caller{RequestID: "once"}, Facts: []schemas.NewFact{{Text: "Always answer briefly.", Kind: schemas.RuleKind}},
	})
)

// TestEveryEarlierFolderOpens holds each version to the folders of those before it. Add fixtures, and never replace one.
func TestEveryEarlierFolderOpens(t *testing.T) {
	if *newFixture != "" {
		makeFixture(t, filepath.Join("testdata", *newFixture+".zip"))
	}
	fixtures, err := filepath.Glob("testdata/*.zip")
	require.NoError(t, err)
	require.NotEmpty(t, fixtures)
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			archive, err := zip.OpenReader(fixture)
			require.NoError(t, err)
			defer archive.Close()
			s := newServer(t, t.TempDir(), keepForGood...)
			require.NoError(t, os.CopyFS(s.dir, archive))
			checkFixture(t, s.start(), string(read(t, filepath.Join(s.dir, agentKeyFile))))
		})
	}
}

func makeFixture(t *testing.T, path string) {
	llm := newModels(t)
	s := newServer(t, t.TempDir(), keepForGood...).start()
	key := must[schemas.AgentReply](s, post("/v1/agents", schemas.AgentRequest{ID: "planner", Teams: []string{"crew"}})).Key
	for _, write := range []request{
		statedOnce, forgottenTurn,
		anaSays("s", "1", "I live in Ghent.", schemas.WaitFacts).with(key),
		post(recallPath, schemas.RecallRequest{Reading: schemas.Reading{Caller: fixtureUser}, Query: "Where do I live?"}).with(key),
		anaSays("s", "2", "I moved to Porto.", schemas.WaitFacts).with(key),
		post("/v1/forget", schemas.ForgetRequest{Caller: fixtureUser, What: schemas.ForgetSession, Session: "gone"}),
		post("/v1/board", object{"goal": "Ship the spring order."}).with(key),
		post("/v1/documents", object{"shelf": "store", "put": []object{{"path": []string{"prefs"}, "key": "k", "value": object{"tea": "green"}}}}),
	} {
		must[any](s, write)
	}
	// The last turn is left unread, in an activity that is running.
	s.stop(syscall.SIGTERM)
	llm.broken.Store(hanging)
	must[any](s.start(llm.llmFlags()...), anaSays("s", "3", "Noor Haddad lives in Riga.", "").with(key))
	waitFor(t, "the LLM to be called", func() bool { return llm.spoiled.Load() > 0 })
	s.stop(syscall.SIGKILL)
	for _, database := range []string{"ledger.db", "temporal/temporal.db"} {
		query(t, filepath.Join(s.dir, database), "SELECT count(*) FROM sqlite_schema") // Closing it folds its log in.
	}
	require.NoError(t, os.Remove(filepath.Join(s.dir, home.ServerFile)))
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, agentKeyFile), []byte(key), 0o600))

	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644)
	require.NoError(t, err)
	archive := zip.NewWriter(file)
	require.NoError(t, errors.Join(archive.AddFS(os.DirFS(s.dir)), archive.Close(), file.Close()))
}

func checkFixture(t *testing.T, s *server, key string) {
	s.settle(schemas.DefaultSpace)
	must[any](s, statedOnce)
	assert.Equal(t, 1, must[schemas.RememberReply](s, forgottenTurn).Duplicates)
	statuses := func(key string) (all []string) {
		for _, fact := range must[schemas.FactsReply](s, get("/v1/facts", "user", "ana", "status", "all").with(key)).Facts {
			all = append(all, string(fact.Kind)+" "+string(fact.Status)+" "+fact.Value)
		}
		return all
	}
	outsider := must[schemas.AgentReply](s, post("/v1/agents", schemas.AgentRequest{ID: "outsider"})).Key
	require.Len(t, statuses(outsider), 1, "only the rule is for the whole space")
	assert.ElementsMatch(t, append(statuses(outsider), "fact replaced Ghent", "fact current Porto", "fact current Riga"), statuses(key))

	assert.Len(t, must[schemas.ReceiptsReply](s, get("/v1/receipts", "user", "ana").with(key)).Receipts, 1)
	corrections := must[schemas.SyncReply](s, post("/v1/sync", fixtureUser).with(key)).Corrections
	require.Len(t, corrections, 1)
	assert.Equal(t, "Porto", corrections[0].Now.Value)
	assert.Contains(t, must[object](s, get("/v1/board").with(key))["goals"].([]any)[0].(object)["text"], "spring order")
	assert.Len(t, must[object](s, post("/v1/documents/paths", object{"shelf": "store"}))["paths"], 1)
	s.auditIndexes(schemas.DefaultSpace)

	must[any](s, anaSays("s", "4", "I moved to Oslo.", schemas.WaitFacts).with(key))
	assert.Subset(t, statuses(key), []string{"fact replaced Porto", "fact current Oslo"}, "a new statement finds the old slot")
}
