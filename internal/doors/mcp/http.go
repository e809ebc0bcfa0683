package mcp

import (
	"context"
	"errors"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lore/lore/internal/access"
	"github.com/lore/lore/internal/doors/rest"
	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

type connectionKey struct{}

// Handler serves the tools over streamable HTTP. It keeps no sessions: every request shows its key, so a revoked key
// stops at once and any server can answer.
func Handler(service *memory.Service) http.Handler {
	server := newServer(service.About.Version, func(ctx context.Context) (Connection, error) {
		return ctx.Value(connectionKey{}).(Connection), nil
	})
	tools := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, PropagateRequestCancellation: true,
		// A page that rebinds its name to this address still has no key, whereas the check would refuse a reverse proxy.
		DisableLocalhostProtection: true,
	})
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		connection, err := connectionOf(service, r)
		if err != nil {
			rest.WriteError(w, err)
			return
		}
		tools.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), connectionKey{}, connection)))
	}))
}

// connectionOf reads a request's key, and the space, user and agent in its URL.
func connectionOf(service *memory.Service, r *http.Request) (Connection, error) {
	holder, err := service.Authenticate(r.Context(), rest.Key(r))
	if err != nil {
		return Connection{}, err
	}
	query, err := rest.Query(r, "space", "user", "agent")
	if err != nil {
		return Connection{}, err
	}
	caller := schemas.Caller{Space: query.Get("space"), User: query.Get("user"), Agent: query.Get("agent")}
	return Connection{Memory: direct{service, holder}, Caller: caller, Admin: holder.IsAdmin()}, nil
}

// direct is the Memory of a key's holder, inside the server.
type direct struct {
	service *memory.Service
	holder  access.Principal
}

func (d direct) State(ctx context.Context, r schemas.StateRequest) (schemas.StateReply, error) {
	return operate(ctx, d, d.service.State, r)
}

func (d direct) Recall(ctx context.Context, r schemas.RecallRequest) (schemas.RecallReply, error) {
	return operate(ctx, d, d.service.Recall, r)
}

func (d direct) Context(ctx context.Context, r schemas.ContextRequest) (schemas.ContextReply, error) {
	return operate(ctx, d, d.service.Context, r)
}

func (d direct) Sync(ctx context.Context, r schemas.SyncRequest) (schemas.SyncReply, error) {
	return operate(ctx, d, d.service.Sync, r)
}

func (d direct) Forget(ctx context.Context, r schemas.ForgetRequest) (schemas.ForgetReply, error) {
	return operate(ctx, d, d.service.Forget, r)
}

// operate runs an operation. An error that lore did not foresee keeps its cause to the log.
func operate[Request, Reply any](
	ctx context.Context, d direct, operation func(context.Context, access.Principal, Request) (*Reply, error), request Request,
) (Reply, error) {
	reply, err := operation(ctx, d.holder, request)
	if err == nil {
		return *reply, nil
	}
	if schemas.CodeOf(err) == schemas.Internal && ctx.Err() == nil {
		d.service.Log.ErrorContext(ctx, "a tool call failed", "cause", err)
		err = errors.New("lore failed; its log has the cause")
	}
	return *new(Reply), err
}
