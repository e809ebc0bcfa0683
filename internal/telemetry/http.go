package telemetry

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"github.com/felixge/httpsnoop"
	"go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"
)

// probes are called by machines all day, and would crowd out the traces that matter.
var probes = []string{"/healthz", "/readyz", "/metrics"}

// HTTP measures each request under the pattern of its route, so that no path becomes a label.
func (t *Telemetry) HTTP(mux http.Handler) http.Handler {
	counted := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		served := httpsnoop.CaptureMetrics(mux, w, r)
		t.requests.observe(route(r), strconv.Itoa(served.Code), served.Duration)
	})
	if t.traces == nil {
		return counted
	}
	return otelhttp.NewHandler(counted, "",
		otelhttp.WithTracerProvider(t.traces), otelhttp.WithPropagators(propagator),
		otelhttp.WithSpanNameFormatter(func(_ string, r *http.Request) string { return route(r) }),
		otelhttp.WithFilter(func(r *http.Request) bool { return !slices.Contains(probes, r.URL.Path) }),
	)
}

// route is known once the mux has served the request. For a CONNECT that it redirects, the mux gives a path as the pattern.
func route(r *http.Request) string {
	const unknown = "other"
	if r.Method == http.MethodConnect {
		return unknown
	}
	return cmp.Or(r.Pattern, unknown)
}
