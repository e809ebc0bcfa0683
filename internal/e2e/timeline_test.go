package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

func TestWhatHeldThenAndWhatWasKnownThen(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		late := space.set("Ines", "city", "Porto", "2025-06-01")
		early := space.set("ines", "City", "Ghent", "2025-01-01")
		assert.Equal(t, schemas.Replaced, early.Status)
		assert.Equal(t, &late.ID, early.ReplacedBy)

		city := func(asOf string, knownAt schemas.Time) []string {
			hits := must[schemas.RecallReply](space, "POST /v1/recall", schemas.RecallRequest{Query: "city of Ines", AsOf: date(asOf), KnownAt: knownAt}).Hits
			return each(hits, func(hit schemas.Hit) string { return hit.Value })
		}
		assert.Equal(t, []string{"Porto"}, city("", schemas.Time{}))
		assert.Equal(t, []string{"Ghent"}, city("2025-03-01", early.RecordedAt))
		assert.Empty(t, city("2025-03-01", late.RecordedAt))

		history := must[schemas.FactHistory](space, "GET /v1/facts/"+late.ID, schemas.Caller{})
		assert.Equal(t, []string{early.ID}, history.Replaces)
		assert.Equal(t, []string{"Ghent", "Porto"}, each(history.History, func(f schemas.Fact) string { return f.Value }))
	})
}

func TestAnOutdatedTurnFollowsItsReplacement(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.say("I work at Fennelgate.", "2026-01-10")
	ana.say("I now work at Ostrava Glass.", "2026-06-10")
	for _, kinds := range [][]schemas.Kind{nil, {schemas.TurnKind}} {
		hits := ana.recall("Fennelgate", kinds...)
		last := hits[len(hits)-1]
		require.Contains(t, last.Text, "Fennelgate")
		assert.True(t, last.Outdated)
		assert.Contains(t, hits[0].Text, "Ostrava")
		assert.IsNonIncreasing(t, each(hits, func(hit schemas.Hit) float64 { return hit.Score }))
	}
}

func TestOneUsersExceptionLeavesTheSharedFact(t *testing.T) {
	space := newSpace(t)
	shared := space.set("delivery", "day", "Monday", "2026-01-01")
	space.of("ana").set("delivery", "day", "Friday", "2026-02-01")
	space.of("cy").state(schemas.NewFact{Text: "Cy collects in person.", Value: "in person", Replaces: []string{shared.ID}}, schemas.Scope{})
	assert.Equal(t, []string{"Friday"}, space.of("ana").values())
	assert.Equal(t, []string{"Monday"}, space.of("ben").values())
	assert.Equal(t, []string{"in person"}, space.of("cy").values())
}

func TestARepeatedRequestForFactsGetsTheFirstReply(t *testing.T) {
	space := newSpace(t)
	request := schemas.StateRequest{Caller: schemas.Caller{RequestID: "r"}, Facts: []schemas.NewFact{keyed("the van", "colour", "red", "")}}
	first := must[schemas.StateReply](space, "POST /v1/facts", request)
	space.set("the van", "colour", "blue", "")
	assert.Equal(t, first, must[schemas.StateReply](space, "POST /v1/facts", request))
	assert.Equal(t, []string{"blue"}, space.values())
}

func TestRecallNeverWordsAFactAsItsExpiredStatementDid(t *testing.T) {
	space := newSpace(t)
	embargoed := keyed("the door", "code", "12", "2026-01-01")
	embargoed.Text = "The code of the door is 12, as the Zorvex deal has it."
	space.state(embargoed, schemas.Scope{ExpiresAt: date("2026-06-01")})
	space.set("the door", "code", "12", "2026-02-01")
	assert.Equal(t, []string{"The code of the door is 12."}, each(space.recall("door code"), func(h schemas.Hit) string { return h.Text }))
}

func TestWhatIsHiddenKeepsNoFactCurrent(t *testing.T) {
	space := newSpace(t)
	a, b := space.agent("a", schemas.Writer, "one"), space.agent("b", schemas.Writer, "two")
	b.say("Noor Haddad works at Tarnwell.", "2026-01-01")
	a.say("Noor Haddad works at Corvane.", "2026-02-01")
	b.say("Noor Haddad no longer works at Tarnwell.", "2026-03-01")
	assert.Equal(t, schemas.Replaced, b.facts(schemas.AnyStatus)[0].Status)
}

func TestCodesThatDifferOnlyInCaseAreTwoValues(t *testing.T) {
	space := newSpace(t)
	for _, value := range []string{"aB3x", "Ab3X"} {
		space.set("the safe", "code", value, "")
	}
	assert.Equal(t, []string{"Ab3X"}, space.values())
}

// export reads the caller's space from the shared lore.
func (c caller) export() (request schemas.ImportRequest) {
	_, _, lines := raw(c.t, shared.AdminKey, "GET", "/v1/export?space="+c.Space, "")
	for line := range strings.Lines(lines) {
		request.Records = append(request.Records, schemas.Record{})
		require.NoError(c.t, schemas.Decode([]byte(line), &request.Records[len(request.Records)-1]))
	}
	return request
}

func TestAnExportImportsWhole(t *testing.T) {
	space, copied := newSpace(t), newSpace(t)
	ana, clerk := space.of("ana"), space.agent("clerk", schemas.Writer, "hr").of("ana")
	must[schemas.Policy](space, "PUT /v1/policies", schemas.PolicyRequest{Policy: schemas.Policy{Attribute: "limit", Conflict: schemas.ReviewPolicy}})
	sharedFact := space.set("the shop", "opening hour", "9", "2026-01-01")
	must[schemas.Fact](ana, "POST /v1/facts/"+sharedFact.ID+"/retire", schemas.Caller{})
	clerk.say("I live in Ghent. I work at Fennelgate.", "2026-01-01T10:00:00+02:00")
	clerk.say("I live in Porto. I now work at Ostrava Glass.", "2026-02-01")
	ana.forgetFact("Porto")
	ana.set("Ana", "limit", "500", "")
	ana.set("Ana", "limit", "900", "")

	request := space.export()
	assert.Equal(t, request.Records[len(request.Records)-1].End.Records, must[schemas.ImportReply](copied, "POST /v1/import", request).Stored)
	must[schemas.ImportReply](copied, "POST /v1/import", request)
	copied.settle()

	for _, user := range []string{"", "ana"} {
		assert.Equal(t, space.of(user).facts(schemas.AnyStatus), copied.of(user).facts(schemas.AnyStatus))
		assert.Equal(t, space.of(user).turns(""), copied.of(user).turns(""))
	}
	texts := func(c caller) []string {
		return each(c.of("ana").recall("Where do I work?"), func(h schemas.Hit) string { return h.Text })
	}
	assert.Equal(t, texts(space), texts(copied))
	assert.Equal(t, must[any](space, "GET /v1/agents", wholePage), must[any](copied, "GET /v1/agents", wholePage))
	assert.Equal(t, schemas.Disputed, copied.of("ana").set("Ana", "limit", "700", "").Status)
}
