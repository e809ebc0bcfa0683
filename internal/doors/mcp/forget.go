package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lore/lore/schemas"
)

var forgetTool = &sdk.Tool{
	Name: "forget",
	Description: `Erase facts for good, with the words that stated them. This cannot be undone, so use it only when asked to forget something.
For a fact that has merely changed, call remember instead. A writer can forget only what it wrote.`,
	Annotations: &sdk.ToolAnnotations{DestructiveHint: new(true), IdempotentHint: true, OpenWorldHint: new(false)},
}

type forgetInput struct {
	Facts []string `json:"facts" jsonschema:"The ids of the facts, from recall or remember."`
	Whose
}

func forget(ctx context.Context, lore Memory, caller schemas.Caller, in forgetInput) (schemas.ForgetReply, error) {
	return lore.Forget(ctx, schemas.ForgetRequest{Caller: caller, What: schemas.ForgetFacts, Facts: in.Facts})
}
