package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lore/lore/schemas"
)

var syncTool = &sdk.Tool{
	Name: "sync",
	Description: `Check that you are not working from stale facts, and that your teammates agree with you. Call it before you act on something that you read a while ago.
It returns corrections to facts that you were shown or believe, facts that were withdrawn, and disputes between teammates' beliefs. A belief is never stored as a fact: use remember for that.`,
	Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)},
}

type syncInput struct {
	Summary string           `json:"summary,omitempty" jsonschema:"What you are doing, in a sentence or two. Your teammates see it."`
	Beliefs []schemas.Belief `json:"beliefs,omitempty" jsonschema:"The values that you are working with, such as subject 'launch', attribute 'day', value 'Friday'."`
	Reader
}

type correction struct {
	Was string `json:"was"`
	Now item   `json:"now"`
}

type syncOutput struct {
	Corrections []correction       `json:"corrections"`
	Withdrawn   []string           `json:"withdrawn" jsonschema:"Facts that you were shown, and that have ended with nothing in their place."`
	Disputes    []schemas.Dispute  `json:"disputes"`
	Divergence  float64            `json:"divergence" jsonschema:"How far your summary is from a teammate's, at most. Above 0.25 you have drifted apart."`
	Diverging   []schemas.Teammate `json:"diverging"`
	Warning     string             `json:"warning,omitempty"`
}

func synchronise(ctx context.Context, lore Memory, caller schemas.Caller, in syncInput) (syncOutput, error) {
	reply, err := lore.Sync(ctx, schemas.SyncRequest{Reading: in.reading(caller), Summary: in.Summary, Beliefs: in.Beliefs})
	out := syncOutput{
		Corrections: firstFew(reply.Corrections, func(c schemas.Correction) correction { return correction{clip(c.Was), fromFact(c.Now)} }),
		Withdrawn:   firstFew(reply.Withdrawn, func(w schemas.Withdrawal) string { return clip(w.Was) }),
		Disputes:    firstFew(reply.Disputes, clipDispute),
		Divergence:  reply.Divergence,
		Diverging: firstFew(reply.Diverging, func(t schemas.Teammate) schemas.Teammate {
			t.Summary = clip(t.Summary)
			return t
		}),
	}
	// lore tells of a change once, so one that does not fit must not pass in silence.
	if max(len(reply.Corrections), len(reply.Withdrawn), len(reply.Disputes)) > mostItems {
		out.Warning = "More has changed than fits in this reply. Recall again whatever you rely on."
	}
	return out, err
}

func clipDispute(d schemas.Dispute) schemas.Dispute {
	d.Values = firstFew(d.Values, func(p schemas.Position) schemas.Position {
		p.Value = clip(p.Value)
		return p
	})
	return d
}
