// Package rest is lore's HTTP API. It only translates between HTTP and the operations, and describes itself in OpenAPI.
package rest

import (
	"context"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

// RoleExtension is the OpenAPI field that gives the least role with which an operation can succeed.
const RoleExtension = "x-lore-role"

// writePatience bounds each write to a stream, so that slow clients cannot hold the server.
const writePatience = time.Minute

type door struct {
	api     huma.API
	service *memory.Service
}

// Mount adds the API to mux, with its description at /openapi.json and /openapi.yaml, and returns that description.
func Mount(mux *http.ServeMux, service *memory.Service) *huma.OpenAPI {
	config := huma.DefaultConfig("lore", "1")
	config.Info.Description = "Shared memory for teams of AI agents."
	config.CreateHooks, config.DocsPath, config.SchemasPath = nil, "", ""
	strict := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: schemas.Decode}
	config.Formats = map[string]huma.Format{"application/json": strict, "json": strict}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[schemas.Time](), reflect.TypeFor[*time.Time]())

	d := door{api: humago.New(mux, config), service: service}
	d.memoryRoutes()
	d.contextRoutes()
	d.teamRoutes()
	d.documentRoutes()
	d.adminRoutes()
	d.healthRoutes()
	mux.HandleFunc(anyRoute, func(w http.ResponseWriter, r *http.Request) { WriteError(w, unrouted(mux, w.Header(), r)) })
	// A hit has the fields of a turn or those of a fact, and the generator would ask for both.
	config.Components.Schemas.Map()["Hit"].Required = []string{"id", "kind", "text", "author", "scope", "score", "at", "why"}
	after := config.Components.Schemas.Map()["ReindexReply"].Properties["after"] // It does not know the option "string".
	after.Type, after.Format = huma.TypeString, ""
	return d.api.OpenAPI()
}

const anyRoute = "/v1/"

// unrouted tells a wrong method from a wrong path.
func unrouted(mux *http.ServeMux, reply http.Header, r *http.Request) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != anyRoute {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		return schemas.Errorf(schemas.NotFound, "there is no route %s %s: see /openapi.json", r.Method, schemas.Quote(r.URL.Path))
	}
	reply.Set("Allow", strings.Join(allowed, ", "))
	return newProblem(http.StatusMethodNotAllowed, schemas.Quote(r.URL.Path)+" takes "+strings.Join(allowed, " or "))
}

// route describes one operation. Its role is checked by the operation itself, and a test holds the two together.
type route struct {
	id      string
	pattern string
	role    schemas.Role
	summary string
}

type operation[Req, Reply any] = func(context.Context, access.Principal, Req) (*Reply, error)

type body[T any] struct{ Body *T }

// query adds a route whose request is in the path and the query string.
func query[Req, Reply any](d door, r route, op operation[Req, Reply]) {
	register(d, r, op, func(in *Req) Req { return *in })
}

// send adds a route whose request is the body.
func send[Req, Reply any](d door, r route, op operation[Req, Reply]) {
	register(d, r, op, func(in *body[Req]) Req { return orZero(in.Body) })
}

type idAndCaller struct {
	ID   string `path:"id"`
	Body *schemas.Caller
}

// act adds a route whose request is an id in the path, and a caller in the body.
func act[Reply any](d door, r route, op operation[schemas.IDRequest, Reply]) {
	register(d, r, op, func(in *idAndCaller) schemas.IDRequest { return schemas.IDRequest{Caller: orZero(in.Body), ID: in.ID} })
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

func register[In, Req, Reply any](d door, r route, op operation[Req, Reply], request func(*In) Req) {
	huma.Register(d.api, d.describe(r), func(ctx context.Context, in *In) (*struct{ Body Reply }, error) {
		reply, err := op(ctx, principal(ctx), request(in))
		if err != nil {
			return nil, d.problem(ctx, err)
		}
		return &struct{ Body Reply }{*reply}, nil
	})
}

func (d door) describe(r route) huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	return huma.Operation{
		OperationID: r.id, Method: method, Path: path, Summary: r.summary, DefaultStatus: http.StatusOK,
		Security: []map[string][]string{{"key": {}}}, Extensions: map[string]any{RoleExtension: r.role},
		Middlewares:  huma.Middlewares{d.authenticate},
		MaxBodyBytes: schemas.MaxRequestBytes, BodyReadTimeout: -1, // Package admission sets the pace.
		SkipValidateBody: true, SkipValidateParams: true, // Operations validate, the same way for every door.
	}
}

type principalKey struct{}

func principal(ctx context.Context) access.Principal {
	p, _ := ctx.Value(principalKey{}).(access.Principal)
	return p
}

// authenticate runs before the body is read, so that a caller with no key costs nothing.
func (d door) authenticate(ctx huma.Context, next func(huma.Context)) {
	r, w := humago.Unwrap(ctx)
	p, err := d.service.Authenticate(r.Context(), Key(r))
	if err == nil {
		_, err = Query(r, queryNames(ctx.Operation())...)
	}
	if err != nil {
		WriteError(w, d.problem(r.Context(), err))
		return
	}
	r.Header.Set("Content-Type", "application/json") // Bodies are JSON, whatever curl calls them.
	next(huma.WithValue(ctx, principalKey{}, p))
}

func queryNames(operation *huma.Operation) (names []string) {
	for _, parameter := range operation.Parameters {
		if parameter.In == "query" {
			names = append(names, parameter.Name)
		}
	}
	return names
}
