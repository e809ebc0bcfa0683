package client

import (
	"context"
	"net/http"

	"github.com/lore/lore/schemas"
)

// Context returns the best prompt that fits a budget.
func (c *Client) Context(ctx context.Context, r schemas.ContextRequest) (schemas.ContextReply, error) {
	return Write[schemas.ContextReply](ctx, c, "/v1/context", r)
}

// Reread returns exact quotations from raw turns.
func (c *Client) Reread(ctx context.Context, r schemas.RereadRequest) (schemas.RereadReply, error) {
	return Call[schemas.RereadReply](ctx, c, http.MethodPost, "/v1/reread", r)
}

// Notes lists a page of notes.
func (c *Client) Notes(ctx context.Context, r schemas.SessionPageRequest) (schemas.NotesReply, error) {
	return Call[schemas.NotesReply](ctx, c, http.MethodGet, "/v1/notes", r)
}
