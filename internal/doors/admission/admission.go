// Package admission stands before every HTTP door. It bounds what requests in flight can hold of the server, and keeps
// one key or space from taking it all.
package admission

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/doors/rest"
	"github.com/lore/lore/schemas"
)

// smallBody is the largest body that needs no room, so that uploads never hold up reads and short writes.
const smallBody = 64 << 10

// Limits bound the requests in flight.
type Limits struct {
	// CallsPerKey counts event streams too.
	CallsPerKey int64
	// Bytes bounds all large bodies together. One space's agents, or the admin, may hold half.
	Bytes int64
	// Wait is how long a request may queue before it is refused.
	Wait time.Duration
	// A body may take Grace, and a second more for each BytesPerSecond that have come.
	Grace          time.Duration
	BytesPerSecond int64
}

// Defaults has room for four requests of the largest size.
func Defaults() Limits {
	return Limits{CallsPerKey: 1024, Bytes: 4 * schemas.MaxRequestBytes, Wait: 5 * time.Second, Grace: 10 * time.Second, BytesPerSecond: 64 << 10}
}

// Authenticate returns the holder of a key.
type Authenticate func(ctx context.Context, key string) (access.Principal, error)

type gate struct {
	Limits
	authenticate Authenticate
	calls, bytes *shares
	allBytes     *semaphore.Weighted
	next         http.Handler
}

// Guard answers 429 to a request for which no room comes free, and cuts off one whose body is too slow.
// next must refuse a bad key before it reads a large body.
func Guard(next http.Handler, authenticate Authenticate, limits Limits) http.Handler {
	return &gate{
		Limits: limits, authenticate: authenticate, next: next,
		calls: newShares(limits.CallsPerKey), bytes: newShares(limits.Bytes / 2), allBytes: semaphore.NewWeighted(limits.Bytes),
	}
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength != 0 {
		original := r.Body
		defer func() { r.Body = original }() // The server looks at its type to decide whether to read the rest.
		r.Body = pace(w, original, g.Limits)
	}
	if rest.Key(r) == "" {
		g.next.ServeHTTP(w, r)
		return
	}
	waiting, cancel := context.WithTimeout(r.Context(), g.Wait)
	defer cancel()
	leave, ok := g.calls.take(waiting, rest.Key(r), 1)
	if !ok {
		rest.WriteError(w, schemas.Errorf(schemas.Busy, "this key has %d calls in flight, which is the limit: try again", g.CallsPerKey))
		return
	}
	defer leave()
	free, err := g.makeRoom(waiting, r)
	if err != nil {
		rest.WriteError(w, err)
		return
	}
	defer free()
	g.next.ServeHTTP(w, r)
}

// makeRoom reserves the size of a large body, until the call is answered.
func (g *gate) makeRoom(waiting context.Context, r *http.Request) (free func(), err error) {
	nothing := func() {}
	if r.ContentLength >= 0 && r.ContentLength <= smallBody {
		return nothing, nil
	}
	holder, err := g.authenticate(r.Context(), rest.Key(r))
	if schemas.CodeOf(err) == schemas.Unauthenticated {
		return nothing, nil // Each door words that refusal in its own way.
	}
	if err != nil {
		return nil, err
	}
	size := sizeOf(r)
	if err := schemas.CheckSize("the request", int(size), schemas.MaxRequestBytes, "bytes"); err != nil || size <= smallBody {
		return nothing, err
	}
	leave, ok := g.bytes.take(waiting, holder.Space, size)
	if !ok {
		return nil, schemas.Errorf(schemas.Busy, "large requests in flight fill this caller's %d MiB: try again", g.Bytes/2>>20)
	}
	if g.allBytes.Acquire(waiting, size) != nil {
		leave()
		return nil, schemas.Errorf(schemas.Busy, "large requests in flight fill the server's %d MiB: try again", g.Bytes>>20)
	}
	return func() {
		g.allBytes.Release(size)
		leave()
	}, nil
}

// sizeOf returns the most that a body can take. If its length is not declared, it reads ahead to see whether it is small.
func sizeOf(r *http.Request) int64 {
	if r.ContentLength >= 0 {
		return r.ContentLength
	}
	start, _ := io.ReadAll(io.LimitReader(r.Body, smallBody+1)) // The door meets the same error when it reads on.
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), r.Body))
	if len(start) <= smallBody {
		return int64(len(start))
	}
	return schemas.MaxRequestBytes
}
