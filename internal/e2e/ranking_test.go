package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lore/lore/schemas"
)

func TestAQuestionsFrameAloneIsNoAnswer(t *testing.T) {
	ana := newSpace(t).of("ana")
	for _, text := range []string{"My beagle is called Rex.", "My favourite colour is blue.", "I live in Leeds."} {
		ana.say(text, "2026-01-01")
	}
	ana.settle()
	for _, question := range []string{"What is my sister called?", "What's my favourite film?", "Where does my sister live?", "Where does my landlord live?"} {
		assert.Less(t, ana.recall(question)[0].Score, 0.3, question)
	}
	for question, answer := range map[string]string{"What is my dog called?": "Rex", "What is my favourite colour?": "blue", "Where do I live?": "Leeds"} {
		best := ana.recall(question)[0]
		assert.Contains(t, best.Text, answer)
		assert.GreaterOrEqual(t, best.Score, 0.3, question)
	}
}

func TestALinkStartsFromAnyNameOfAnAttribute(t *testing.T) {
	for _, opening := range []string{"My manager is Tom Hale.", "I report to Tom Hale."} {
		ana := newSpace(t).of("ana")
		var lookalikes []schemas.NewFact
		for n := range 60 {
			lookalikes = append(lookalikes, schemas.NewFact{Text: fmt.Sprintf("Colleague%d lives in Town%d.", n, n)})
		}
		must[schemas.StateReply](ana, "POST /v1/facts", schemas.StateRequest{Facts: lookalikes})
		ana.say(opening, "2026-01-01")
		ana.say("Tom Hale lives in Cork.", "2026-01-02")
		ana.settle()
		for _, question := range []string{"Where does my boss live?", "Where does my manager live?"} {
			best := each(ana.recall(question, schemas.FactKind)[:5], func(h schemas.Hit) string { return h.Text })
			assert.Contains(t, best, "Tom Hale lives in Cork.", "%s %s", opening, question)
		}
	}
}

func TestTheExactNameBeatsNamesThatSoundAlike(t *testing.T) {
	space, syllables := newSpace(t), []string{"ka", "ro", "mi", "zu", "le"}
	request, names := schemas.RememberRequest{Session: "s", Wait: schemas.WaitFacts}, []string{}
	for n := range 125 {
		names = append(names, "Vo"+syllables[n%5]+syllables[n/5%5]+syllables[n/25])
		request.Turns = append(request.Turns, said(names[n], "The parcel for "+names[n]+" came today.")...)
	}
	space.remember(request)
	for _, name := range names {
		assert.Equal(t, name, space.recall("When did the parcel for "+name+" come?", schemas.TurnKind)[0].ID)
	}
}
