package e2e

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

// filesHolding lists the files under dir that hold a word, in any case.
func filesHolding(t *testing.T, dir, word string) (files []string) {
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if bytes.Contains(bytes.ToLower(content), []byte(strings.ToLower(word))) {
			files = append(files, path)
		}
		return err
	}))
	return files
}

func (c caller) forgetFact(containing string) schemas.ForgetReply {
	c.t.Helper()
	request := schemas.ForgetRequest{What: schemas.ForgetFacts}
	for _, fact := range c.facts(schemas.AnyStatus) {
		if strings.Contains(fact.Text, containing) {
			request.Facts = append(request.Facts, fact.ID)
		}
	}
	return must[schemas.ForgetReply](c, "POST /v1/forget", request)
}

func TestForgottenWordsAreInNoFile(t *testing.T) {
	dir := t.TempDir()
	lore := loretest.Start(t, func(c *worker.Config) { c.Dir = dir })
	viaTemporal := lore.Starter()
	kinds := map[string]string{
		schemas.ForgetFacts: "Quarvelt", schemas.ForgetSession: "Zinthrop", schemas.ForgetUser: "Wexmoral", schemas.ForgetSpace: "Yarrowick", "": "Kestrelby",
	}
	for what, word := range kinds {
		ana := spaceOn(t, lore).of("ana")
		text := "My dentist is Dr " + word + "."
		exchange := append(said("", text+" I keep bees."), schemas.NewTurn{Role: schemas.ToolRole, Text: "saved: " + text},
			schemas.NewTurn{Role: schemas.AssistantRole, Text: "Shall I book you in with " + strings.ToUpper(word) + "?"})
		ana.remember(schemas.RememberRequest{Session: "s", Turns: exchange, Wait: schemas.WaitFacts})
		_, err := viaTemporal.Remember(t.Context(), schemas.RememberRequest{Caller: ana.Caller, Session: "s", Turns: said("", text)})
		require.NoError(t, err)
		_, err = viaTemporal.Recall(t.Context(), schemas.RecallRequest{Reading: schemas.Reading{Caller: ana.Caller}, Query: "Is " + word + " any good?"})
		require.NoError(t, err)
		prompt := must[schemas.ContextReply](ana, "POST /v1/context", schemas.ContextRequest{Query: "Who is my dentist?", Budget: 500})
		require.Contains(t, prompt.Fresh, word)
		ana.remember(schemas.RememberRequest{Session: "later", Turns: said("", prompt.Fresh+"Book me in.")})

		switch what {
		case schemas.ForgetFacts:
			assert.Equal(t, schemas.ForgetReply{Turns: 4, Facts: 1}, ana.forgetFact(word))
			assert.Contains(t, ana.turns("s")[0].Text, "I keep bees.")
		case schemas.ForgetSession:
			_, err = viaTemporal.Forget(t.Context(), schemas.ForgetRequest{Caller: ana.Caller, What: what, Session: "s"})
			require.NoError(t, err)
		case schemas.ForgetUser:
			assert.Equal(t, 5, must[schemas.ForgetReply](ana, "POST /v1/forget", schemas.ForgetRequest{What: what}).Turns)
		case schemas.ForgetSpace:
			assert.Equal(t, 5, must[schemas.ForgetReply](ana.of(""), "POST /v1/forget", schemas.ForgetRequest{What: what}).Turns)
		}
	}
	// A clean stop would empty the logs by itself, so the files are searched as they stand, in a copy.
	copied := filepath.Join(t.TempDir(), "copy")
	require.NoError(t, os.CopyFS(copied, os.DirFS(dir)))
	for what, word := range kinds {
		assert.Equal(t, what == "", len(filesHolding(t, copied, word)) > 0, "%s: %v", what, filesHolding(t, copied, word))
	}
}

func TestForgettingRevivesNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		ana := space.of("ana")
		ana.say("I live in Ghent.", "2026-01-01")
		moved := schemas.RememberRequest{Session: "s", Turns: said("t1", "I live in Porto."), Wait: schemas.WaitFacts}
		ana.remember(moved)
		ana.forgetFact("Porto")
		assert.Zero(t, ana.remember(moved).Stored, "a late retry is still a duplicate")
		assert.Empty(t, ana.values())
		assert.NotContains(t, fmt.Sprint(ana.recall("Where do I live?"), ana.turns("s")), "Porto")
		assert.Empty(t, must[schemas.EntitiesReply](ana, "GET /v1/entities", schemas.EntitiesRequest{Name: "Porto"}).Entities)

		ana.say("I live in Porto.", "")
		assert.Equal(t, []string{"Porto"}, ana.values(), "but it may be said anew")
	})
}

func TestANameThatWasCopiedForAPronounGoesWithItsFact(t *testing.T) {
	for _, c := range []struct {
		text, value string
		factsGone   int
		left        []string
	}{
		{"I met Vera Lind. She lives in Oslo. I live in Ghent.", "Vera Lind", 2, []string{"Ghent"}},
		{"I met Vera Lind. Vera Lind lives in Oslo.", "Vera Lind", 1, []string{"Oslo"}},
		{"Vera Lind works at Tarnwell. She lives in Oslo.", "Tarnwell", 1, []string{"Oslo"}},
	} {
		ana := newSpace(t).of("ana")
		ana.say(c.text, "")
		first := ana.facts(schemas.Current)[0]
		require.Equal(t, c.value, first.Value)
		gone := must[schemas.ForgetReply](ana, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetFacts, Facts: []string{first.ID}})
		assert.Equal(t, c.factsGone, gone.Facts, c.text)
		assert.Equal(t, c.left, ana.values(), c.text)
		assert.Contains(t, ana.turns("")[0].Text, "lives in Oslo.")
	}
}

func TestAForgetReachesRecalledContextThatWasCutShort(t *testing.T) {
	space := newSpace(t)
	space.set("the depot", "town", "Marrowgate", "")
	prompt := must[schemas.ContextReply](space, "POST /v1/context", schemas.ContextRequest{Query: "Where is the depot?", Budget: 500})
	cutShort, _, _ := strings.Cut(prompt.Fresh, "</")
	require.Contains(t, cutShort, "Marrowgate")
	space.remember(schemas.RememberRequest{Session: "s", Turns: said("", cutShort)})
	space.forgetFact("Marrowgate")
	assert.NotContains(t, space.turns("s")[0].Text, "Marrowgate")
}

func TestWorkInFlightBringsNothingBack(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		ana := space.of("ana")
		ana.say("I work at Brindlecote.", "")
		var turns []schemas.NewTurn
		for n := range 400 {
			turns = append(turns, said("", fmt.Sprintf("Crate %d holds apples.", n))...)
		}
		id := ana.facts(schemas.Current)[0].ID
		ana.remember(schemas.RememberRequest{Session: "s", Turns: append(turns, said("", "I work at Brindlecote.")...)})
		must[schemas.ForgetReply](ana, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetFacts, Facts: []string{id}})
		ana.settle()
		assert.NotContains(t, fmt.Sprint(ana.facts(schemas.AnyStatus), ana.turns("")), "Brindlecote")

		ana.remember(schemas.RememberRequest{Session: "t", Turns: turns})
		must[schemas.ForgetReply](ana, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetUser})
		assert.Zero(t, ana.settle())
		assert.Empty(t, ana.facts(schemas.AnyStatus))
		assert.Empty(t, ana.recall("apples"))
	})
}

func TestForgettingASharedFactReachesEveryUsersEchoes(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		space.set("the depot", "town", "Marrowgate", "")
		ana := space.of("ana")
		prompt := must[schemas.ContextReply](ana, "POST /v1/context", schemas.ContextRequest{Query: "Where is the depot?", Budget: 500})
		ana.remember(schemas.RememberRequest{Session: "s", Turns: said("", prompt.Fresh+"How far is it?")})
		require.Contains(t, ana.turns("s")[0].Text, "Marrowgate")
		space.forgetFact("Marrowgate")
		assert.NotContains(t, ana.turns("s")[0].Text, "Marrowgate")
		assert.Contains(t, ana.turns("s")[0].Text, "How far is it?")
	})
}

func TestAWritersForgetSpoilsNothingOfOtherTeams(t *testing.T) {
	space := newSpace(t)
	legal, sales := space.agent("l", schemas.Writer, "legal"), space.agent("s", schemas.Writer, "sales")
	const goal = "Settle with Quorndale by May"
	must[any](legal, "POST /v1/board", schemas.PostRequest{Goal: goal})
	read := schemas.RecallRequest{Reading: schemas.Reading{Session: "run"}, Query: "Quorndale settlement"}
	theirs, own := must[schemas.RecallReply](legal, "POST /v1/recall", read).Receipt, must[schemas.RecallReply](sales, "POST /v1/recall", read).Receipt
	sales.say("I work at Quorndale.", "")
	sales.forgetFact("Quorndale")
	query := func(receipt string) string {
		return must[schemas.Receipt](space, "GET /v1/receipts/"+receipt, schemas.Caller{}).Query
	}
	assert.Equal(t, "[…] settlement", query(own))
	must[schemas.ForgetReply](sales, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetSession, Session: "run"})
	assert.Empty(t, query(own))
	assert.Equal(t, read.Query, query(theirs))
	assert.Contains(t, fmt.Sprint(must[any](legal, "GET /v1/board", schemas.Caller{})), goal)
}

func TestAnExportImportsAfterAForget(t *testing.T) {
	space := newSpace(t)
	ana := space.of("ana")
	exchange := append(said("", "I live in Ely. I keep bees."), schemas.NewTurn{Role: schemas.AssistantRole, Text: "Ely"})
	ana.remember(schemas.RememberRequest{Session: "s", Turns: exchange, Wait: schemas.WaitFacts})
	ana.remember(schemas.RememberRequest{Session: "gone", Turns: said("", "I work at Fennelgate."), Wait: schemas.WaitFacts})
	ana.forgetFact("Ely")
	export, turns := space.export(), ana.turns("")

	must[schemas.ForgetReply](ana, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetSession, Session: "gone"})
	again := must[schemas.ImportReply](space, "POST /v1/import", export)
	assert.Equal(t, [2]int{0, 1}, [2]int{again.Stored, again.Forgotten}, "a forgotten session stays forgotten")

	must[schemas.ForgetReply](space, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetSpace})
	must[schemas.ImportReply](space, "POST /v1/import", export)
	assert.Equal(t, turns, ana.turns(""), "a space can be restored")
}

func TestATurnThatAModelFailedOnBringsNothingBack(t *testing.T) {
	broken := httptest.NewServer(http.NotFoundHandler())
	defer broken.Close()
	space := spaceOn(t, loretest.Start(t, func(c *worker.Config) { c.LLM.URL, c.LLM.Model = broken.URL, "gone" }))
	space.set("Ines", "employer", "Brindlecote", "")
	require.Equal(t, 1, space.say("Ines is at Brindlecote these days. She keeps bees.", "").Failed)
	space.forgetFact("Brindlecote")
	assert.NotContains(t, space.turns("")[0].Text, "Brindlecote")
	assert.Contains(t, space.turns("")[0].Text, "She keeps bees.")

	update := schemas.RememberRequest{Caller: space.Caller, Session: "s", Turns: said("", "I keep bees."), Wait: schemas.WaitFacts}
	reply, err := space.lore.Starter().Remember(t.Context(), update)
	require.NoError(t, err)
	assert.Equal(t, [2]int{1, 1}, [2]int{reply.Stored, reply.Failed}, "a write through Temporal hears of the failure too")
}

func TestForgetNeverGuesses(t *testing.T) {
	space := newSpace(t)
	space.of("ana").say("I keep bees.", "")
	for _, request := range []schemas.ForgetRequest{
		{}, {What: schemas.ForgetUser}, {What: schemas.ForgetSession}, {What: schemas.ForgetFacts},
		{What: schemas.ForgetSpace, Caller: schemas.Caller{User: "ben"}},
		{What: schemas.ForgetUser, Caller: schemas.Caller{User: "ana"}, Session: "s"},
	} {
		refused(space, schemas.Invalid, "POST /v1/forget", request)
	}
	refused(space.agent("w", schemas.Writer).of("ana"), schemas.Forbidden, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetUser})
	refused(space.agent("c", schemas.Curator), schemas.Forbidden, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetSpace})
	dryRun := must[schemas.ForgetReply](space, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetSpace, DryRun: true})
	assert.Equal(t, schemas.ForgetReply{Turns: 1, Facts: 1}, dryRun)
	assert.Len(t, space.of("ana").turns(""), 1)
}
