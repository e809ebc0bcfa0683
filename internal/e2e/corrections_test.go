package e2e

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

func (c caller) sync(request schemas.SyncRequest) schemas.SyncReply {
	c.t.Helper()
	return must[schemas.SyncReply](c, "POST /v1/sync", request)
}

// corrected syncs a session, and returns the values that it is corrected to.
func (c caller) corrected(session string) []string {
	c.t.Helper()
	reply := c.sync(schemas.SyncRequest{Reading: schemas.Reading{Session: session}})
	return each(reply.Corrections, func(fix schemas.Correction) string { return fix.Now.Value })
}

// glance recalls the one best hit.
func (c caller) glance(reading schemas.Reading, query string, kinds ...schemas.Kind) schemas.RecallReply {
	c.t.Helper()
	reply := must[schemas.RecallReply](c, "POST /v1/recall", schemas.RecallRequest{Reading: reading, Query: query, Limit: 1, Kinds: kinds})
	require.Len(c.t, reply.Hits, 1)
	return reply
}

func (c caller) freshPart(reading schemas.Reading, budget int) string {
	c.t.Helper()
	return must[schemas.ContextReply](c, "POST /v1/context", schemas.ContextRequest{Reading: reading, Budget: budget}).Fresh
}

// tripToLisbon returns a planner, a booker of its team who has read where the trip goes, and that fact.
func tripToLisbon(space caller) (planner, booker caller, lisbon schemas.StatedFact) {
	planner, booker = space.agent("planner", schemas.Curator, "trip"), space.agent("booker", schemas.Writer, "trip")
	lisbon = planner.set("the trip", "destination", "Lisbon", "")
	booker.recall("trip destination")
	return planner, booker, lisbon
}

func TestAReaderIsCorrectedOnceToThePresentValue(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		planner, booker, _ := tripToLisbon(space)
		assert.Empty(t, booker.corrected(""))
		planner.set("the trip", "destination", "Porto", "")
		planner.set("the trip", "destination", "Faro", "")
		once := schemas.SyncRequest{Reading: schemas.Reading{Caller: schemas.Caller{RequestID: "once"}}}
		reply := booker.sync(once)
		require.Len(t, reply.Corrections, 1)
		assert.Contains(t, reply.Corrections[0].Was, "Lisbon")
		assert.Equal(t, "Faro", reply.Corrections[0].Now.Value)
		assert.Empty(t, booker.corrected(""))
		assert.Empty(t, planner.corrected(""), "it was shown nothing")

		planner.set("the trip", "destination", "Lisbon", "")
		assert.Equal(t, reply, booker.sync(once), "a repeat gets the first reply")
		assert.Equal(t, []string{"Lisbon"}, booker.corrected(""), "it holds Faro now")
		planner.set("the trip", "destination", "Porto", "")
		planner.set("the trip", "destination", "Lisbon", "")
		assert.Empty(t, booker.corrected(""), "what it holds is true again")

		receipt := must[schemas.Receipt](booker, "GET /v1/receipts/"+reply.Receipt, schemas.Caller{})
		assert.Equal(t, []string{reply.Corrections[0].Now.Text, reply.Corrections[0].Was}, each(receipt.Shown, func(s schemas.Shown) string { return s.Text }))
	})
}

func TestCorrectionsFollowEveryWayInWhichAFactEnds(t *testing.T) {
	retire := func(c caller, id string) { must[schemas.Fact](c, "POST /v1/facts/"+id+"/retire", schemas.Caller{}) }
	forget := func(c caller, id string) {
		must[schemas.ForgetReply](c, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetFacts, Facts: []string{id}})
	}
	for name, test := range map[string]func(t *testing.T, planner, booker caller, lisbon string){
		"reading the replacement settles it": func(t *testing.T, planner, booker caller, _ string) {
			planner.set("the trip", "destination", "Porto", "")
			booker.recall("trip destination")
			assert.Empty(t, booker.corrected(""))
		},
		"retired, then stated anew": func(t *testing.T, planner, booker caller, lisbon string) {
			retire(planner, lisbon)
			reply := booker.sync(schemas.SyncRequest{})
			assert.Empty(t, reply.Corrections)
			assert.Equal(t, []schemas.Withdrawal{{ID: lisbon, Was: "The destination of the trip is Lisbon."}}, reply.Withdrawn)
			assert.Empty(t, booker.sync(schemas.SyncRequest{}).Withdrawn)
			planner.set("the trip", "destination", "Porto", "")
			assert.Equal(t, []string{"Porto"}, booker.corrected(""))
		},
		"named in replaces, twice over": func(t *testing.T, planner, booker caller, lisbon string) {
			off := planner.state(schemas.NewFact{Text: "Nobody travels this spring.", Value: "off", Replaces: []string{lisbon}}, schemas.Scope{})
			planner.state(schemas.NewFact{Text: "We go walking in Wales.", Value: "Wales", Replaces: []string{off.ID}}, schemas.Scope{})
			assert.Equal(t, []string{"Wales"}, booker.corrected(""))
		},
		"accepted back and forth": func(t *testing.T, planner, booker caller, lisbon string) {
			porto := planner.set("the trip", "destination", "Porto", "")
			assert.Equal(t, []string{"Porto"}, booker.corrected(""))
			for _, accepted := range [][2]string{{lisbon, "Lisbon"}, {porto.ID, "Porto"}} {
				must[schemas.Fact](planner, "POST /v1/facts/"+accepted[0]+"/accept", schemas.Caller{})
				assert.Equal(t, accepted[1:], booker.corrected(""))
			}
		},
		"replaced and forgotten": func(t *testing.T, planner, booker caller, lisbon string) {
			planner.set("the trip", "destination", "Porto", "")
			forget(planner, lisbon)
			reply := booker.sync(schemas.SyncRequest{})
			require.Len(t, reply.Corrections, 1)
			assert.NotContains(t, fmt.Sprint(reply), "Lisbon")
		},
		"replaced by what was forgotten": func(t *testing.T, planner, booker caller, _ string) {
			forget(planner, planner.set("the trip", "destination", "Porto", "").ID)
			fresh := booker.freshPart(schemas.Reading{}, 200)
			assert.Contains(t, fresh, "no longer holds: The destination of the trip is Lisbon.")
			assert.NotContains(t, fresh, "Porto")
		},
		"replaced in private": func(t *testing.T, planner, booker caller, _ string) {
			planner.state(keyed("the trip", "destination", "Porto", ""), schemas.Scope{Audience: []string{"team:board"}})
			assert.Empty(t, booker.corrected(""))
			promoted := caller{Caller: booker.Caller, t: t, lore: booker.lore, key: booker.lore.AdminKey}.agent("booker", schemas.Writer, "trip", "board")
			assert.Equal(t, []string{"Porto"}, promoted.corrected(""), "it has joined the audience")
		},
		"replaced under a condition": func(t *testing.T, planner, booker caller, _ string) {
			winter := schemas.Reading{Conditions: map[string]string{"season": "winter"}}
			planner.state(keyed("the trip", "destination", "Madeira", ""), schemas.Scope{When: winter.Conditions})
			assert.Empty(t, booker.freshPart(schemas.Reading{}, 200))
			assert.Contains(t, booker.freshPart(winter, 200), "Madeira")
		},
		"replaced from a later date": func(t *testing.T, planner, booker caller, _ string) {
			const counted = time.Minute // Clocks may differ by this much, so what starts within it holds already.
			planner.set("the trip", "destination", "Porto", time.Now().Add(counted+time.Second).Format(time.RFC3339Nano))
			assert.Eventually(t, func() bool { return len(booker.corrected("")) == 1 }, time.Minute, 100*time.Millisecond)
		},
		"what did not fit is still owed": func(t *testing.T, planner, booker caller, _ string) {
			planner.set("the trip", "destination", "Porto", "")
			assert.Empty(t, booker.freshPart(schemas.Reading{}, 5))
			once := schemas.Reading{Caller: schemas.Caller{RequestID: "once"}}
			fresh := booker.freshPart(once, 200)
			assert.Contains(t, fresh, "Porto")
			assert.Empty(t, booker.freshPart(schemas.Reading{}, 200))
			assert.Equal(t, fresh, booker.freshPart(once, 200), "a repeat gets the first reply")
		},
	} {
		t.Run(name, func(t *testing.T) {
			planner, booker, lisbon := tripToLisbon(newSpace(t))
			require.Empty(t, booker.corrected(""))
			test(t, planner, booker, lisbon.ID)
		})
	}
}

func TestParallelSessionsAreEachCorrectedAndKeepTheCorrection(t *testing.T) {
	planner, booker, _ := tripToLisbon(newSpace(t))
	left, right := schemas.Reading{Session: "left"}, schemas.Reading{Session: "right"}
	booker.glance(left, "trip destination")
	booker.glance(right, "trip destination")
	planner.set("the trip", "destination", "Porto", "")
	assert.Contains(t, booker.freshPart(left, 200), "Porto")
	assert.Empty(t, booker.corrected("left"))
	assert.Equal(t, []string{"Porto"}, booker.corrected("right"))
	assert.Empty(t, booker.corrected("another"))
	for _, session := range []schemas.Reading{left, right} {
		assert.Equal(t, 1, strings.Count(booker.freshPart(session, 200), "Porto"), "it stays")
	}
	planner.set("the trip", "destination", "Faro", "")
	for range 2 {
		assert.Equal(t, 1, strings.Count(booker.freshPart(left, 200), "Faro"))
	}
}

func TestARawTurnStandsForWhatItStates(t *testing.T) {
	space := newSpace(t)
	ana, ben := space.agent("concierge", schemas.Writer).of("ana"), space.of("ben")
	ben.Agent = "concierge"
	ana.say("I live in Ghent.", "")
	ana.glance(schemas.Reading{}, "Where do I live?", schemas.TurnKind)
	assert.Empty(t, ana.corrected(""))
	ana.say("I moved to Porto.", "")
	assert.Empty(t, ben.corrected(""))
	assert.Equal(t, []string{"Porto"}, ana.corrected(""))
	ana.recall("Ghent", schemas.TurnKind)
	assert.Empty(t, ana.corrected(""))
}

func TestAQuotationStandsOnlyForWhatItQuotes(t *testing.T) {
	ana := newSpace(t).agent("concierge", schemas.Writer).of("ana")
	filler := strings.Repeat("Well, well. So it goes. ", 100)
	quote := func(session string) {
		request := schemas.RereadRequest{Reading: schemas.Reading{Session: session}, Query: "work at Acme", Budget: 30}
		passages := must[schemas.RereadReply](ana, "POST /v1/reread", request).Passages
		require.Contains(t, passages[0].Text, "Acme")
		require.NotContains(t, passages[0].Text, "Porto")
	}
	ana.say("I live in Ghent.", "")
	ana.glance(schemas.Reading{Session: "early"}, "Where do I live?")
	ana.say("I work at Acme. "+filler+"I moved to Porto.", "")
	quote("early")
	assert.Equal(t, []string{"Porto"}, ana.corrected("early"), "the quotation left the move out")

	quote("late")
	ana.say("I moved to Faro. I now work at Globex.", "")
	assert.Equal(t, []string{"Globex"}, ana.corrected("late"))
}

func TestANoteStandsForWhatItsTurnsState(t *testing.T) {
	lore := loretest.Start(t, func(c *worker.Config) { c.ObserveAt = 100 })
	ana, chat := spaceOn(t, lore).of("ana"), schemas.Reading{Session: "chat"}
	turns := []schemas.NewTurn{{Role: schemas.UserRole, Text: "I live in Ghent."}}
	for n := range 60 {
		turns = append(turns, schemas.NewTurn{Role: schemas.AssistantRole, Text: fmt.Sprintf("Shall I check shelf %d for the missing parcel?", n)})
	}
	ana.remember(schemas.RememberRequest{Session: chat.Session, Turns: turns, Wait: schemas.WaitFacts})
	prompt := must[schemas.ContextReply](ana, "POST /v1/context", schemas.ContextRequest{Reading: chat, Budget: 2000})
	require.Contains(t, prompt.Stable, "Ghent")
	require.NotContains(t, prompt.Fresh, "Ghent")
	assert.Empty(t, ana.corrected(chat.Session))
	ana.say("I moved to Porto.", "")
	assert.Equal(t, []string{"Porto"}, ana.corrected(chat.Session))
}

func TestNoCorrectionIsLostBetweenReadsThatRace(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		planner, booker := space.agent("planner", schemas.Writer), space.agent("booker", schemas.Writer)
		for round := range 12 {
			door := fmt.Sprintf("door %d", round)
			planner.set(door, "code", "old", "")
			var mu sync.Mutex
			var racing sync.WaitGroup
			shown := map[string]bool{}
			see := func(values ...string) {
				mu.Lock()
				defer mu.Unlock()
				for _, value := range values {
					shown[value] = true
				}
			}
			racing.Go(func() { see(booker.glance(schemas.Reading{}, "code of "+door).Hits[0].Value) })
			racing.Go(func() { planner.set(door, "code", "new", "") })
			for range 3 {
				racing.Go(func() { see(append(booker.corrected(""), booker.corrected("")...)...) })
			}
			racing.Wait()
			see(booker.corrected("")...)
			require.True(t, shown["new"], "round %d", round)
		}
	})
}
