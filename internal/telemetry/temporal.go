package telemetry

import (
	"context"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/opentelemetry"
	"go.temporal.io/sdk/interceptor"

	"github.com/lore/lore/internal/telemetry/span"
)

// Temporal makes a client, and the workers that use it, count their activities and carry traces through workflows.
func (t *Telemetry) Temporal(options *client.Options) error {
	options.MetricsHandler = sdkMetrics{MetricsHandler: client.MetricsNopHandler, telemetry: t}
	options.Interceptors = append(options.Interceptors, &activityTimer{timer: t.activities})
	if t.traces == nil {
		return nil
	}
	tracing, err := opentelemetry.NewTracingInterceptor(opentelemetry.TracerOptions{
		Tracer: t.traces.Tracer(span.Scope), TextMapPropagator: propagator, DisableBaggage: true, AllowInvalidParentSpans: true,
	})
	options.Interceptors = append(options.Interceptors, tracing)
	return err
}

// activityTimer sees only activities that are registered, so their names are safe as labels.
type activityTimer struct {
	interceptor.InterceptorBase
	timer timer
}

func (a *activityTimer) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	return &timedActivity{ActivityInboundInterceptorBase: interceptor.ActivityInboundInterceptorBase{Next: next}, timer: a.timer}
}

type timedActivity struct {
	interceptor.ActivityInboundInterceptorBase
	timer timer
}

func (a *timedActivity) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	start := time.Now()
	result, err := a.Next.ExecuteActivity(ctx, in)
	a.timer.observe(activity.GetInfo(ctx).ActivityType.Name, outcome(err), time.Since(start))
	return result, err
}

// sdkMetrics keeps the one of the SDK's metrics that nothing else shows: a workflow that is stuck on its own code.
type sdkMetrics struct {
	client.MetricsHandler
	telemetry *Telemetry
}

func (m sdkMetrics) WithTags(map[string]string) client.MetricsHandler { return m }

func (m sdkMetrics) Counter(name string) client.MetricsCounter {
	if name != "temporal_workflow_task_execution_failed" {
		return m.MetricsHandler.Counter(name)
	}
	return counterFunc(func(n int64) { m.telemetry.failedWorkflowTasks.Add(float64(n)) })
}

type counterFunc func(int64)

func (f counterFunc) Inc(n int64) { f(n) }
