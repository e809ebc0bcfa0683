package client_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/schemas"
)

func serve(t *testing.T, handler http.HandlerFunc) *client.Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	lore, err := client.New(server.URL+"/", "key", nil)
	require.NoError(t, err)
	return lore
}

func TestRetriesOfAWriteShareOneRequestID(t *testing.T) {
	ids := make(chan string, 4)
	lore := serve(t, func(w http.ResponseWriter, r *http.Request) {
		var caller schemas.Caller
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&caller))
		ids <- caller.RequestID
		switch len(ids) {
		case 1:
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusServiceUnavailable)
		case 2:
			panic(http.ErrAbortHandler)
		default:
			fmt.Fprint(w, `{"stored": 1}`)
		}
	})
	for range 2 {
		reply, err := lore.Remember(t.Context(), schemas.RememberRequest{Session: "s"})
		require.NoError(t, err)
		require.Equal(t, 1, reply.Stored)
	}
	first := <-ids
	require.NotEmpty(t, first)
	require.Equal(t, []string{first, first}, []string{<-ids, <-ids})
	require.NotEqual(t, first, <-ids)
}

func TestRefusalsKeepTheirKindAndCause(t *testing.T) {
	for status, want := range map[int]struct {
		code  schemas.Code
		calls int32
	}{401: {schemas.Unauthenticated, 1}, 404: {schemas.NotFound, 1}, 422: {schemas.Invalid, 1}, 500: {schemas.Internal, 1}, 429: {schemas.Unavailable, 12}} {
		var calls atomic.Int32
		lore := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			calls.Add(1)
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(status)
			fmt.Fprint(w, `{"detail": "100% the cause"}`)
		})
		_, err := lore.Status(t.Context(), schemas.Caller{})
		require.EqualError(t, err, "100% the cause")
		require.Equal(t, want.code, schemas.CodeOf(err))
		require.Equal(t, want.calls, calls.Load())
	}
}

func TestNothingIsSentToAnAddressThatIsNoLongerLores(t *testing.T) {
	lore := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the key was sent") })
	lore.Vouch = func() error { return errors.New("it has stopped") }
	_, err := lore.Status(t.Context(), schemas.Caller{})
	require.ErrorContains(t, err, "it has stopped")
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the key went elsewhere") })
	lore := serve(t, http.RedirectHandler(elsewhere.URL(), http.StatusTemporaryRedirect).ServeHTTP)
	_, err := lore.Status(t.Context(), schemas.Caller{})
	require.ErrorContains(t, err, "pointing at "+elsewhere.URL())
}

func TestIDsAndTimesStayWholeInAURL(t *testing.T) {
	seen := make(chan string, 1)
	lore := serve(t, func(w http.ResponseWriter, r *http.Request) {
		seen <- r.RequestURI
		fmt.Fprint(w, "{}")
	})
	_, err := lore.RevokeAgent(t.Context(), schemas.IDRequest{ID: "../a?b", Caller: schemas.Caller{Space: "x&user=y"}})
	require.NoError(t, err)
	require.Equal(t, "/v1/agents/%2E%2E%2Fa%3Fb?space=x%26user%3Dy", <-seen)

	at, err := schemas.ParseTime("2026-03-01T09:30:00.000001+01:00")
	require.NoError(t, err)
	_, err = lore.Facts(t.Context(), schemas.FactsRequest{KnownAt: at, PageRequest: schemas.PageRequest{Limit: 5}})
	require.NoError(t, err)
	require.Equal(t, "/v1/facts?known_at=2026-03-01T09%3A30%3A00.000001%2B01%3A00&limit=5", <-seen)
}

func TestAnExportMustBeWhole(t *testing.T) {
	const whole = `{"lore":{"format":1}}` + "\n" + `{"retention":{"days":1}}` + "\n" + `{"end":{"records":1}}` + "\n"
	export := func(body string, out io.Writer) (int, error) {
		return serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }).Export(t.Context(), schemas.Caller{}, out)
	}
	var out strings.Builder
	records, err := export(whole, &out)
	require.NoError(t, err)
	require.Equal(t, 1, records)
	require.Equal(t, strings.SplitAfter(whole, "\n"), strings.SplitAfter(out.String(), "\n"))

	for cut := range len(whole) {
		_, err := export(whole[:cut], io.Discard)
		require.ErrorContains(t, err, "broke off")
	}
}

func TestAURLNeedsItsScheme(t *testing.T) {
	_, err := client.New("localhost:7077", "key", nil)
	require.ErrorContains(t, err, "http://127.0.0.1:7077")
}
