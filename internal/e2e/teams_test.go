package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

func believing(subject, attribute, value string) schemas.SyncRequest {
	return schemas.SyncRequest{Beliefs: []schemas.Belief{{Subject: subject, Attribute: attribute, Value: value}}}
}

func (c caller) pin(request schemas.PostRequest) schemas.Board {
	c.t.Helper()
	return must[schemas.Board](c, "POST /v1/board", request)
}

func (c caller) board() schemas.Board {
	c.t.Helper()
	return must[schemas.Board](c, "GET /v1/board", schemas.BoardRequest{})
}

func entryTexts(entries []schemas.BoardEntry) []string {
	return each(entries, func(e schemas.BoardEntry) string { return e.Text })
}

// attempts records outcomes, of which the first few succeed.
func (c caller) attempts(taskType string, successes, tries int, steps ...string) {
	c.t.Helper()
	for n := range tries {
		must[schemas.OutcomeReply](c, "POST /v1/outcomes", schemas.OutcomeRequest{TaskType: taskType, Steps: steps, Success: new(n < successes)})
	}
}

func (c caller) advice(taskType string) schemas.Advice {
	c.t.Helper()
	return must[schemas.Advice](c, "GET /v1/advice", schemas.AdviceRequest{TaskType: taskType})
}

func (c caller) consolidate() schemas.Counts {
	c.t.Helper()
	report := must[schemas.ConsolidateReport](c, "POST /v1/consolidate", schemas.Caller{})
	require.Empty(c.t, report.Failures)
	return report.Counts
}

func TestOneOutlierAmongManyIsNamed(t *testing.T) {
	space := newSpace(t)
	const shared, odd = "We are booking hotels for the spring trip.", "I am debugging the payroll export."
	space.agent("odd", schemas.Writer, "trip", "ops").sync(schemas.SyncRequest{Summary: odd})
	space.agent("stranger", schemas.Writer, "sales").sync(schemas.SyncRequest{Summary: "I am calling leads in Oslo."})
	for n := range 5 {
		reply := space.agent(fmt.Sprint("a", n), schemas.Writer, "trip", "ops").sync(schemas.SyncRequest{Summary: shared})
		assert.Greater(t, reply.Divergence, schemas.Diverged)
		assert.Equal(t, []schemas.Teammate{{Agent: "odd", Summary: odd, Distance: reply.Divergence}}, reply.Diverging)
	}
	assert.Zero(t, space.agent("odd", schemas.Writer, "trip", "ops").sync(schemas.SyncRequest{Summary: shared}).Divergence)
}

func TestAnAgentThatLeavesATeamTakesItsStanceWithIt(t *testing.T) {
	space := newSpace(t)
	for _, id := range []string{"moved", "revoked", "rotated"} {
		stance := believing("hotel", "name", id)
		stance.Summary = "I am debugging the payroll export."
		space.agent(id, schemas.Writer, "trip").of("ana").sync(stance)
	}
	space.agent("moved", schemas.Writer, "sales")
	space.agent("rotated", schemas.Writer, "trip")
	must[schemas.Done](space, "DELETE /v1/agents/revoked", schemas.Caller{})

	reply := space.agent("booker", schemas.Writer, "trip").of("ana").sync(schemas.SyncRequest{Summary: "I am booking hotels in Spain."})
	assert.Equal(t, []string{"rotated"}, each(reply.Diverging, func(mate schemas.Teammate) string { return mate.Agent }))
	assert.Empty(t, reply.Disputes)
}

func TestBeliefsStayDisputedUntilAFactSettlesThem(t *testing.T) {
	space := newSpace(t)
	a, b, c := space.agent("a", schemas.Writer, "trip"), space.agent("b", schemas.Writer, "trip"), space.agent("c", schemas.Writer, "trip")
	a.sync(believing("the trip", "date", "June 30th"))
	assert.Empty(t, b.sync(believing("Trip", "Date", "30 June")).Disputes, "the same value in other words")
	disputes := c.sync(believing("the trip", "date", "2 July")).Disputes
	require.Len(t, disputes, 1, "a majority settles nothing")
	assert.Len(t, disputes[0].Values, 3)
	assert.Empty(t, space.facts(schemas.AnyStatus))

	c.state(keyed("the trip", "date", "2 July", ""), schemas.Scope{Audience: []string{"agent:b"}})
	assert.Len(t, a.sync(schemas.SyncRequest{}).Disputes, 1, "a fact that it may not see settles nothing")
	once := schemas.SyncRequest{Reading: schemas.Reading{Caller: schemas.Caller{RequestID: "once"}}}
	reply := b.sync(once)
	require.Len(t, reply.Corrections, 1)
	assert.Equal(t, "Trip, Date: 30 June", reply.Corrections[0].Was)
	assert.Empty(t, reply.Disputes)
	assert.Empty(t, b.corrected(""))
	assert.Equal(t, reply, b.sync(once))
	assert.Len(t, b.sync(believing("the trip", "date", "30 June")).Corrections, 1, "published again, it is corrected again")
}

func TestABeliefIsMaskedByItsAttribute(t *testing.T) {
	space := newSpace(t)
	space.agent("a", schemas.Writer).sync(believing("the database", "password", "Gh7$"+"kkP2q"))
	disputes := space.agent("b", schemas.Writer).sync(believing("the database", "password", "unset")).Disputes
	require.Len(t, disputes, 1)
	assert.Equal(t, "[secret:password]", disputes[0].Values[0].Value)
}

func TestAPartOfAWordIsNoAgreement(t *testing.T) {
	agent := newSpace(t).agent("a", schemas.Writer)
	agent.state(schemas.NewFact{Text: "We booked 15 rooms.", Subject: "the trip", Attribute: "rooms"}, schemas.Scope{})
	assert.Empty(t, agent.sync(believing("the trip", "rooms", "15")).Corrections)
	assert.Len(t, agent.sync(believing("the trip", "rooms", "5")).Corrections, 1)
}

func TestTheBoardIsInContextUntilItsWorkIsDone(t *testing.T) {
	space := newSpace(t)
	lead, hand := space.agent("lead", schemas.Writer, "ops"), space.agent("hand", schemas.Writer, "ops", "night")
	once := schemas.PostRequest{BoardRequest: schemas.BoardRequest{Caller: schemas.Caller{RequestID: "once"}}, Goal: "Restore the backups"}
	first := lead.pin(once)
	assert.Equal(t, first, lead.pin(once))
	subtask := lead.pin(schemas.PostRequest{Subtask: &schemas.Subtask{Agent: "hand", Text: "Check the tapes"}}).Subtasks[0]
	hand.pin(schemas.PostRequest{BoardRequest: schemas.BoardRequest{Team: "night"}, Observation: "db at postgres://admin:hunter2secret@db.internal/x"})
	fresh := hand.freshPart(schemas.Reading{}, 500)
	assert.Contains(t, fresh, "your subtask: Check the tapes\ngoal: Restore the backups\nhand saw: db at")
	assert.NotContains(t, fresh, "hunter2secret")
	assert.NotContains(t, lead.freshPart(schemas.Reading{}, 500), "saw")

	repeated := schemas.Reading{Caller: schemas.Caller{RequestID: "read once"}}
	fresh = lead.freshPart(repeated, 500)
	lead.pin(schemas.PostRequest{Action: "Rang the vendor"})
	assert.Equal(t, fresh, lead.freshPart(repeated, 500), "a repeat gets the first reply")

	assert.Empty(t, hand.pin(schemas.PostRequest{BoardRequest: schemas.BoardRequest{Team: "ops"}, Done: subtask.ID}).Subtasks)
	refused(lead, schemas.NotFound, "POST /v1/board", schemas.PostRequest{Done: subtask.ID})
	refused(lead, schemas.Forbidden, "POST /v1/board", schemas.PostRequest{BoardRequest: schemas.BoardRequest{Team: "night"}, Goal: "Sleep"})
	refused(lead, schemas.Invalid, "POST /v1/board", schemas.PostRequest{Goal: "One", Action: "Two"})
	refused(lead, schemas.Invalid, "POST /v1/outcomes", schemas.OutcomeRequest{TaskType: "restore"})
	refused(space, schemas.Invalid, "POST /v1/sync", schemas.SyncRequest{Summary: "Nobody's"})
	refused(space.agent("guest", schemas.Reader, "ops"), schemas.Forbidden, "POST /v1/sync", schemas.SyncRequest{Summary: "A reader's"})
}

func TestAdviceRanksByConfidenceAndKeepsToItsAudience(t *testing.T) {
	space := newSpace(t)
	lucky, steady := space.agent("lucky", schemas.Writer, "desk"), space.agent("steady", schemas.Writer, "desk")
	lucky.attempts("Refund", 3, 3, "guess")
	steady.attempts("refund", 19, 20, "look up", "pay")
	steady.of("ana").attempts("refund", 3, 3, "ring Ana")
	space.agent("outsider", schemas.Writer, "sales").attempts("refund", 4, 4, "upsell")
	must[schemas.OutcomeReply](steady, "POST /v1/outcomes", schemas.OutcomeRequest{TaskType: "refund", Success: new(true), With: []string{"lucky"}})
	assert.Nil(t, lucky.advice("refund").Agent, "nothing is learned before a consolidation")
	space.consolidate()

	advice := lucky.advice("refund")
	assert.Equal(t, schemas.Advice{
		Agent: new("steady"),
		Agents: []schemas.Profile{
			{ID: "steady", Tally: schemas.Tally{Tries: 21, Successes: 20}, With: []schemas.Profile{{ID: "lucky", Tally: schemas.Tally{Tries: 1, Successes: 1}}}},
			{ID: "lucky", Tally: schemas.Tally{Tries: 3, Successes: 3}},
		},
		Strategies: []schemas.Strategy{
			{Steps: []string{"look up", "pay"}, Tally: schemas.Tally{Tries: 20, Successes: 19}}, {Steps: []string{"guess"}, Tally: schemas.Tally{Tries: 3, Successes: 3}},
		},
	}, advice)
	assert.Len(t, lucky.of("ana").advice("refund").Strategies, 3)
	assert.Len(t, space.advice("refund").Agents, 3)

	advice.SimilarTo = "refund"
	assert.Equal(t, advice, lucky.advice("refunds"))
	assert.Equal(t, schemas.Advice{Agents: []schemas.Profile{}, Strategies: []schemas.Strategy{}}, lucky.advice("write a sonnet"))
}

func TestOutcomesMoveRecallsOrderWithinBounds(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		fixer := space.agent("fixer", schemas.Writer)
		fixer.set("printer jam fix A", "method", "open the tray", "")
		fixer.set("printer jam fix B", "method", "pull the lever", "")
		const query = "printer jam fix method"
		first := fixer.glance(schemas.Reading{}, query)
		failure := schemas.OutcomeRequest{TaskType: "unjam", Success: new(false), Receipt: first.Receipt}
		refused(space.agent("other", schemas.Writer), schemas.NotFound, "POST /v1/outcomes", failure)
		for range 10 {
			assert.Equal(t, 1, must[schemas.OutcomeReply](fixer, "POST /v1/outcomes", failure).Weighed)
		}
		hits := fixer.recall(query)
		require.Len(t, hits, 2)
		assert.Equal(t, first.Hits[0].ID, hits[1].ID)
		assert.InDelta(t, 0.82*first.Hits[0].Score, hits[1].Score, 0.001)
		assert.Contains(t, hits[1].Why, "misled")
	})
}

// teamwork has an agent write a word in every place that is kept for its team, and learn from it.
func teamwork(space, agent caller, session, word string) {
	agent.sync(schemas.SyncRequest{
		Reading: schemas.Reading{Session: session}, Summary: "I am asking about " + word,
		Beliefs: []schemas.Belief{{Subject: "the patient", Attribute: "allergy", Value: word}},
	})
	agent.pin(schemas.PostRequest{Session: session, Goal: "Order no " + word + " for the ward"})
	for range 3 {
		must[schemas.OutcomeReply](agent, "POST /v1/outcomes", schemas.OutcomeRequest{Session: session, TaskType: "dose", Steps: []string{"avoid " + word}, Success: new(true)})
	}
	space.consolidate()
	require.Len(agent.t, agent.advice("dose").Strategies, 1)
}

func TestForgettingReachesWhatIsKeptForTeams(t *testing.T) {
	var dir string
	lore := loretest.Start(t, func(c *worker.Config) { dir = c.Dir })
	for what, word := range map[string]string{"facts": "Quorvexin", "session": "Zanthrolide", "user": "Brimvastat", "space": "Oxtrelline"} {
		space := spaceOn(t, lore)
		nurse := space.agent("nurse", schemas.Writer, "ward").of("ana")
		teamwork(space, nurse, "round", word)
		require.NotEmpty(t, filesHolding(t, dir, word))
		by, request := space.of("ana"), schemas.ForgetRequest{What: what}
		switch what {
		case schemas.ForgetFacts:
			by, request.Facts = space, []string{space.set("the patient", "allergy", word, "").ID}
		case schemas.ForgetSession:
			request.Session = "round"
			refused(space.agent("porter", schemas.Writer, "ward").of("ana"), schemas.Forbidden, "POST /v1/forget", request)
		case schemas.ForgetSpace:
			by = space
		}
		must[schemas.ForgetReply](by, "POST /v1/forget", request)
		assert.Empty(t, filesHolding(t, dir, word), what)
		if what == schemas.ForgetFacts {
			assert.Equal(t, []string{"Order no […] for the ward"}, entryTexts(nurse.board().Goals))
		}
	}
}

func TestAdviceOutlivesTheErasureOfOtherOutcomes(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		nurse := space.agent("nurse", schemas.Writer, "ward").of("ana")
		nurse.attempts("dose", 2, 2, "read the chart")
		teamwork(space, nurse, "round", "penicillin")
		must[schemas.ForgetReply](nurse, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetSession, Session: "round"})
		advice := nurse.advice("dose")
		assert.Equal(t, []schemas.Profile{{ID: "nurse", Tally: schemas.Tally{Tries: 2, Successes: 2}}}, advice.Agents)
		assert.Empty(t, advice.Strategies)
	})
}

func TestAnExportCarriesWhatIsKeptForTeams(t *testing.T) {
	onEachBackend(t, func(t *testing.T, from caller) {
		nurse := from.agent("nurse", schemas.Writer, "ward").of("ana")
		from.set("the ward", "floor", "third", "")
		nurse.say("The ward is quiet at night.", "")
		read := must[schemas.RecallReply](nurse, "POST /v1/recall", schemas.RecallRequest{Query: "ward"})
		must[schemas.OutcomeReply](nurse, "POST /v1/outcomes", schemas.OutcomeRequest{TaskType: "find", Success: new(true), Receipt: read.Receipt})
		teamwork(from, nurse, "round", "penicillin")

		var exported bytes.Buffer
		lore, err := client.New(from.lore.URL, from.key, nil)
		require.NoError(t, err)
		_, err = lore.Export(t.Context(), from.Caller, &exported)
		require.NoError(t, err)
		var records []schemas.Record
		for lines := json.NewDecoder(&exported); lines.More(); {
			var record schemas.Record
			require.NoError(t, lines.Decode(&record))
			if record.Agent == nil {
				records = append(records, record)
			}
		}
		to := spaceOn(t, from.lore)
		assert.Zero(t, must[schemas.ImportReply](to, "POST /v1/import", schemas.ImportRequest{Records: records}).Duplicates)
		assert.Zero(t, must[schemas.ImportReply](to, "POST /v1/import", schemas.ImportRequest{Records: records}).Stored)
		to.settle()
		to.consolidate()

		doctor := to.agent("doctor", schemas.Writer, "ward").of("ana")
		assert.Equal(t, nurse.board(), doctor.board())
		assert.Equal(t, nurse.advice("dose"), doctor.advice("dose"))
		stance := believing("the patient", "allergy", "none")
		stance.Summary = "The roof leaks."
		reply := doctor.sync(stance)
		assert.Len(t, reply.Disputes, 1)
		assert.Len(t, reply.Diverging, 1)
		hits := doctor.recall("ward")
		require.Len(t, hits, len(read.Hits))
		for _, hit := range hits {
			assert.Contains(t, hit.Why, "helped")
		}

		must[schemas.ForgetReply](nurse, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetSession, Session: "round"})
		assert.Empty(t, nurse.board().Goals)
		assert.Empty(t, nurse.advice("dose").Strategies)
	})
}
