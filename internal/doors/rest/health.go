package rest

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/lore/lore/schemas"
)

const readyPatience = 3 * time.Second

type health struct {
	Status string `json:"status"`
}

// healthRoutes are the only ones that take no key, so they give no cause.
func (d door) healthRoutes() {
	probe := func(id, path, summary string, check func(context.Context) error) {
		operation := huma.Operation{OperationID: id, Method: http.MethodGet, Path: path, Summary: summary}
		huma.Register(d.api, operation, func(ctx context.Context, _ *struct{}) (*struct{ Body health }, error) {
			ctx, cancel := context.WithTimeout(ctx, readyPatience)
			defer cancel()
			if check(ctx) != nil {
				return nil, problemOf(schemas.Errorf(schemas.Unavailable, "the ledger or Temporal is unavailable: see lore status"))
			}
			return &struct{ Body health }{health{Status: "ok"}}, nil
		})
	}
	probe("healthz", "/healthz", "Say that the process is up", func(context.Context) error { return nil })
	probe("readyz", "/readyz", "Say whether writes can be taken", d.service.Ready)
}
