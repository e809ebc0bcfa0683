package e2e

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/loretest"
	"github.com/lore/lore/schemas"
)

// BenchmarkRecallOverMem0 reports the median time of one recall of ten facts: by plain HTTP, as the Python package sends it,
// and through mem0's search. The doors take turns and the client only moves bytes, so the differences are the server's.
func BenchmarkRecallOverMem0(b *testing.B) {
	ana := newSpace(b).agent("bench", schemas.Writer).of("ana")
	post := func(path, body string) string {
		request, err := http.NewRequest(http.MethodPost, shared.URL+path, strings.NewReader(body))
		require.NoError(b, err)
		request.Header.Set("Authorization", "Token "+ana.key)
		response, err := http.DefaultClient.Do(request)
		require.NoError(b, err)
		defer response.Body.Close()
		reply, err := io.ReadAll(response.Body)
		require.NoError(b, err)
		return string(reply)
	}
	for n := range 100 {
		post("/mem0/v3/memories/add/", fmt.Sprintf(`{"user_id": "ana", "infer": false, "metadata": {"n": %d},
			"messages": [{"role": "user", "content": "The owner of service %d is team %d."}]}`, n, n, n%9))
	}
	const query = `{"query": "Who is the owner of service 7?", `
	const recall = query + `"user": "ana", "kinds": ["fact"]`
	doors := map[string]func() string{
		"http":   func() string { return post("/v1/recall", recall+"}") },
		"python": func() string { return post("/v1/recall", recall+`, "request_id": "`+loretest.Name()+`"}`) },
		"mem0":   func() string { return post("/mem0/v3/memories/search/", query+`"filters": {"user_id": "ana"}}`) },
	}
	times := map[string][]time.Duration{}
	for b.Loop() {
		for name, door := range doors {
			start := time.Now()
			reply := door()
			times[name] = append(times[name], time.Since(start))
			require.Equal(b, schemas.DefaultHits, strings.Count(reply, `"score"`), reply)
		}
	}
	for name, all := range times {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2].Seconds()*1000, name+"-ms")
	}
}
