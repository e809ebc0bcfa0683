package worker

import (
	"context"
	"fmt"
	"net"
	"net/http"

	"github.com/lore/lore/internal/doors/rest"
	"github.com/lore/lore/internal/telemetry"
	"github.com/lore/lore/schemas"
)

const metricsRoute = "GET /metrics"

// measure starts the telemetry and, if it is given an address of its own, serves the metrics there to anyone.
func (w *Worker) measure(ctx context.Context) (err error) {
	if w.api.telemetry, err = telemetry.New(ctx, w.config.Version); err != nil {
		return err
	}
	w.onStop(w.api.telemetry.Close)
	if w.config.MetricsListen == "" {
		return nil
	}
	listener, err := net.Listen("tcp", w.config.MetricsListen)
	if err != nil {
		return fmt.Errorf("cannot serve the metrics on %s (choose another address with --metrics-listen): %w", w.config.MetricsListen, err)
	}
	mux := http.NewServeMux()
	mux.Handle(metricsRoute, w.api.telemetry.Metrics())
	w.serveOn(listener, mux, nil)
	w.config.Log.Info("serving metrics with no key", "address", listener.Addr().String())
	return nil
}

// mountMetrics gives the metrics to the admin alone, since they add up all spaces.
func (w *Worker) mountMetrics(mux *http.ServeMux) {
	metrics := w.api.telemetry.Metrics()
	mux.HandleFunc(metricsRoute, func(reply http.ResponseWriter, r *http.Request) {
		switch p, err := w.service.Authenticate(r.Context(), rest.Key(r)); {
		case err != nil:
			rest.WriteError(reply, err)
		case !p.IsAdmin():
			rest.WriteError(reply, schemas.Errorf(schemas.Forbidden, "the metrics cover all spaces, so they need the admin key or --metrics-listen"))
		default:
			metrics.ServeHTTP(reply, r)
		}
	})
}
