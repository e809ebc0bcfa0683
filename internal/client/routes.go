package client

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/lore/lore/schemas"
)

// segment escapes an id for a path. Dots are escaped too, or a router would take "." and ".." for directions.
func segment(id string) string { return strings.ReplaceAll(url.PathEscape(id), ".", "%2E") }

// Remember adds turns to a session.
func (c *Client) Remember(ctx context.Context, r schemas.RememberRequest) (schemas.RememberReply, error) {
	return Write[schemas.RememberReply](ctx, c, "/v1/turns", r)
}

// State stores facts.
func (c *Client) State(ctx context.Context, r schemas.StateRequest) (schemas.StateReply, error) {
	return Write[schemas.StateReply](ctx, c, "/v1/facts", r)
}

// Retire ends a fact and keeps it as history.
func (c *Client) Retire(ctx context.Context, r schemas.IDRequest) (schemas.Fact, error) {
	return Write[schemas.Fact](ctx, c, "/v1/facts/"+segment(r.ID)+"/retire", r.Caller)
}

// Accept makes a disputed or replaced fact current.
func (c *Client) Accept(ctx context.Context, r schemas.IDRequest) (schemas.Fact, error) {
	return Write[schemas.Fact](ctx, c, "/v1/facts/"+segment(r.ID)+"/accept", r.Caller)
}

// Forget erases memories, or counts them in a dry run.
func (c *Client) Forget(ctx context.Context, r schemas.ForgetRequest) (schemas.ForgetReply, error) {
	return Write[schemas.ForgetReply](ctx, c, "/v1/forget", r)
}

// Import stores records of an export.
func (c *Client) Import(ctx context.Context, r schemas.ImportRequest) (schemas.ImportReply, error) {
	return Write[schemas.ImportReply](ctx, c, "/v1/import", r)
}

// ImportFacts states the facts that are new in a file.
func (c *Client) ImportFacts(ctx context.Context, r schemas.ImportFactsRequest) (schemas.ImportReply, error) {
	return Write[schemas.ImportReply](ctx, c, "/v1/import/facts", r)
}

// AddAgent makes an agent, or rotates its key.
func (c *Client) AddAgent(ctx context.Context, r schemas.AgentRequest) (schemas.AgentReply, error) {
	return Write[schemas.AgentReply](ctx, c, "/v1/agents", r)
}

// RevokeAgent revokes an agent's key.
func (c *Client) RevokeAgent(ctx context.Context, r schemas.IDRequest) (schemas.Done, error) {
	return Call[schemas.Done](ctx, c, http.MethodDelete, "/v1/agents/"+segment(r.ID), r)
}

// Settle waits up to 30 seconds for the space's background work.
func (c *Client) Settle(ctx context.Context, r schemas.Caller) (schemas.Backlog, error) {
	return Call[schemas.Backlog](ctx, c, http.MethodPost, "/v1/settle", r)
}

// Retry starts failed work again.
func (c *Client) Retry(ctx context.Context, r schemas.Caller) (schemas.Backlog, error) {
	return Call[schemas.Backlog](ctx, c, http.MethodPost, "/v1/retry", r)
}

// Recall searches facts, rules and turns.
func (c *Client) Recall(ctx context.Context, r schemas.RecallRequest) (schemas.RecallReply, error) {
	return Call[schemas.RecallReply](ctx, c, http.MethodPost, "/v1/recall", r)
}

// Facts lists a page of facts and rules.
func (c *Client) Facts(ctx context.Context, r schemas.FactsRequest) (schemas.FactsReply, error) {
	return Call[schemas.FactsReply](ctx, c, http.MethodGet, "/v1/facts", r)
}

// Fact returns a fact with its history.
func (c *Client) Fact(ctx context.Context, r schemas.IDRequest) (schemas.FactHistory, error) {
	return Call[schemas.FactHistory](ctx, c, http.MethodGet, "/v1/facts/"+segment(r.ID), r)
}

// Turns lists a page of turns.
func (c *Client) Turns(ctx context.Context, r schemas.SessionPageRequest) (schemas.TurnsReply, error) {
	return Call[schemas.TurnsReply](ctx, c, http.MethodGet, "/v1/turns", r)
}

// Agents lists a page of agents.
func (c *Client) Agents(ctx context.Context, r schemas.PageRequest) (schemas.AgentsReply, error) {
	return Call[schemas.AgentsReply](ctx, c, http.MethodGet, "/v1/agents", r)
}

// Status returns the health of the server and of one space.
func (c *Client) Status(ctx context.Context, r schemas.Caller) (schemas.StatusReply, error) {
	return Call[schemas.StatusReply](ctx, c, http.MethodGet, "/v1/status", r)
}

// WhoAmI says who a call acts as.
func (c *Client) WhoAmI(ctx context.Context, r schemas.Caller) (schemas.Identity, error) {
	return Call[schemas.Identity](ctx, c, http.MethodGet, "/v1/whoami", r)
}

// Context returns the best prompt that fits a budget.
func (c *Client) Context(ctx context.Context, r schemas.ContextRequest) (schemas.ContextReply, error) {
	return Write[schemas.ContextReply](ctx, c, "/v1/context", r)
}

// Reread returns exact quotations from raw turns.
func (c *Client) Reread(ctx context.Context, r schemas.RereadRequest) (schemas.RereadReply, error) {
	return Call[schemas.RereadReply](ctx, c, http.MethodPost, "/v1/reread", r)
}

// Consolidate does the night's work for a space now.
func (c *Client) Consolidate(ctx context.Context, r schemas.Caller) (schemas.ConsolidateReport, error) {
	return Write[schemas.ConsolidateReport](ctx, c, "/v1/consolidate", r)
}

// Sync gets an agent's corrections, and publishes its summary and beliefs.
func (c *Client) Sync(ctx context.Context, r schemas.SyncRequest) (schemas.SyncReply, error) {
	return Write[schemas.SyncReply](ctx, c, "/v1/sync", r)
}

// Reindex starts rebuilding the indexes, or joins the reindex that is under way.
func (c *Client) Reindex(ctx context.Context, r schemas.Caller) (schemas.ReindexReply, error) {
	return Write[schemas.ReindexReply](ctx, c, "/v1/reindex", r)
}

// Reindexing reports on the latest reindex.
func (c *Client) Reindexing(ctx context.Context, r schemas.Caller) (schemas.ReindexReply, error) {
	return Call[schemas.ReindexReply](ctx, c, http.MethodGet, "/v1/reindex", r)
}
