package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/worker"
)

// parrot is an OpenAI-compatible model that takes each turn for a fact, invents one more, and judges that every
// newer fact replaces its older one.
type parrot struct {
	mutex sync.Mutex
	// refusals are the statuses of its next answers.
	refusals []int
	inputs   []string
}

func (p *parrot) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	w.Header().Set("Content-Type", "application/json")
	if len(p.refusals) > 0 {
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(p.refusals[0])
		p.refusals = p.refusals[1:]
		return
	}
	var request struct{ Messages [2]struct{ Content string } }
	var input struct {
		Turns []struct {
			Turn int
			Text string
		}
		Pairs []struct{ Pair int }
	}
	if json.NewDecoder(r.Body).Decode(&request) != nil || json.Unmarshal([]byte(request.Messages[1].Content), &input) != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	p.inputs = append(p.inputs, request.Messages[1].Content)
	answer := map[string][]any{}
	for _, turn := range input.Turns {
		for _, quotation := range []string{turn.Text, "never said"} {
			answer["facts"] = append(answer["facts"], map[string]any{
				"turn": turn.Turn, "quotation": quotation, "text": "Heard: " + quotation,
				"subject": "", "attribute": "", "value": "", "single": false, "when": "", "entities": []any{},
			})
		}
	}
	for _, pair := range input.Pairs {
		answer["related"] = append(answer["related"], map[string]any{"pair": pair.Pair, "relation": "replaces"})
	}
	content, _ := json.Marshal(answer)
	fmt.Fprintf(w, `{"choices":[{"finish_reason":"stop","message":{"content":%q}}],"usage":{"prompt_tokens":10,"completion_tokens":3}}`, content)
}

// reset returns the inputs so far, and sets how the next calls are refused.
func (p *parrot) reset(refusals ...int) []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	inputs := p.inputs
	p.inputs, p.refusals = nil, refusals
	return inputs
}

func TestWithAModel(t *testing.T) {
	llm := &parrot{}
	server := httptest.NewServer(llm)
	defer server.Close()
	lore := loretest.Start(t, func(c *worker.Config) { c.LLM.URL, c.LLM.Model = server.URL, "parrot" })
	status := func(c caller) schemas.StatusReply {
		return must[schemas.StatusReply](c, "GET /v1/status", schemas.Caller{})
	}

	t.Run("it extracts and judges in two calls, whose tokens count", func(t *testing.T) {
		ana := spaceOn(t, lore).of("ana")
		ana.say("Ich trinke Kaffee", "2026-01-01")
		require.Len(t, llm.reset(), 1, "there is nothing to judge yet")
		ana.say("Kaffee? Nie wieder", "2026-02-01")
		assert.Len(t, llm.reset(), 2)
		assert.Equal(t, []string{"Heard: Kaffee? Nie wieder"}, ana.currentTexts())
		assert.Equal(t, schemas.Tokens{Input: 30, Output: 9}, status(ana).LLMTokens)
	})

	t.Run("one prompt holds one audience", func(t *testing.T) {
		space := spaceOn(t, lore)
		legal, private := space.agent("a", schemas.Writer, "legal"), schemas.Scope{Audience: []string{"agent:a"}}
		legal.state(keyed("Zorvex", "secret settlement", "9", ""), private)
		llm.reset(http.StatusServiceUnavailable) // Both turns are waiting by the second attempt.
		legal.remember(schemas.RememberRequest{Session: "s", Scope: private, Turns: []schemas.NewTurn{{Role: schemas.UserRole, Text: "secret"}}})
		legal.remember(schemas.RememberRequest{Session: "s", Turns: []schemas.NewTurn{{Role: schemas.UserRole, Text: "public"}}})
		require.Zero(t, space.settle().Failed)
		extractions := 0
		for _, input := range llm.reset() {
			if strings.Contains(input, `"turns"`) {
				extractions++
				assert.NotEqual(t, strings.Contains(input, "secret"), strings.Contains(input, "public"), input)
			}
		}
		assert.Equal(t, 2, extractions)
	})

	t.Run("a refusal shows, and retry mends it", func(t *testing.T) {
		ana := spaceOn(t, lore).of("ana")
		llm.reset(http.StatusBadRequest)
		ana.remember(schemas.RememberRequest{Session: "s", Turns: []schemas.NewTurn{{Role: schemas.UserRole, Text: "My locker is 214."}}})
		require.Equal(t, 1, ana.settle().Failed)
		assert.Empty(t, ana.currentTexts(), "the local rules do not step in")
		assert.Len(t, status(ana).Failures, 1)

		must[any](ana, "POST /v1/retry", schemas.Caller{})
		require.Zero(t, ana.settle().Failed)
		assert.Equal(t, []string{"Heard: My locker is 214."}, ana.currentTexts())
	})
}
