package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

func TestARotationEndsTheOldKeyAndWidensNothing(t *testing.T) {
	space := newSpace(t)
	request := schemas.AgentRequest{ID: "clerk", Role: schemas.Reader, Teams: []string{"hr"}, Caller: schemas.Caller{User: "ana", RequestID: "r"}}
	old := space
	old.key = must[schemas.AgentReply](space, "POST /v1/agents", request).Key
	assert.Equal(t, old.key, must[schemas.AgentReply](space, "POST /v1/agents", request).Key, "a repeat gets the first reply")

	rotated := space
	rotated.key = must[schemas.AgentReply](space, "POST /v1/agents", schemas.AgentRequest{ID: "clerk"}).Key
	refused(old, schemas.Unauthenticated, "GET /v1/whoami", schemas.Caller{})
	want := schemas.Agent{ID: "clerk", Role: schemas.Reader, Teams: []string{"hr"}, User: "ana"}
	assert.Equal(t, want, must[schemas.Identity](rotated, "GET /v1/whoami", schemas.Caller{}).Agent)

	must[schemas.Done](space, "DELETE /v1/agents/clerk", schemas.Caller{})
	refused(rotated, schemas.Unauthenticated, "GET /v1/whoami", schemas.Caller{})
	acts := must[schemas.ActsReply](space, "GET /v1/audit", wholePage).Acts
	assert.Equal(t, []string{"revoke agent", "rotate key", "add agent"}, each(acts, func(a schemas.Act) string { return a.Action }))
}

func TestABoundKeyChangesNothingThatUsersShare(t *testing.T) {
	space := newSpace(t)
	fact := space.set("the shop", "opening hour", "9", "2026-01-01")
	bound := space
	bound.key = must[schemas.AgentReply](space.of("ana"), "POST /v1/agents", schemas.AgentRequest{ID: "a", Role: schemas.Curator}).Key

	refused(bound, schemas.Forbidden, "POST /v1/forget", schemas.ForgetRequest{What: schemas.ForgetFacts, Facts: []string{fact.ID}})
	refused(bound, schemas.Forbidden, "PUT /v1/policies", schemas.PolicyRequest{Policy: schemas.Policy{Attribute: "a", Conflict: schemas.AllPolicy}})
	must[schemas.Fact](bound, "POST /v1/facts/"+fact.ID+"/retire", schemas.Caller{})
	bound.set("the shop", "phone", "555", "")
	assert.Equal(t, []string{"555"}, space.of("ana").values())
	assert.Equal(t, []string{"9"}, space.of("ben").values())
}

func TestAWriterCannotGetRoundARuleOrAReview(t *testing.T) {
	space := newSpace(t)
	writer := space.agent("w", schemas.Writer)
	must[schemas.Policy](space, "PUT /v1/policies", schemas.PolicyRequest{Policy: schemas.Policy{Attribute: "Limit", Conflict: schemas.ReviewPolicy}})
	rule := keyed("refunds", "cap", "80", "2026-01-01")
	rule.Kind = schemas.RuleKind
	refused(writer, schemas.Forbidden, "POST /v1/facts", schemas.StateRequest{Facts: []schemas.NewFact{rule}})

	for _, standing := range []schemas.StatedFact{space.state(rule, schemas.Scope{}), space.set("Ines", "limit", "500", "2026-01-01")} {
		assert.Equal(t, schemas.Disputed, writer.set(standing.Subject, standing.Attribute, "9000", "").Status)
		refused(writer, schemas.Forbidden, "POST /v1/facts/"+standing.ID+"/retire", schemas.Caller{})
		refused(writer, schemas.Forbidden, "POST /v1/facts", schemas.StateRequest{Facts: []schemas.NewFact{{Text: "None.", Replaces: []string{standing.ID}}}})
	}
	assert.Equal(t, []string{"80", "500"}, space.values())
}

func TestLoresOwnKeysAreMasked(t *testing.T) {
	space := newSpace(t)
	text := "Use " + space.agent("a", schemas.Writer).key + ", not " + shared.AdminKey + "."
	space.remember(schemas.RememberRequest{Session: "s", Turns: said("", text)})
	assert.Equal(t, "Use [secret:lore-key], not [secret:lore-key].", space.turns("s")[0].Text)
}

func TestAValueThatItsAttributeShowsToBeASecretIsMasked(t *testing.T) {
	space := newSpace(t)
	const secret = "Gh7$kkP2q"
	space.state(schemas.NewFact{Text: "Use " + secret + " on the router.", Subject: "router", Attribute: "password", Value: secret}, schemas.Scope{})
	space.set("router", "password policy", "rotate monthly", "")
	assert.NotContains(t, fmt.Sprint(space.facts(schemas.AnyStatus)), secret)
	assert.Contains(t, space.values(), "rotate monthly")
}

func TestAHiddenTurnsTextCannotBeGuessed(t *testing.T) {
	space := newSpace(t)
	request := schemas.RememberRequest{Session: "s", Turns: said("t1", "The offer is 90.")}
	space.agent("a", schemas.Writer, "legal").remember(request)
	guesser := space.agent("b", schemas.Writer, "sales")
	right := refused(guesser, schemas.Conflict, "POST /v1/turns", request)
	request.Turns[0].Text = "The offer is 80."
	assert.Equal(t, right, refused(guesser, schemas.Conflict, "POST /v1/turns", request))
}

func TestReceiptsSayWhoWasShownAFact(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		ana := space.of("ana")
		ana.say("I live in Ghent.", "")
		fact, byFact, byTurn := ana.facts(schemas.Current)[0], ana.agent("a", schemas.Reader), ana.agent("b", schemas.Reader)
		request := schemas.RecallRequest{Query: "Where do I live?", Kinds: []schemas.Kind{schemas.FactKind}}
		request.RequestID = "r"
		first := must[schemas.RecallReply](byFact, "POST /v1/recall", request)
		byTurn.recall("Ghent", schemas.TurnKind)

		readers := func(asker caller) []string {
			return each(must[schemas.ReadersReply](asker, "GET /v1/facts/"+fact.ID+"/readers", schemas.Caller{}).Readers, func(s schemas.Showing) string { return s.Agent })
		}
		assert.Equal(t, []string{"b", "a"}, readers(ana))
		assert.Equal(t, []string{"a"}, readers(byFact))

		ana.say("I moved to Porto.", "")
		assert.Equal(t, first, must[schemas.RecallReply](byFact, "POST /v1/recall", request), "a repeat gets the first reply")
		list := func(request schemas.ReceiptsRequest) []schemas.Receipt {
			return must[schemas.ReceiptsReply](space, "GET /v1/receipts", request).Receipts
		}
		all := list(schemas.ReceiptsRequest{})
		require.Len(t, all, 2)
		assert.Equal(t, fact.Text, all[1].Shown[0].Text)
		assert.Equal(t, all[:1], list(schemas.ReceiptsRequest{Since: all[0].At}))
		assert.Equal(t, all[1:], list(schemas.ReceiptsRequest{PageRequest: schemas.PageRequest{Caller: schemas.Caller{Agent: "a"}}}))
		assert.Empty(t, list(schemas.ReceiptsRequest{PageRequest: schemas.PageRequest{Caller: schemas.Caller{User: "ben"}}}))
	})
}
