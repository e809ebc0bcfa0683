package e2e

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	temporalworker "go.temporal.io/sdk/worker"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
)

func (c caller) currentTexts() []string {
	c.t.Helper()
	return each(c.facts(schemas.Current), func(f schemas.Fact) string { return f.Text })
}

func (c caller) setPolicy(policy schemas.Policy) {
	c.t.Helper()
	must[schemas.Policy](c, "PUT /v1/policies", schemas.PolicyRequest{Policy: policy})
}

func TestAnEndingFindsItsFactWithNoWordInCommon(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.say("I'm a nurse at Oakfield.", "2026-01-01")
	var chatter []schemas.NewTurn
	for n := range 30 {
		chatter = append(chatter, schemas.NewTurn{Role: schemas.UserRole, Text: fmt.Sprintf("I quit level %d of my job simulator.", n), At: date("2026-02-01")})
	}
	ana.remember(schemas.RememberRequest{Session: "games", Turns: chatter, Wait: schemas.WaitFacts})
	require.Empty(t, ana.facts(schemas.Replaced))

	ana.say("I quit my job.", "2026-03-01")
	replaced := ana.facts(schemas.Replaced)
	require.Len(t, replaced, 1)
	assert.Contains(t, replaced[0].Text, "Oakfield")
	assert.Equal(t, "it says that this ended", replaced[0].Reason)

	must[schemas.Fact](ana, "POST /v1/facts/"+replaced[0].ID+"/accept", schemas.Caller{})
	assert.Contains(t, ana.currentTexts(), replaced[0].Text, "a wrong replacement can be undone")
}

func TestTheJudgeGivesOneResultInEitherOrderOfArrival(t *testing.T) {
	turns := [][2]string{{"I pay 900 a month in rent.", "2026-01-01"}, {"The landlord put the rent up to 980.", "2026-03-01"}}
	for first := range turns {
		ana := newSpace(t).of("ana")
		ana.say(turns[first][0], turns[first][1])
		ana.say(turns[1-first][0], turns[1-first][1])
		assert.Equal(t, []string{turns[1][0]}, ana.currentTexts())
	}
}

func TestAShorterValueRepeatsAndAnotherReplaces(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.say("My manager is Vera Lind.", "2026-01-01")
	ana.say("My boss is Vera.", "2026-02-01")
	facts := ana.facts(schemas.AnyStatus)
	require.Len(t, facts, 1)
	assert.Len(t, facts[0].Sources, 2)

	ana.say("My manager is Vera Holm.", "2026-03-01")
	assert.Equal(t, []string{"Vera Holm"}, ana.values())
}

func TestAnAliasIsFollowedUntilItIsAmbiguous(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.say("Vera Lind lives in Turku.", "2026-01-01")
	ana.say("Vera moved to Porto.", "2026-02-01")
	assert.Equal(t, []string{"Porto"}, ana.values())

	bo := newSpace(t).of("bo")
	bo.say("Vera Lind lives in Turku. Vera Holm lives in Hull.", "2026-01-01")
	bo.say("Vera moved to Porto.", "2026-02-01")
	bo.say("Vera no longer lives in Hull or Turku.", "2026-02-02")
	assert.Subset(t, bo.values(), []string{"Turku", "Hull", "Porto"})
}

func TestRecallFollowsTwoLinks(t *testing.T) {
	ana := newSpace(t).of("ana")
	var others []schemas.NewFact
	for n := range 60 {
		others = append(others, schemas.NewFact{Text: fmt.Sprintf("Firm%d is based in Town%d.", n, n)})
	}
	must[schemas.StateReply](ana, "POST /v1/facts", schemas.StateRequest{Facts: others})
	ana.say("My mentor is Vera Lind. Vera Lind works at Tarnwell. Tarnwell is based in Porto.", "")
	hits := ana.recall("Where is the employer of my mentor based?", schemas.FactKind)
	assert.Contains(t, each(hits, func(h schemas.Hit) string { return h.Text }), "Tarnwell is based in Porto.")
}

func TestALaterAnswerGoesFirstOnlyForThePresent(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.say("I go to FitZone gym.", "2026-01-01")
	ana.say("I lift weights at Ironworks now.", "2026-03-01")
	require.Len(t, ana.values(), 2)
	assert.Contains(t, ana.recall("Which gym do I go to?")[0].Text, "Ironworks")
	assert.Contains(t, ana.recall("Which gym did I go to?")[0].Text, "FitZone")
}

func TestAnAgentsFindingNeverSpeaksForTheUser(t *testing.T) {
	scout := newSpace(t).agent("scout", schemas.Writer).of("ana")
	scout.remember(schemas.RememberRequest{Session: "s", Wait: schemas.WaitFacts, Turns: []schemas.NewTurn{
		{Role: schemas.UserRole, Name: "Ana", Text: "My rent is 900."},
		{Role: schemas.AssistantRole, Text: "Ana's rent is 500. The gate code is 4471."},
	}})
	assert.Equal(t, []string{"Ana: My rent is 900.", "scout: The gate code is 4471."}, scout.currentTexts())
}

func TestPoliciesGovernExtractedFacts(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.of("").setPolicy(schemas.Policy{Attribute: "employer", Conflict: schemas.AllPolicy})
	ana.of("").setPolicy(schemas.Policy{Attribute: "Rent", Conflict: schemas.ReviewPolicy})
	ana.say("I work at Brightmill. My rent is 900 a month.", "2026-01-01")
	ana.say("I work at Corvane. My rent is 90 a month.", "2026-02-01")
	ana.say("The landlord cut the rent to 9.", "2026-03-01")
	assert.Subset(t, ana.values(), []string{"Brightmill", "900", "Corvane"})
	assert.Equal(t, []string{"90"}, each(ana.facts(schemas.Disputed), func(f schemas.Fact) string { return f.Value }))
}

func TestAPolicysActivityDecides(t *testing.T) {
	space, queue := newSpace(t), loretest.Name()
	// The incoming value is the verdict, which the activity must fetch since it is given ids alone.
	decide := func(_ context.Context, clash schemas.Clash) (schemas.Ruling, error) {
		incoming, err := try[schemas.Fact](space.of(clash.User), "GET /v1/facts/"+clash.Incoming, schemas.Caller{})
		return schemas.Ruling{Verdict: incoming.Value}, err
	}
	own := temporalworker.New(space.temporal(), queue, temporalworker.Options{})
	own.RegisterActivityWithOptions(decide, activity.RegisterOptions{Name: "Decide"})
	require.NoError(t, own.Start())
	defer own.Stop()
	space.setPolicy(schemas.Policy{Attribute: "limit", Conflict: schemas.ActivityPolicy, TaskQueue: queue, Activity: "Decide"})

	for verdict, want := range map[string][]string{"replace": {"replace"}, "keep": {"500"}, "both": {"500", "both"}, "dispute": {"500"}} {
		user := space.of(verdict)
		user.set("Ines", "limit", "500", "")
		user.set("Ines", "limit", verdict, "")
		assert.Equal(t, want, user.values(), verdict)
		assert.Equal(t, verdict == "dispute", len(user.facts(schemas.Disputed)) == 1, verdict)
	}
	space.of("keep").set("Ines", "limit", "no verdict", "")
	assert.Equal(t, []string{"500"}, space.of("keep").values())
	assert.Equal(t, 1, space.settle().Failed)
}
