package model

import (
	"context"
	"time"
)

// Chat asks a language model for structured answers. It is safe for concurrent use, and never retries.
type Chat interface {
	// Ask fills reply, a pointer to a struct, whose type gives the answer's JSON schema. A field's jsonschema tag
	// describes it to the model. An answer that is cut short or does not fit is an *Error, as is any failure of
	// the model's server. Usage counts the tokens spent even then.
	Ask(ctx context.Context, question Question, reply any) (Usage, error)
}

// Question is one request to a Chat.
type Question struct {
	// Name names the answer's schema, in letters, digits, "_" and "-".
	Name string
	// Instructions are lore's own words. Users' text goes only in Input.
	Instructions, Input string
	// MaxTokens bounds the answer. Zero leaves that to the server.
	MaxTokens int
}

// Usage counts the tokens of a question and its answer.
type Usage struct{ Input, Output int64 }

// Error is a failed call to a model.
type Error struct {
	// Cause holds neither users' text nor the key, so it may enter logs and workflow history.
	Cause string
	// Permanent is set when the same call would fail again.
	Permanent bool
	// RetryAfter is how long the server asked to be left alone, or zero.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Cause }
