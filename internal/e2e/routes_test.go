package e2e

import (
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/doors/rest"
	"github.com/lore/lore/schemas"
)

var update = flag.Bool("update", false, "write the generated files and recorded histories again")

// raw makes one HTTP call as it is given.
func raw(t testing.TB, key, method, path, body string) (status int, header http.Header, reply string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, shared.URL+path, strings.NewReader(body))
	require.NoError(t, err)
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, response.Header, string(text)
}

// TestEveryRouteHasAnAccessRule walks the routes that the server describes, and holds each to the role that it declares.
func TestEveryRouteHasAnAccessRule(t *testing.T) {
	var description struct {
		Paths map[string]map[string]map[string]any
	}
	_, _, text := raw(t, "", http.MethodGet, "/openapi.json", "")
	require.NoError(t, json.Unmarshal([]byte(text), &description))
	require.Greater(t, len(description.Paths), 20)

	space, ladder := newSpace(t), []schemas.Role{schemas.Reader, schemas.Writer, schemas.Curator, schemas.Admin}
	keys := map[schemas.Role]string{}
	for _, role := range ladder[:3] {
		keys[role] = space.agent(string(role), role, "team").key
	}
	bound := must[schemas.AgentReply](space.of("ana"), "POST /v1/agents", schemas.AgentRequest{ID: "bound", Role: schemas.Curator}).Key
	for path, methods := range description.Paths {
		if path == "/healthz" || path == "/readyz" {
			continue
		}
		for method, operation := range methods {
			method, name := strings.ToUpper(method), method+" "+path
			status := func(key, field, value string) int {
				target, body := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "x"), `{"`+field+`": "`+value+`"}`
				if method == http.MethodGet || method == http.MethodDelete {
					target, body = target+"?"+field+"="+value, ""
				}
				request, err := http.NewRequestWithContext(t.Context(), method, shared.URL+target, strings.NewReader(body))
				require.NoError(t, err)
				request.Header.Set("Authorization", "Bearer "+key)
				response, err := http.DefaultClient.Do(request)
				require.NoError(t, err, name)
				require.NoError(t, response.Body.Close()) // Some routes stream without end.
				return response.StatusCode
			}
			role, _ := operation[rest.RoleExtension].(string)
			least := slices.Index(ladder, schemas.Role(role))
			require.NotEqual(t, -1, least, "%s declares no role", name)
			assert.Equal(t, http.StatusUnauthorized, status("", "space", space.Space), name)
			assert.Equal(t, http.StatusUnauthorized, status("lore_wrong", "space", space.Space), name)
			assert.Equal(t, http.StatusForbidden, status(keys[schemas.Curator], "space", "elsewhere"), name)
			assert.Equal(t, http.StatusForbidden, status(keys[schemas.Curator], "agent", "writer"), name)
			assert.Equal(t, http.StatusForbidden, status(bound, "user", "ben"), name)
			for n, role := range ladder[:3] {
				assert.Equal(t, n < least, status(keys[role], "space", space.Space) == http.StatusForbidden, "%s as %s", name, role)
			}
		}
	}
}

func TestTheOpenAPIFileIsCurrent(t *testing.T) {
	const file = "../../docs/openapi.yaml"
	_, _, served := raw(t, "", http.MethodGet, "/openapi.yaml", "")
	if *update {
		require.NoError(t, os.WriteFile(file, []byte(served), 0o644))
	}
	stored, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.True(t, served == string(stored), "run: go test ./internal/e2e -run OpenAPI -update") //nolint:testifylint // A diff would be thousands of lines.
}

func TestRefusalsAreProblemDocuments(t *testing.T) {
	turn := `{"role": "user", "text": "Hi"}`
	for _, c := range []struct {
		route, body string
		status      int
		detail      string
	}{
		{"POST /v1/recall", `{"query": `, 422, "malformed JSON"},
		{"POST /v1/recall", `{"query": "x", "as_of": "spring"}`, 422, `as_of must be an RFC 3339 time`},
		{"POST /v1/recall?user=ana", `{"query": "x"}`, 422, `takes no "user" in its query string`},
		{"GET /v1/facts?as_of=spring", "", 422, "spring"},
		{"GET /v1/facts?limit=many", "", 422, "many"},
		{"GET /v1/facts?limit=1001", "", 422, "limit must be from 1 to 1000, not 1001"},
		{"DELETE /v1/turns", "", 405, "takes GET or POST"},
		{"POST /v1/watches", `{"workflow_id": "café"}`, 422, "printable ASCII"},
		{"GET /v1/nothing", "", 404, "/v1/nothing"},
		{"POST /v1/turns", `{"session": "s", "turns": [` + strings.Repeat(turn+",", schemas.MaxTurns) + turn + `]}`, 413, "1001 items"},
		{"POST /v1/turns", `{"session": "s", "turns": [{"role": "user", "text": "` + strings.Repeat("a", schemas.MaxTurnBytes+1) + `"}]}`, 413, "turns[0].text"},
		{"POST /v1/turns", strings.Repeat(" ", schemas.MaxRequestBytes+1), 413, "16777216"},
	} {
		method, path, _ := strings.Cut(c.route, " ")
		status, header, text := raw(t, shared.AdminKey, method, path, c.body)
		var problem schemas.Problem
		require.NoError(t, json.Unmarshal([]byte(text), &problem), c.route)
		assert.Equal(t, [2]int{c.status, c.status}, [2]int{status, problem.Status}, c.route)
		assert.Equal(t, "application/problem+json", header.Get("Content-Type"), c.route)
		assert.Contains(t, problem.Detail, c.detail)
	}
}
