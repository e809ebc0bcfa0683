// Package telemetry measures a running lore: Prometheus metrics always, and OpenTelemetry traces when the environment asks.
//
// Every label takes its values from lore's own code, never from a request, so the number of series is fixed and none
// names a space, a user or an agent.
package telemetry

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

const (
	// flushing is how long the last spans may take to leave.
	flushing = 3 * time.Second
	// scrapesAtOnce bounds the load that readers of the metrics can put on the stores.
	scrapesAtOnce = 4
)

// Telemetry is that of one lore. It sets nothing global, so a program may hold several.
type Telemetry struct {
	registry *prometheus.Registry
	// traces is nil when tracing is off.
	traces *sdktrace.TracerProvider

	requests, activities, calls timer
	llmTokens                   *prometheus.CounterVec
	failedWorkflowTasks         prometheus.Counter
}

// New starts measuring.
func New(ctx context.Context, version string) (*Telemetry, error) {
	traces, err := tracesFromEnvironment(ctx, version)
	if err != nil {
		return nil, err
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGauge(prometheus.GaugeOpts{Name: "lore_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": version}}).Set(1)
	return &Telemetry{
		registry: registry, traces: traces,
		requests:   newTimer(add, "lore_http_requests", "HTTP requests", "route", "code"),
		activities: newTimer(add, "lore_activities", "Attempts at activities", "activity", "outcome"),
		calls:      newTimer(add, "lore_calls", "Calls to the indexes and the models", "call", "outcome"),
		llmTokens:  add.NewCounterVec(prometheus.CounterOpts{Name: "lore_llm_tokens_total", Help: "Tokens that the LLM read and wrote."}, []string{"direction"}),
		failedWorkflowTasks: add.NewCounter(prometheus.CounterOpts{
			Name: "lore_workflow_task_failures_total", Help: "Workflow tasks that failed, as when a history does not replay on this version.",
		}),
	}, nil
}

// Metrics serves the metrics to whoever reaches it. If some cannot be read, it still gives the rest.
func (t *Telemetry) Metrics() http.Handler {
	return promhttp.HandlerFor(t.registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError, MaxRequestsInFlight: scrapesAtOnce})
}

// Close sends the spans that are still held. A collector that is down loses them, which is no fault of lore's.
func (t *Telemetry) Close() error {
	if t.traces != nil {
		ctx, cancel := context.WithTimeout(context.Background(), flushing)
		defer cancel()
		_ = t.traces.Shutdown(ctx)
	}
	return nil
}

// timer counts things by name and result, and times them by name alone.
type timer struct {
	total   *prometheus.CounterVec
	seconds *prometheus.HistogramVec
}

var buckets = []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10, 30, 120}

func newTimer(add promauto.Factory, metric, what, name, result string) timer {
	return timer{
		total: add.NewCounterVec(prometheus.CounterOpts{Name: metric + "_total", Help: what + ", counted."}, []string{name, result}),
		seconds: add.NewHistogramVec(
			prometheus.HistogramOpts{Name: metric + "_duration_seconds", Help: what + ", timed.", Buckets: buckets}, []string{name}),
	}
}

func (t timer) observe(name, result string, took time.Duration) {
	t.total.WithLabelValues(name, result).Inc()
	t.seconds.WithLabelValues(name).Observe(took.Seconds())
}

func outcome(err error) string {
	if err != nil {
		return "failed"
	}
	return "ok"
}
