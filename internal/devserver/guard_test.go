package devserver

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/operatorservice/v1"
)

type headerMap = map[string]string

func call(t *testing.T, method, url string, header headerMap) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader("{}"))
	require.NoError(t, err)
	for name, value := range header {
		request.Header.Set(name, value)
	}
	request.Host = header["Host"]
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(body)
}

func TestOtherSitesAreRefused(t *testing.T) {
	server := start(t, Config{Dir: t.TempDir(), Listen: freePort, UIListen: freePort})
	c, _ := connect(t, server.Address())
	launch(t, c, "open", hold, "")
	const signal = "/api/v1/namespaces/default/workflows/open/signal/poke"

	t.Run("by the UI", func(t *testing.T) {
		for _, c := range []struct {
			name, method, path string
			header             headerMap
			want               int
		}{
			{"a page", "GET", "/", nil, 200},
			{"localhost", "GET", "/api/v1/namespaces", headerMap{"Host": "localhost:8233"}, 200},
			{"its own page writes", "POST", signal, headerMap{"Origin": server.UIURL(), "Sec-Fetch-Site": "same-origin"}, 200},
			{"a link", "GET", "/namespaces/default/workflows", headerMap{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200},
			{"a frame", "GET", "/", headerMap{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}, 403},
			{"a rebound name", "GET", "/api/v1/namespaces", headerMap{"Host": "other.example:8233"}, 403},
			{"a name that starts alike", "GET", "/", headerMap{"Host": "127.0.0.1.other.example"}, 403},
			{"another site reads", "GET", "/api/v1/namespaces", headerMap{"Origin": "https://other.example"}, 403},
			{"another site writes", "POST", signal, headerMap{"Origin": "https://other.example"}, 403},
			{"another port writes", "POST", signal, headerMap{"Origin": "http://127.0.0.1:1"}, 403},
			{"a sandboxed page writes", "POST", signal, headerMap{"Origin": "null"}, 403},
		} {
			status, body := call(t, c.method, server.UIURL()+c.path, c.header)
			assert.Equal(t, c.want, status, "%s: %.200s", c.name, body)
		}
		_, settings := call(t, "GET", server.UIURL()+"/api/v1/settings", nil)
		assert.Contains(t, settings, `"DisableNewsFetch":true`)
		assert.Contains(t, settings, `"NotifyOnNewVersion":false`)
	})
	t.Run("by the Nexus listener", func(t *testing.T) {
		clusters, err := c.OperatorService().ListClusters(t.Context(), &operatorservice.ListClustersRequest{})
		require.NoError(t, err)
		base := "http://" + clusters.GetClusters()[0].GetHttpAddress()
		status, _ := call(t, "GET", base+"/api/v1/namespaces", nil)
		assert.Equal(t, http.StatusForbidden, status)
		status, _ = call(t, "POST", base+signal, nil)
		assert.Equal(t, http.StatusForbidden, status)

		operation := base + "/namespaces/default/task-queues/test/nexus-services/test/shout"
		status, body := call(t, "POST", operation, headerMap{"Origin": "https://other.example"})
		assert.Equal(t, http.StatusUnauthorized, status, body)
		status, body = call(t, "GET", operation, nil)
		assert.GreaterOrEqual(t, status, http.StatusBadRequest, body)
	})
}
