//go:build linux

package soak

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/child"
	"github.com/lore/lore/internal/home"
	"github.com/lore/lore/schemas"
)

const adminKey = "the-admin-key-of-the-soak"

// server is lore serve on one folder. It takes new ports at each start.
type server struct {
	*process
	dir string
	// url is nil while it is down, when its port may be another program's.
	url atomic.Pointer[string]
}

func newServer(t *testing.T, dir string, flags ...string) *server {
	args := append([]string{binary}, child.ServeArgs(dir, flags...)...)
	s := &server{process: newProcess(t, "the server", "lore is ready.", args...), dir: dir}
	s.env = append(s.env, "LORE_ADMIN_KEY="+adminKey)
	return s
}

func (s *server) start(moreFlags ...string) *server {
	s.process.start(moreFlags...)
	announced, err := home.Read(s.dir)
	require.NoError(s.t, err)
	s.url.Store(&announced.URL)
	return s
}

func (s *server) stop(signal syscall.Signal) {
	s.url.Store(nil)
	s.process.stop(signal)
}

// errAgain is a call whose outcome is not known, and which may be repeated.
var errAgain = errors.New("try again")

// refusal is any answer but 200. The project's own client is not used, since its retries would hide them.
type refusal struct{ schemas.Problem }

func (r refusal) Error() string { return fmt.Sprintf("%d %s", r.Status, r.Detail) }

func (r refusal) Is(target error) bool {
	return target == errAgain && (r.Status == http.StatusServiceUnavailable || r.Status == http.StatusTooManyRequests)
}

// request is a call to make. A GET has a query, and a POST a body: bytes, or a value to encode.
type request struct {
	key, path string
	query     url.Values
	body      any
}

func post(path string, body any) request { return request{key: adminKey, path: path, body: body} }

func get(path string, namesAndValues ...string) request {
	query := url.Values{}
	for i := 0; i < len(namesAndValues); i += 2 {
		query.Set(namesAndValues[i], namesAndValues[i+1])
	}
	return request{key: adminKey, path: path, query: query}
}

func (r request) with(key string) request {
	r.key = key
	return r
}

// attempt makes one call, and returns the body of a 200.
func (s *server) attempt(ctx context.Context, r request) (reply []byte, err error) {
	method := http.MethodGet
	body, encoded := r.body.([]byte)
	if r.body != nil {
		method = http.MethodPost
	}
	if r.body != nil && !encoded {
		if body, err = json.Marshal(r.body); err != nil {
			return nil, err
		}
	}
	base := s.url.Load()
	if base == nil {
		return nil, errAgain
	}
	call, err := http.NewRequestWithContext(ctx, method, *base+r.path+"?"+r.query.Encode(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	call.Header.Set("Authorization", "Bearer "+r.key)
	response, err := http.DefaultClient.Do(call)
	if err != nil {
		return nil, errors.Join(errAgain, err)
	}
	defer response.Body.Close()
	if reply, err = io.ReadAll(response.Body); err != nil {
		return nil, errors.Join(errAgain, err)
	}
	if response.StatusCode == http.StatusOK {
		return reply, nil
	}
	refused := refusal{schemas.Problem{Status: response.StatusCode, Detail: strings.TrimSpace(string(reply))}}
	_ = json.Unmarshal(reply, &refused.Problem) // What is no problem document is its own detail.
	return nil, refused
}

// insist repeats a call until it has a definite answer.
func (s *server) insist(ctx context.Context, r request) ([]byte, error) {
	for {
		reply, err := s.attempt(ctx, r)
		if !errors.Is(err, errAgain) || ctx.Err() != nil {
			if err != nil {
				err = fmt.Errorf("%s: %w", r.path, err)
			}
			return reply, err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// must is insist for the test's own goroutine.
func must[Reply any](s *server, r request) (reply Reply) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	body, err := s.insist(ctx, r)
	require.NoError(s.t, err)
	require.NoError(s.t, json.Unmarshal(body, &reply))
	return reply
}

// settle has failed work started again, and waits until a space has none left to do.
func (s *server) settle(space string) {
	s.t.Helper()
	waitFor(s.t, "background work", func() bool {
		backlog := must[schemas.Backlog](s, post("/v1/settle", schemas.Caller{Space: space}))
		if backlog.Failed > 0 {
			must[schemas.Backlog](s, post("/v1/retry", schemas.Caller{Space: space}))
		}
		return backlog == schemas.Backlog{}
	})
}

// everything reads all pages of a list of turns or facts.
func everything(s *server, r request) (turns []schemas.Turn, facts []schemas.Fact) {
	s.t.Helper()
	r.query.Set("limit", fmt.Sprint(schemas.MaxLimit))
	for {
		page := must[struct {
			Turns []schemas.Turn
			Facts []schemas.Fact
			schemas.Paged
		}](s, r)
		if turns, facts = append(turns, page.Turns...), append(facts, page.Facts...); page.Next == nil {
			return turns, facts
		}
		r.query.Set("cursor", *page.Next)
	}
}
