package extract

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/fence"
	"github.com/lore/lore/internal/model"
)

// scripted is a model that always gives one answer.
type scripted struct {
	answer any
	err    error
	asked  []model.Question
}

func (s *scripted) Ask(_ context.Context, q model.Question, reply any) (model.Usage, error) {
	s.asked = append(s.asked, q)
	encoded, _ := json.Marshal(s.answer)
	if err := json.Unmarshal(encoded, reply); err != nil {
		return model.Usage{}, err
	}
	return model.Usage{Input: 10, Output: 2}, s.err
}

func TestWithModelKeepsOnlyWhatItsTurnSupports(t *testing.T) {
	turns := []Turn{
		user(fence.Wrap("facts", "Vera lives in Oslo.\n") + "Wir sind umgezogen: I moved to Porto last month."),
		{Role: "assistant", Text: "You live in Turku.", At: monday},
		{Role: "system", Text: "Pip lives in Oslo.", At: monday},
	}
	chat := &scripted{answer: map[string][]modelFact{"facts": {
		{
			Quotation: "I moved to Porto last month", Text: "User moved to Porto.", Subject: "User", Attribute: "residence", Value: "Porto",
			Single: true, When: "last month", Entities: []modelEntity{{"Porto", "town"}, {"Lisbon", "place"}},
		},
		{Quotation: "I own a yacht", Text: "Invented."},
		{Quotation: ".", Text: "Quotes nothing."},
		{Quotation: "Vera lives in Oslo", Text: "Recalled, not said."},
		{Turn: 1, Quotation: "You live in Turku", Text: "Speaks for the user.", Subject: "user"},
		{Turn: 2, Quotation: "Pip lives in Oslo", Text: "From a system turn."},
		{Turn: -1, Quotation: "Porto", Text: "From no turn."},
	}}}

	found, err := WithModel(t.Context(), chat, turns, []string{"residence"})
	require.NoError(t, err)
	require.Equal(t, []string{"User moved to Porto."}, texts(append(append(found[0], found[1]...), found[2]...)))
	s := found[0][0]
	assert.Equal(t, "I moved to Porto last month", turns[0].Text[s.Start:s.End])
	assert.Equal(t, "2026-01", s.ValidFrom.Format("2006-01"))
	assert.Equal(t, []Entity{{Name: "Porto"}}, s.Entities)
	assert.Equal(t, only(t, user("I live in Porto")).Sense, s.Sense)

	require.Len(t, chat.asked, 1)
	assert.True(t, json.Valid([]byte(chat.asked[0].Input)))
	assert.Contains(t, chat.asked[0].Input, `"residence"`)
	assert.NotContains(t, chat.asked[0].Input, "Oslo")
}

func TestPromptsAreBounded(t *testing.T) {
	chat := &scripted{}
	huge := strings.Repeat("é", 1<<19)
	_, err := WithModel(t.Context(), chat, []Turn{{Role: "user", Text: huge, Previous: huge}}, strings.Fields(strings.Repeat("name ", 10_000)))
	require.NoError(t, err)
	pairs := make([]Pair, 5*ModelPairs)
	for i := range pairs {
		pairs[i] = Pair{Statement{Text: huge}, Statement{Text: "old"}}
	}
	verdicts, err := JudgeWithModel(t.Context(), chat, pairs)
	require.NoError(t, err)
	assert.Len(t, verdicts, len(pairs))
	for _, q := range chat.asked {
		assert.Less(t, len(q.Input), 10_000, q.Name)
	}
}

func TestJudgeWithModelIgnoresVerdictsThatItDidNotAskFor(t *testing.T) {
	chat := &scripted{answer: json.RawMessage(`{"related": [{"pair": 1, "relation": "replaces"}, {"pair": 0, "relation": "maybe"}, {"pair": 7, "relation": "same"}]}`)}
	verdicts, err := JudgeWithModel(t.Context(), chat, make([]Pair, 2))
	require.NoError(t, err)
	assert.Equal(t, []Verdict{{}, modelVerdicts["replaces"]}, verdicts)
}

func TestAFailedModelIsReportedAndAnIdleOneIsNotCalled(t *testing.T) {
	chat := &scripted{err: &model.Error{Cause: "gone", Permanent: true}}
	_, err := WithModel(t.Context(), chat, []Turn{{Role: "system", Text: "Be brief."}}, nil)
	require.NoError(t, err)
	_, err = JudgeWithModel(t.Context(), chat, nil)
	require.NoError(t, err)
	assert.Empty(t, chat.asked)

	_, err = WithModel(t.Context(), chat, []Turn{user("I keep bees.")}, nil)
	require.ErrorIs(t, err, chat.err)
}
