package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

// BenchmarkRecallOverMCP makes the same recall of ten hits through /v1/recall and /mcp. The client only posts bytes and
// reads bytes, so the difference is the server's.
func BenchmarkRecallOverMCP(b *testing.B) {
	agent := newSpace(b).agent("bench", schemas.Writer)
	var facts []schemas.NewFact
	for i := range 100 {
		facts = append(facts, keyed(fmt.Sprint("service ", i), "owner", fmt.Sprint("team ", i%9), ""))
	}
	must[schemas.StateReply](agent, "POST /v1/facts", schemas.StateRequest{Facts: facts})

	const arguments = `{"query": "Who is the owner of service 7?"}`
	for _, door := range []struct{ name, path, body string }{
		{"http", "/v1/recall", arguments},
		{"mcp", "/mcp", `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "recall", "arguments": ` + arguments + `}}`},
	} {
		b.Run(door.name, func(b *testing.B) {
			var reply []byte
			for b.Loop() {
				request, err := http.NewRequest(http.MethodPost, shared.URL+door.path, strings.NewReader(door.body))
				require.NoError(b, err)
				request.Header = http.Header{
					"Authorization": {"Bearer " + agent.key}, "Content-Type": {"application/json"},
					"Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {"2025-11-25"},
				}
				response, err := http.DefaultClient.Do(request)
				require.NoError(b, err)
				reply, err = io.ReadAll(response.Body)
				require.NoError(b, err)
				require.NoError(b, response.Body.Close())
			}
			require.Equal(b, schemas.DefaultHits, strings.Count(string(reply), `"kind":"fact"`))
		})
	}
}
