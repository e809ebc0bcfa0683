package openai_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/model/openai"
)

const key = "sesame"

var question = model.Question{Name: "pets", Instructions: "List the pets.", Input: "Vera keeps a ferret.", MaxTokens: 200}

type pets struct {
	Pets []struct {
		Kind  string `json:"kind" jsonschema:"the species"`
		Owner string `json:"owner,omitempty"`
	} `json:"pets"`
}

// serve returns the config of a server that replies in JSON.
func serve(t *testing.T, handle http.HandlerFunc) openai.Config {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	return openai.Config{URL: server.URL + "/v1", Model: "small", Key: key}
}

func newChat(t *testing.T, config openai.Config) *openai.Chat {
	chat, err := openai.NewChat(config)
	require.NoError(t, err)
	return chat
}

func completion(finish, content string) string {
	return fmt.Sprintf(`{"choices":[{"finish_reason":%q,"message":{"content":%q}}],"usage":{"prompt_tokens":11,"completion_tokens":7}}`, finish, content)
}

func failureOf(t *testing.T, err error) model.Error {
	t.Helper()
	var failure *model.Error
	require.ErrorAs(t, err, &failure)
	return *failure
}

func TestAskSendsAStrictSchemaAndFillsTheReply(t *testing.T) {
	chat := newChat(t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, "/v1/chat/completions", r.URL.Path)
		assert.Equal(t, "Bearer "+key, r.Header.Get("Authorization"))
		assert.JSONEq(t, `{
			"model": "small", "max_completion_tokens": 200,
			"messages": [{"role": "system", "content": "List the pets."}, {"role": "user", "content": "Vera keeps a ferret."}],
			"response_format": {"type": "json_schema", "json_schema": {"name": "pets", "strict": true, "schema": {
				"type": "object", "additionalProperties": false, "required": ["pets"],
				"properties": {"pets": {"type": "array", "items": {
					"type": "object", "additionalProperties": false, "required": ["kind", "owner"],
					"properties": {"kind": {"type": "string", "description": "the species"}, "owner": {"type": "string"}}}}}}}}}`, string(body))
		fmt.Fprint(w, completion("stop", `{"pets":[{"kind":"ferret"}]}`))
	}))
	var reply pets

	usage, err := chat.Ask(t.Context(), question, &reply)

	require.NoError(t, err)
	assert.Equal(t, model.Usage{Input: 11, Output: 7}, usage)
	require.Len(t, reply.Pets, 1)
	assert.Equal(t, "ferret", reply.Pets[0].Kind)
}

func TestFailuresAreClassedOnceAndQuoteNothing(t *testing.T) {
	const echo = `{"error":{"message":"sesame: Vera keeps a ferret.","type":"invalid_request_error","code":"too_long"}}`
	for _, c := range []struct {
		status           int
		retryAfter, body string
		want             model.Error
		spent            int64
	}{
		{status: 400, body: echo, want: model.Error{Cause: "answered 400 Bad Request, invalid_request_error, too_long", Permanent: true}},
		{status: 401, body: `{"error":{"type":"Vera keeps a ferret.","code":"sesame"}}`, want: model.Error{Cause: "answered 401 Unauthorized", Permanent: true}},
		{status: 404, body: `{"error":"Vera"}`, want: model.Error{Cause: "answered 404 Not Found", Permanent: true}},
		{status: 307, want: model.Error{Cause: "answered 307 Temporary Redirect", Permanent: true}},
		{status: 408, retryAfter: "NaN", want: model.Error{Cause: "answered 408 Request Timeout"}},
		{status: 429, retryAfter: "7", want: model.Error{Cause: "answered 429 Too Many Requests", RetryAfter: 7 * time.Second}},
		{status: 503, retryAfter: "Fri, 31 Dec 2999 00:00:00 GMT", body: "<html>", want: model.Error{Cause: "answered 503 Service Unavailable", RetryAfter: time.Hour}},
		{status: 200, body: "Vera", want: model.Error{Cause: "sent a reply that could not be read"}},
		{status: 200, body: "null", want: model.Error{Cause: "sent no answer"}},
		{status: 200, body: completion("length", `{"pets":[]}`), spent: 7, want: model.Error{Cause: "was cut short after 7 tokens"}},
		{status: 200, body: completion("content_filter", ""), spent: 7, want: model.Error{Cause: "declined to answer"}},
		{status: 200, body: completion("stop", `{"pets":[Vera`), spent: 7, want: model.Error{Cause: "did not answer in the JSON that was asked for"}},
		{status: 200, body: completion("stop", `{}`), spent: 7, want: model.Error{Cause: "did not answer in the JSON that was asked for"}},
	} {
		t.Run(c.want.Cause, func(t *testing.T) {
			var requests atomic.Int64
			chat := newChat(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
				requests.Add(1)
				w.Header().Set("Retry-After", c.retryAfter)
				w.Header().Set("Location", "/elsewhere")
				w.WriteHeader(c.status)
				fmt.Fprint(w, c.body)
			}))

			usage, err := chat.Ask(t.Context(), question, &pets{})

			c.want.Cause = "model small " + c.want.Cause
			assert.Equal(t, c.want, failureOf(t, err))
			assert.Equal(t, c.spent, usage.Output)
			assert.EqualValues(t, 1, requests.Load())
		})
	}
}

func TestASilentOrBrokenServerIsTransient(t *testing.T) {
	silent := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	silent.Timeout = 20 * time.Millisecond
	_, err := newChat(t, silent).Ask(t.Context(), question, &pets{})
	assert.Equal(t, model.Error{Cause: "model small did not answer within 20ms"}, failureOf(t, err))

	broken := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	_, err = newChat(t, broken).Ask(t.Context(), question, &pets{})
	assert.False(t, failureOf(t, err).Permanent)
	assert.ErrorContains(t, err, "could not be reached")
}

func TestACallWaitsForAFreeSlot(t *testing.T) {
	arrived, release := make(chan struct{}, 2), make(chan struct{})
	config := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		arrived <- struct{}{}
		<-release
		fmt.Fprint(w, completion("stop", `{"pets":[]}`))
	})
	config.Concurrency = 1
	chat := newChat(t, config)
	first := make(chan error)
	go func() {
		_, err := chat.Ask(t.Context(), question, &pets{})
		first <- err
	}()
	<-arrived

	impatient, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := chat.Ask(impatient, question, &pets{})
	close(release)

	require.ErrorIs(t, err, context.DeadlineExceeded)
	require.NoError(t, <-first)
	assert.Empty(t, arrived)
}

func TestTheEnvironmentIsIgnored(t *testing.T) {
	for _, name := range []string{"API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"} {
		t.Setenv("OPENAI_"+name, "leaked")
	}
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Extra: leaked")
	config := serve(t, func(w http.ResponseWriter, r *http.Request) {
		headers, _ := json.Marshal(r.Header)
		assert.NotContains(t, string(headers), "leaked")
		assert.Empty(t, r.Header.Get("Authorization"))
		fmt.Fprint(w, completion("stop", `{"pets":[]}`))
	})
	config.Key = ""

	_, err := newChat(t, config).Ask(t.Context(), question, &pets{})

	require.NoError(t, err)
}

func TestMistakesAreNamedBeforeAnyRequest(t *testing.T) {
	config := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") })
	for cause, bad := range map[string]openai.Config{
		"URL":      {URL: "example.com/v1", Model: "small"},
		"name":     {URL: config.URL},
		"negative": {URL: config.URL, Model: "small", Concurrency: -1},
	} {
		_, err := openai.NewChat(bad)
		require.ErrorContains(t, err, cause)
	}
	for _, reply := range []any{nil, pets{}, (*pets)(nil), new(string), &struct{ M map[string]int }{}, &struct{ A any }{}} {
		_, err := newChat(t, config).Ask(t.Context(), question, reply)
		assert.True(t, failureOf(t, err).Permanent, "%T", reply)
	}
}

// TestAgainstARealServer runs with scripts/services/llm, whose model shows the protocol and nothing of quality.
func TestAgainstARealServer(t *testing.T) {
	url := os.Getenv("LORE_TEST_LLM_URL")
	if url == "" {
		t.Skip("LORE_TEST_LLM_URL is not set")
	}
	chat := newChat(t, openai.Config{URL: url, Model: "any"})
	// Every answer of this shape is short, so the model cannot ramble past the limit.
	var reply struct {
		HasPet bool    `json:"has_pet"`
		Votes  [2]bool `json:"votes"`
	}

	usage, err := chat.Ask(t.Context(), question, &reply)
	require.NoError(t, err)
	assert.Positive(t, usage.Input)
	assert.Positive(t, usage.Output)

	brief := question
	brief.MaxTokens = 2
	_, err = chat.Ask(t.Context(), brief, &pets{})
	require.ErrorContains(t, err, "cut short after 2 tokens")

	endless := question
	endless.Input = strings.Repeat("ferret ", 200_000)
	_, err = chat.Ask(t.Context(), endless, &pets{})
	assert.True(t, failureOf(t, err).Permanent, err)
}
