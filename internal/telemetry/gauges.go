package telemetry

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

// scrapePatience stays under Prometheus's default timeout of 10 s.
const scrapePatience = 9 * time.Second

var (
	partUp      = prometheus.NewDesc("lore_part_up", "Whether a store, Temporal or the embedder answers.", []string{"part"}, nil)
	pendingJobs = prometheus.NewDesc("lore_backlog_pending_jobs", "Background jobs still to do, in all spaces.", []string{"step"}, nil)
	failedJobs  = prometheus.NewDesc("lore_backlog_failed_jobs", "Background jobs that wait for a retry, in all spaces.", []string{"step"}, nil)
	oldestJob   = prometheus.NewDesc("lore_backlog_oldest_seconds", "How long the oldest pending job has waited.", []string{"step"}, nil)
	oldestErase = prometheus.NewDesc("lore_erasure_oldest_seconds", "How long the oldest unfinished forget has waited.", nil, nil)
	lastNight   = prometheus.NewDesc("lore_nightly_last_run_timestamp_seconds", "When the nightly consolidation last began.", nil, nil)
	nightFaults = prometheus.NewDesc("lore_nightly_failures", "Steps that the last nightly consolidation gave up, or 1 if it failed whole.", nil, nil)
)

// Watch adds the gauges that are read from the stores at each scrape. Processes that share a ledger report the same backlog.
func (t *Telemetry) Watch(service *memory.Service) { t.registry.MustRegister(gauges{service}) }

type gauges struct{ service *memory.Service }

func (gauges) Describe(into chan<- *prometheus.Desc) {
	for _, gauge := range []*prometheus.Desc{partUp, pendingJobs, failedJobs, oldestJob, oldestErase, lastNight, nightFaults} {
		into <- gauge
	}
}

func (g gauges) Collect(into chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapePatience)
	defer cancel()
	set := func(gauge *prometheus.Desc, value float64, labels ...string) {
		into <- prometheus.MustNewConstMetric(gauge, prometheus.GaugeValue, value, labels...)
	}
	for _, part := range g.service.Parts(ctx) {
		switch {
		case part.Name == "llm": // It is not called, so nothing is known.
		case part.Problem == "":
			set(partUp, 1, part.Name)
		default:
			set(partUp, 0, part.Name)
		}
	}
	if night, err := g.service.Workflows.Nightly(ctx); err == nil && !night.LastAt.IsZero() { // partUp reports on Temporal.
		set(lastNight, float64(night.LastAt.Unix()))
		if night.Report != nil {
			set(nightFaults, float64(night.Report.Failed))
		} else if night.Problem != "" {
			set(nightFaults, 1)
		}
	}
	load, err := g.service.Ledger.Workload(ctx)
	if err != nil {
		into <- prometheus.NewInvalidMetric(pendingJobs, err)
		return
	}
	for _, step := range schemas.Steps {
		set(pendingJobs, float64(load.Steps[step].Pending), string(step))
		set(failedJobs, float64(load.Steps[step].Failed), string(step))
		set(oldestJob, load.Steps[step].Waited.Seconds(), string(step))
	}
	set(oldestErase, load.ErasureWaited.Seconds())
}
