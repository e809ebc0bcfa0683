package mcp

import (
	"cmp"
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lore/lore/schemas"
)

const (
	defaultBudget = 2000
	largestBudget = 16000
)

var contextTool = &sdk.Tool{
	Name: "context",
	Description: `Get a briefing for a task: the rules you must follow, corrections to what you were told before, your team's board, and what memory holds about the query.
Call it when you start a task. Use recall when you need ids, or one particular thing.`,
	Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
}

type contextInput struct {
	Query  string `json:"query,omitempty" jsonschema:"The task or question at hand."`
	Budget int    `json:"budget,omitempty" jsonschema:"The most tokens in the briefing: 2000 by default, at most 16000."`
	Reader
}

type contextOutput struct {
	Context  string   `json:"context"`
	Cut      bool     `json:"cut" jsonschema:"Something relevant did not fit the budget."`
	Receipt  string   `json:"receipt"`
	Degraded []string `json:"degraded,omitempty" jsonschema:"Parts of lore that were down, so memories may be missing."`
}

func briefing(ctx context.Context, lore Memory, caller schemas.Caller, in contextInput) (contextOutput, error) {
	budget := min(cmp.Or(in.Budget, defaultBudget), largestBudget)
	reply, err := lore.Context(ctx, schemas.ContextRequest{Reading: in.reading(caller), Query: in.Query, Budget: budget})
	return contextOutput{Context: reply.Stable + reply.Fresh, Cut: reply.Cut, Receipt: reply.Receipt, Degraded: reply.Degraded}, err
}
