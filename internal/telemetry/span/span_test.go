package span

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
)

func TestOutsideATraceAStepAllocatesNothing(t *testing.T) {
	ctx := t.Context()
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		_, step := Start(ctx, "step")
		step.Set("key", "value")
		step.End(nil)
	}))
}

func TestAStepKeepsTheKindOfAnErrorAndNotItsWords(t *testing.T) {
	recorder := tracetest.NewSpanRecorder()
	ctx, parent := sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)).Tracer("test").Start(t.Context(), "parent")
	_, step := Start(ctx, "step")
	step.End(errors.New("a caller's words"))
	require.Len(t, recorder.Ended(), 1)
	assert.Equal(t, parent.SpanContext(), recorder.Ended()[0].Parent())
	assert.Equal(t, "Internal", recorder.Ended()[0].Status().Description)
}
