package client

import (
	"context"

	"github.com/lore/lore/schemas"
)

// Consolidate does the night's work for a space now.
func (c *Client) Consolidate(ctx context.Context, r schemas.Caller) (schemas.ConsolidateReport, error) {
	return Write[schemas.ConsolidateReport](ctx, c, "/v1/consolidate", r)
}

// Sync gets an agent's corrections, and publishes its summary and beliefs.
func (c *Client) Sync(ctx context.Context, r schemas.SyncRequest) (schemas.SyncReply, error) {
	return Write[schemas.SyncReply](ctx, c, "/v1/sync", r)
}
