package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lore/lore/schemas"
)

var rememberTool = &sdk.Tool{
	Name: "remember",
	Description: `Store one fact for later, for yourself and your teammates.
For something that has one value at a time (an address, an owner, a deadline), give subject, attribute and value: a newer value then replaces the older one. Reuse the subject and attribute that recall shows. Leave them out for things that add up, such as hobbies or events.
The reply lists similar facts that are still current. If the new fact makes one of them untrue, call remember again with its id in replaces.`,
	Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)},
}

type rememberInput struct {
	Text      string   `json:"text" jsonschema:"One statement that is clear on its own, with names and dates in place of 'I' and 'yesterday'."`
	Subject   string   `json:"subject,omitempty" jsonschema:"Who or what it is about, such as 'Ana'."`
	Attribute string   `json:"attribute,omitempty" jsonschema:"The property of the subject that has one value at a time, such as 'employer'."`
	Value     string   `json:"value,omitempty" jsonschema:"The attribute's value."`
	Replaces  []string `json:"replaces,omitempty" jsonschema:"The ids of facts that this one makes untrue. They are kept as history."`
	At        string   `json:"at,omitempty" jsonschema:"Since when it holds, as 2026-03-01 or an RFC 3339 time. Now by default."`
	Audience  []string `json:"audience,omitempty" jsonschema:"Who may see it: 'space' for all, 'team:NAME' or 'agent:ID'. Your teams by default."`
	Whose
}

type rememberOutput struct {
	Fact     item     `json:"fact"`
	Replaced []string `json:"replaced" jsonschema:"The ids of the facts that it ended."`
	Similar  []item   `json:"similar" jsonschema:"Current facts that it may conflict with."`
}

func remember(ctx context.Context, lore Memory, caller schemas.Caller, in rememberInput) (rememberOutput, error) {
	at, err := optionalTime("at", in.At)
	if err != nil {
		return rememberOutput{}, err
	}
	reply, err := lore.State(ctx, schemas.StateRequest{
		Caller: caller,
		Facts:  []schemas.NewFact{{Text: in.Text, Subject: in.Subject, Attribute: in.Attribute, Value: in.Value, At: at, Replaces: in.Replaces}},
		Scope:  schemas.Scope{Audience: in.Audience},
	})
	if err != nil {
		return rememberOutput{}, err
	}
	stated := reply.Facts[0]
	return rememberOutput{Fact: fromFact(stated.Fact), Replaced: firstFew(stated.Replaces, clip), Similar: firstFew(stated.Similar, fromFact)}, nil
}
