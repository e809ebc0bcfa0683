package mcp

import (
	"cmp"
	"context"
	"math"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lore/lore/schemas"
)

var recallTool = &sdk.Tool{
	Name: "recall",
	Description: `Search memory for facts, rules and past messages (turns), best first.
A score below 0.3 is probably irrelevant. A turn whose status is "outdated" says something that has since changed: trust the current fact.`,
	Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
}

// Reader is the arguments that every read has.
type Reader struct {
	Session    string            `json:"session,omitempty" jsonschema:"An id for this conversation or run. Keep it the same, and lore tells you when something that you read has changed."`
	Conditions map[string]string `json:"conditions,omitempty" jsonschema:"Your situation, such as {\"region\": \"eu\"}, for memories that apply only then."`
	Whose
}

func (r Reader) reading(caller schemas.Caller) schemas.Reading {
	return schemas.Reading{Caller: caller, Session: r.Session, Conditions: r.Conditions}
}

type recallInput struct {
	Query string `json:"query" jsonschema:"A question, or the words to look for."`
	Limit int    `json:"limit,omitempty" jsonschema:"The most hits: 10 by default, at most 20."`
	AsOf  string `json:"as_of,omitempty" jsonschema:"Answer with what held at this date, as 2026-03-01. The present by default."`
	Reader
}

type recallOutput struct {
	Hits     []item   `json:"hits"`
	Receipt  string   `json:"receipt"`
	Degraded []string `json:"degraded,omitempty" jsonschema:"Parts of lore that were down, so hits may be missing."`
}

func recall(ctx context.Context, lore Memory, caller schemas.Caller, in recallInput) (recallOutput, error) {
	asOf, err := optionalTime("as_of", in.AsOf)
	if err != nil {
		return recallOutput{}, err
	}
	reply, err := lore.Recall(ctx, schemas.RecallRequest{Reading: in.reading(caller), Query: in.Query, Limit: min(in.Limit, mostItems), AsOf: asOf})
	return recallOutput{Hits: firstFew(reply.Hits, fromHit), Receipt: reply.Receipt, Degraded: reply.Degraded}, err
}

func fromHit(hit schemas.Hit) item {
	m := fromFact(schemas.Fact{Memory: hit.Memory, FactDetail: *cmp.Or(hit.FactDetail, &schemas.FactDetail{})})
	m.At, m.Score = hit.At.Format(time.RFC3339), math.Round(hit.Score*100)/100
	if turn := hit.TurnDetail; turn != nil {
		m.Session, m.Role, m.Speaker = turn.Session, turn.Role, turn.Name
		if turn.Outdated {
			m.Status = "outdated"
		}
	}
	return m
}
