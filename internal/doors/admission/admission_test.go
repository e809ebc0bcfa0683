package admission_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/doors/admission"
	"github.com/lore/lore/internal/doors/rest"
	"github.com/lore/lore/schemas"
)

const large = 1 << 20

// guarded is a door behind the guard. Its keys are SPACE/AGENT, and it answers with the length of the body.
type guarded struct {
	*httptest.Server
	t *testing.T
	// A call to /hold is announced on entered, and lasts until release is closed.
	entered, release chan struct{}
}

func authenticate(_ context.Context, key string) (access.Principal, error) {
	if space, _, ok := strings.Cut(key, "/"); ok {
		return access.Principal{Space: space}, nil
	}
	return access.Principal{}, schemas.Errorf(schemas.Unauthenticated, "unknown key")
}

func guard(t *testing.T, change func(*admission.Limits)) *guarded {
	g, limits := &guarded{t: t, entered: make(chan struct{}), release: make(chan struct{})}, admission.Defaults()
	limits.Wait = 200 * time.Millisecond
	change(&limits)
	g.Server = httptest.NewServer(admission.Guard(http.HandlerFunc(g.serve), authenticate, limits))
	t.Cleanup(g.Close)
	return g
}

func (g *guarded) serve(w http.ResponseWriter, r *http.Request) {
	if _, err := authenticate(r.Context(), rest.Key(r)); err != nil {
		rest.WriteError(w, err)
		return
	}
	n, err := io.Copy(io.Discard, r.Body)
	if err != nil {
		w.WriteHeader(http.StatusRequestTimeout)
		return
	}
	if r.URL.Path == "/hold" {
		_, _ = r.Body.Read(make([]byte, 1))
		g.entered <- struct{}{}
		select {
		case <-g.release:
		case <-r.Context().Done():
			return
		}
	}
	fmt.Fprint(w, n)
}

func sized(n int) io.Reader   { return strings.NewReader(strings.Repeat("x", n)) }
func chunked(n int) io.Reader { return io.MultiReader(sized(n)) }

// post returns the status, any Retry-After and the body.
func (g *guarded) post(path, key string, body io.Reader) string {
	request, _ := http.NewRequest(http.MethodPost, g.URL+path, body)
	request.Header.Set("Authorization", "Bearer "+key)
	response, err := g.Client().Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return fmt.Sprintf("%d [%s] %s", response.StatusCode, response.Header.Get("Retry-After"), text)
}

func (g *guarded) hold(key string, body io.Reader) <-chan string {
	reply := make(chan string, 1)
	go func() { reply <- g.post("/hold", key, body) }()
	<-g.entered
	return reply
}

func TestOneKeyCannotTakeEveryCall(t *testing.T) {
	g := guard(t, func(l *admission.Limits) { l.CallsPerKey = 2 })
	first, second := g.hold("a/1", nil), g.hold("a/1", nil)
	assert.Regexp(t, `^429 \[1\] .*2 calls in flight`, g.post("/", "a/1", nil))
	assert.Equal(t, "200 [] 0", g.post("/", "a/2", nil))
	close(g.release)
	assert.Equal(t, <-first, <-second)
	assert.Equal(t, "200 [] 0", g.post("/", "a/1", nil))
}

func TestLargeBodiesShareTheRoomAndHoldUpNoSmallOne(t *testing.T) {
	g := guard(t, func(l *admission.Limits) { l.Bytes = 2 * large })
	first := g.hold("a/1", sized(large))
	assert.Regexp(t, `^429 \[1\] .*this caller's 1 MiB`, g.post("/", "a/2", sized(large/8)))
	second := g.hold("b/1", sized(large))
	assert.Regexp(t, `^429 \[1\] .*the server's 2 MiB`, g.post("/", "c/1", sized(large/8)))
	assert.Regexp(t, `^401`, g.post("/", "stranger", sized(large/8)))
	assert.Equal(t, "200 [] 1000", g.post("/", "a/1", sized(1000)))
	assert.Equal(t, "200 [] 1000", g.post("/", "a/1", chunked(1000)))
	close(g.release)
	assert.Equal(t, <-first, <-second)
	assert.Equal(t, fmt.Sprint("200 [] ", large), g.post("/", "c/1", sized(large)))
}

func TestALargeBodyOfUnknownLengthCountsAsTheLargest(t *testing.T) {
	g := guard(t, func(l *admission.Limits) { l.Bytes = 2 * schemas.MaxRequestBytes })
	first := g.hold("a/1", chunked(large))
	assert.Regexp(t, `^429`, g.post("/", "a/1", sized(large/8)))
	close(g.release)
	assert.Equal(t, fmt.Sprint("200 [] ", large), <-first)
}

// stall sends the head of a request and one byte of its body, and returns the status once the server has hung up.
func (g *guarded) stall(key string, length int) int {
	connection, err := net.Dial("tcp", g.Listener.Addr().String())
	require.NoError(g.t, err)
	defer connection.Close()
	fmt.Fprintf(connection, "POST / HTTP/1.1\r\nHost: lore\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n{", key, length)
	reader := bufio.NewReader(connection)
	response, err := http.ReadResponse(reader, nil)
	require.NoError(g.t, err)
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, reader)
	return response.StatusCode
}

func TestASlowBodyIsCutOffAndASlowAnswerIsNot(t *testing.T) {
	g := guard(t, func(l *admission.Limits) { l.Grace = 300 * time.Millisecond })
	long := g.hold("a/1", sized(10))
	assert.Equal(t, http.StatusRequestTimeout, g.stall("a/1", large))
	assert.Equal(t, http.StatusUnauthorized, g.stall("stranger", 100))
	assert.Equal(t, http.StatusRequestEntityTooLarge, g.stall("a/1", schemas.MaxRequestBytes+1))
	close(g.release)
	assert.Equal(t, "200 [] 10", <-long)
}
