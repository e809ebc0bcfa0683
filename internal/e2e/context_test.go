package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	temporal "go.temporal.io/sdk/client"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

const workshop = "workshop"

func smallThresholds(c *worker.Config) { c.ObserveAt, c.ReflectAt = 300, 400 }

// stocktake writes count turns, from number first on, to the workshop session.
func (c caller) stocktake(first, count int) {
	c.t.Helper()
	request := schemas.RememberRequest{Session: workshop, Wait: schemas.WaitFacts}
	for n := first; n < first+count; n++ {
		text := fmt.Sprintf("Right, on to the next shelf then. Crate C-%d weighs %d kilos. Shall we carry on with the rest?", n, 40+n)
		request.Turns = append(request.Turns, schemas.NewTurn{ID: fmt.Sprint("t", n), Role: schemas.AssistantRole, Text: text})
	}
	c.remember(request)
}

func (c caller) tell(text string) {
	c.t.Helper()
	turns := []schemas.NewTurn{{Role: schemas.UserRole, Text: text}}
	c.remember(schemas.RememberRequest{Session: workshop, Turns: turns, Wait: schemas.WaitFacts})
}

func (c caller) sessionPrompt(query string, budget int) schemas.ContextReply {
	c.t.Helper()
	return must[schemas.ContextReply](c, "POST /v1/context", schemas.ContextRequest{Reading: schemas.Reading{Session: workshop}, Query: query, Budget: budget})
}

// sessionNotes lists the workshop's notes in small pages.
func (c caller) sessionNotes() (all []schemas.Note) {
	c.t.Helper()
	request := schemas.SessionPageRequest{PageRequest: schemas.PageRequest{Limit: 3}, Session: workshop}
	for {
		page := must[schemas.NotesReply](c, "GET /v1/notes", request)
		if all = append(all, page.Notes...); page.Next == nil {
			return all
		}
		request.Cursor = *page.Next
	}
}

func (c caller) noteText() string {
	return strings.Join(each(c.sessionNotes(), func(n schemas.Note) string { return n.Text }), "")
}

func (c caller) shownBy(receipt string) []schemas.Shown {
	return must[schemas.Receipt](c, "GET /v1/receipts/"+receipt, schemas.Caller{}).Shown
}

func TestNotes(t *testing.T) {
	lore := loretest.Start(t, smallThresholds)

	t.Run("cover each older turn once, and receipts outlast a reflection", func(t *testing.T) {
		ana := spaceOn(t, lore).of("ana")
		ana.stocktake(0, 30)
		early := ana.sessionPrompt("", 2000)
		shown := ana.shownBy(early.Receipt)
		require.Equal(t, schemas.NoteKind, shown[0].Kind)
		assert.Contains(t, early.Stable, shown[0].Text)

		ana.stocktake(30, 120)
		covered, generation := 0, 0
		for _, note := range ana.sessionNotes() {
			covered, generation = covered+note.Turns, max(generation, note.Generation)
		}
		assert.InDelta(t, 147, covered, 3, "all but the last stretch")
		assert.Positive(t, generation)
		assert.Len(t, ana.turns(workshop), 150)
		assert.Equal(t, shown, ana.shownBy(early.Receipt))
	})

	t.Run("keep to their scopes", func(t *testing.T) {
		space := spaceOn(t, lore)
		payroll, sales := space.agent("payroll", schemas.Writer, "hr"), space.agent("sales", schemas.Writer, "sales")
		payroll.tell("The bonus code is BX-99120.")
		space.stocktake(0, 30)
		assert.Contains(t, payroll.sessionPrompt("", 2000).Stable, "BX-99120")
		other := sales.sessionPrompt("bonus code", 2000)
		assert.Contains(t, other.Stable, "Crate")
		assert.NotContains(t, other.Stable+other.Fresh+sales.noteText(), "BX-99120")
	})

	t.Run("lose what is forgotten", func(t *testing.T) {
		ana := spaceOn(t, lore).of("ana")
		ana.tell("I live in Zwolle.")
		ana.stocktake(0, 30)
		require.Contains(t, ana.sessionPrompt("", 2000).Stable, "Zwolle")
		must[schemas.ForgetReply](ana, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetFacts, Facts: []string{ana.facts(schemas.Current)[0].ID}})
		ana.settle()
		after := ana.sessionPrompt("", 2000)
		assert.Contains(t, after.Stable, "Crate")
		assert.NotContains(t, after.Stable+after.Fresh, "Zwolle")
	})

	t.Run("drop what was replaced", func(t *testing.T) {
		ana := spaceOn(t, lore).of("ana")
		ana.tell("I live in Zwolle.")
		ana.tell("My locker code is LK-7731.")
		ana.stocktake(0, 30)
		require.Contains(t, ana.noteText(), "Zwolle")
		ana.tell("I live in Ghent.")
		ana.stocktake(30, 60)
		assert.NotContains(t, ana.noteText(), "Zwolle")
		assert.Contains(t, ana.noteText(), "LK-7731")
	})
}

func TestContext(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		space.state(schemas.NewFact{Text: "Never promise a delivery date.", Kind: schemas.RuleKind}, schemas.Scope{})
		var late []schemas.NewFact
		for n := range 80 {
			late = append(late, keyed(fmt.Sprint("parcel ", n), "state", "late", ""))
		}
		must[schemas.StateReply](space, "POST /v1/facts", schemas.StateRequest{Facts: late})
		space.state(schemas.NewFact{Text: "Insurance pays for a late parcel."}, schemas.Scope{Priority: new(90)})

		request := schemas.ContextRequest{Query: "What is the state of each late parcel?", Budget: 100}
		request.RequestID = "once"
		first := must[schemas.ContextReply](space, "POST /v1/context", request)
		assert.Contains(t, first.Stable, "Never promise")
		assert.Contains(t, first.Fresh, "Insurance")
		assert.True(t, first.Cut)
		for _, shown := range space.shownBy(first.Receipt) {
			assert.Contains(t, first.Stable+first.Fresh, shown.Text)
		}

		space.state(schemas.NewFact{Text: "Be brief.", Kind: schemas.RuleKind}, schemas.Scope{})
		again := must[schemas.ContextReply](space, "POST /v1/context", request)
		assert.Equal(t, []string{first.Receipt, first.Stable}, []string{again.Receipt, again.Stable})
		assert.Contains(t, refused(space, schemas.Invalid, "POST /v1/context", schemas.ContextRequest{Budget: 10}), "rules alone")
	})
}

func TestTheContextWorkflow(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.say("The kiln is in shed 7.", "2026-03-02")
	request := schemas.ContextRequest{Reading: schemas.Reading{Caller: ana.Caller}, Query: "Where is the kiln?", Budget: 200, Now: date("2026-03-05")}
	run, err := ana.temporal().ExecuteWorkflow(t.Context(), temporal.StartWorkflowOptions{TaskQueue: schemas.TaskQueue}, schemas.ContextWorkflow, request)
	require.NoError(t, err)
	var reply schemas.ContextReply
	require.NoError(t, run.Get(t.Context(), &reply))
	assert.Equal(t, "<lore-context recalled>\n2026-03-02, 3 days ago\nuser: The kiln is in shed 7.\n</lore-context>\n", reply.Fresh)
}

func TestRereadQuotesTheLaterFirst(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.say("The customs reference is XK-40417.", "2026-03-02")
	ana.say(strings.Repeat("The weather was mild. ", 300)+"The customs reference is XK-51880.", "2026-03-09")
	reply := must[schemas.RereadReply](ana, "POST /v1/reread", schemas.RereadRequest{Query: "customs reference", Budget: 100})
	quoted := each(reply.Passages, func(p schemas.Passage) string { return p.Text })
	assert.Equal(t, []string{"The weather was mild. The customs reference is XK-51880.", "The customs reference is XK-40417."}, quoted)
	assert.Equal(t, quoted, each(ana.shownBy(reply.Receipt), func(s schemas.Shown) string { return s.Text }))
}

func TestNotesAndQuotationsByAModel(t *testing.T) {
	var rewrites atomic.Int32
	var down atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []struct{ Content string } }
		if json.NewDecoder(r.Body).Decode(&request) != nil || down.Load() {
			http.Error(w, "no", http.StatusBadRequest)
			return
		}
		answer := `{"facts": []}`
		switch task := request.Messages[0].Content; {
		case strings.HasPrefix(task, "You take notes"):
			answer = `{"notes": [{"date": "2026-03-02", "priority": "noted", "text": "The assistant weighed the crates on one more shelf, and asked to carry on."}]}`
		case strings.HasPrefix(task, "You rewrite"):
			answer = `{"notes": []}`
			rewrites.Add(1)
		case strings.Contains(task, "Copy out the sentences"):
			answer = `{"quotations": ["Crate C-7 weighs 99 kilos.", "Crate C-7 weighs 47 kilos."]}`
		}
		w.Header().Set("Content-Type", "application/json")
		assert.NoError(t, json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": map[string]string{"content": answer}}}}))
	}))
	defer server.Close()
	space := spaceOn(t, loretest.Start(t, smallThresholds, func(c *worker.Config) { c.LLM.URL, c.LLM.Model = server.URL, "scripted" }))

	space.stocktake(0, 110)
	assert.Contains(t, space.sessionPrompt("", 2000).Stable, "noted: The assistant weighed")
	assert.Contains(t, []int32{3, 6, 9}, rewrites.Load(), "three tries each time")
	for _, note := range space.sessionNotes() {
		assert.Zero(t, note.Generation, "the old notes stay")
	}

	request := schemas.RereadRequest{Query: "What does crate C-7 weigh?"}
	read := must[schemas.RereadReply](space, "POST /v1/reread", request)
	assert.Equal(t, []string{"Crate C-7 weighs 47 kilos."}, each(read.Passages, func(p schemas.Passage) string { return p.Text }))
	down.Store(true)
	read = must[schemas.RereadReply](space, "POST /v1/reread", request)
	assert.Equal(t, []string{"llm"}, read.Degraded)
	assert.NotEmpty(t, read.Passages)
}

func TestAnExcerptStopsAtAPageOfText(t *testing.T) {
	ana := newSpace(t).of("ana")
	huge := schemas.NewTurn{Role: schemas.SystemRole, Text: strings.Repeat(" ", schemas.MaxTurnBytes-1) + "x"}
	const perPage = schemas.MaxPageBytes / schemas.MaxTurnBytes
	for range perPage + 1 {
		ana.remember(schemas.RememberRequest{Session: workshop, Turns: []schemas.NewTurn{huge}})
	}
	excerpt := must[schemas.ExcerptReply](ana, "GET /v1/excerpt", schemas.ExcerptRequest{Session: workshop, Around: 100})
	assert.Len(t, excerpt.Turns, perPage)
	assert.NotEmpty(t, excerpt.Later)
}
