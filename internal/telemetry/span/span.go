// Package span adds steps to a trace that is already under way. Outside one it does nothing, and allocates nothing.
package span

import (
	"context"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"github.com/lore/lore/schemas"
)

// Scope names lore as the source of its spans.
const Scope = "github.com/lore/lore"

// Span is one step. The zero Span records nothing.
type Span struct{ span trace.Span }

// Start begins a step of the trace in ctx, if there is one.
func Start(ctx context.Context, name string) (context.Context, Span) {
	parent := trace.SpanFromContext(ctx)
	if !parent.IsRecording() {
		return ctx, Span{}
	}
	ctx, child := parent.TracerProvider().Tracer(Scope).Start(ctx, name, trace.WithSpanKind(trace.SpanKindClient))
	return ctx, Span{child}
}

// Set adds an attribute, which must hold no user's text.
func (s Span) Set(key, value string) {
	if s.span != nil {
		s.span.SetAttributes(attribute.String(key, value))
	}
}

// End records the kind of an error but not its message, which may quote a caller.
func (s Span) End(err error) {
	if s.span == nil {
		return
	}
	if err != nil {
		s.span.SetStatus(codes.Error, string(schemas.CodeOf(err)))
	}
	s.span.End()
}
