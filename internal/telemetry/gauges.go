package telemetry

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
)

// scrapePatience stays under Prometheus's default timeout of 10 s.
const scrapePatience = 8 * time.Second

var (
	partUp      = prometheus.NewDesc("lore_part_up", "Whether a store, Temporal or the embedder answers.", []string{"part"}, nil)
	pendingJobs = prometheus.NewDesc("lore_backlog_pending_jobs", "Background jobs still to do, in all spaces.", []string{"step"}, nil)
	failedJobs  = prometheus.NewDesc("lore_backlog_failed_jobs", "Background jobs that wait for a retry, in all spaces.", []string{"step"}, nil)
	oldestJob   = prometheus.NewDesc("lore_backlog_oldest_seconds", "How long the oldest pending job has waited.", []string{"step"}, nil)
	oldestErase = prometheus.NewDesc("lore_erasure_oldest_seconds", "How long the oldest unfinished forget has waited.", nil, nil)
)

// Watch adds the gauges that are read from the stores at each scrape. Processes that share a ledger report the same backlog.
func (t *Telemetry) Watch(service *memory.Service) { t.registry.MustRegister(gauges{service}) }

type gauges struct{ service *memory.Service }

func (gauges) Describe(into chan<- *prometheus.Desc) {
	for _, gauge := range []*prometheus.Desc{partUp, pendingJobs, failedJobs, oldestJob, oldestErase} {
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
