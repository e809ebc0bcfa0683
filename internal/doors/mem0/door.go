// Package mem0 serves the routes of mem0's hosted API under /mem0. A mem0 memory is a fact of one user. Whatever a request
// asks that lore does not do is refused by name.
package mem0

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/doors/rest"
	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

const prefix = "/mem0"

type route struct {
	method, path string
	handle       func(*call) (any, error)
	// parameters are those that its query string may hold.
	parameters []string
}

var routes = []route{
	{"GET", "/v1/ping/", (*call).ping, nil},
	{"POST", "/v3/memories/add/", (*call).add, nil},
	{"POST", "/v3/memories/search/", (*call).search, nil},
	{"POST", "/v3/memories/", (*call).list, []string{"page", "page_size"}},
	{"GET", "/v1/memories/{id}/", (*call).get, nil},
	{"GET", "/v1/memories/{id}/history/", (*call).history, nil},
	{"PUT", "/v1/memories/{id}/", (*call).update, nil},
	{"PUT", "/v1/batch/", (*call).updateBatch, nil},
	{"DELETE", "/v1/memories/{id}/", (*call).delete, []string{"delete_linked"}},
	{"DELETE", "/v1/batch/", (*call).deleteBatch, nil},
	{"DELETE", "/v1/memories/", (*call).deleteAll, append([]string{"filters"}, entityFields...)},
	{"GET", "/v1/entities/", (*call).entities, nil},
	{"DELETE", "/v2/entities/{type}/{name}/", (*call).deleteEntity, nil},
}

// unsupported names the parts of mem0's API that lore lacks, by the start of their paths.
var unsupported = map[string]string{
	"/v1/event":        "events (an add is finished when it returns)",
	"/v1/exports/":     "exports (use GET /v1/export)",
	"/v1/feedback/":    "feedback (use POST /v1/outcomes)",
	"/v1/summary/":     "summaries (use POST /v1/context)",
	"/api/v1/orgs/":    "organisations and projects",
	"/api/v1/webhooks": "webhooks",
}

// Mount adds the routes to mux.
func Mount(mux *http.ServeMux, service *memory.Service) {
	for _, r := range routes {
		mux.Handle(r.method+" "+prefix+r.path+"{$}", r.handler(service))
	}
	mux.HandleFunc(prefix+"/", func(w http.ResponseWriter, r *http.Request) {
		path := strings.TrimPrefix(r.URL.Path, prefix)
		err := schemas.Errorf(schemas.NotFound, "lore does not support mem0's route %s %s", r.Method, schemas.Quote(path))
		for start, what := range unsupported {
			if strings.HasPrefix(path, start) {
				err = refuse(what)
			}
		}
		rest.WriteError(plainJSON{w}, err)
	})
}

func refuse(what string) error {
	return schemas.Errorf(schemas.Invalid, "lore does not support mem0's %s", what)
}

// plainJSON calls a problem document plain JSON, or mem0's client would not read its detail.
type plainJSON struct{ http.ResponseWriter }

func (w plainJSON) WriteHeader(status int) {
	w.Header().Set("Content-Type", "application/json")
	w.ResponseWriter.WriteHeader(status)
}

// call is one request from the holder of a key.
type call struct {
	ctx     context.Context
	lore    *memory.Service
	key     access.Principal
	request *http.Request
	query   url.Values
	body    []byte
}

func (route route) handler(service *memory.Service) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, schemas.MaxRequestBytes)
		reply, err := route.serve(&call{ctx: r.Context(), lore: service, request: r})
		if err == nil {
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply) // The caller may have gone.
			return
		}
		if schemas.CodeOf(err).Retryable() && r.Context().Err() == nil {
			service.Log.ErrorContext(r.Context(), "a mem0 call failed", "route", route.path, "cause", err)
		}
		rest.WriteError(plainJSON{w}, err)
	}
}

func (route route) serve(c *call) (reply any, err error) {
	if c.key, err = c.lore.Authenticate(c.ctx, rest.Key(c.request)); err != nil {
		return nil, err
	}
	if c.query, err = rest.Query(c.request, route.parameters...); err != nil {
		return nil, err
	}
	c.body, err = io.ReadAll(c.request.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, schemas.Errorf(schemas.TooLarge, "the body is over %d bytes", schemas.MaxRequestBytes)
	} else if err != nil {
		return nil, schemas.Errorf(schemas.Invalid, "the body could not be read: %w", err)
	}
	return route.handle(c)
}

// decode reads the body. Each request type has only the fields that lore honours, so any other is refused here.
func (c *call) decode(into any) error {
	err := schemas.Decode(c.body, into)
	if err != nil {
		if _, name, unknown := strings.Cut(err.Error(), "unknown field "); unknown {
			return refuse("field " + name)
		}
	}
	return err
}

type message struct {
	Message string `json:"message"`
}

// ping names the space as both organisation and project, which the client insists on.
func (c *call) ping() (any, error) {
	who, err := c.lore.Identify(c.ctx, c.key, schemas.Caller{})
	if err != nil {
		return nil, err
	}
	return map[string]any{"status": "ok", "org_id": who.Space, "project_id": who.Space, "user_email": nil}, nil
}
