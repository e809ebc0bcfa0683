package worker

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"path/filepath"
	"runtime"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/lore/lore/activities"
	"github.com/lore/lore/internal/devserver"
	"github.com/lore/lore/internal/dispatch"
	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/workflows"
)

const (
	dialPatience = 10 * time.Second
	// cachedWorkflows bounds the open sessions kept in memory, at about 50 kB each. Others are replayed when they wake.
	cachedWorkflows = 2048
)

// connect reaches the cluster, or starts the embedded server.
func (w *Worker) connect(ctx context.Context) error {
	// The process's first worker fixes the size for all, and the embedded server has workers of its own.
	worker.SetStickyWorkflowCacheSize(cachedWorkflows)
	w.temporal = &dispatch.Temporal{TaskQueue: w.config.TaskQueue}
	options, err := w.clientOptions(ctx)
	if err != nil {
		return err
	}
	options.Logger = log.NewStructuredLogger(slog.New(quiet{w.config.Log.Handler()}))
	if err := w.api.telemetry.Temporal(&options); err != nil {
		return err
	}
	dialing, cancel := context.WithTimeout(ctx, dialPatience)
	defer cancel()
	c, err := client.DialContext(dialing, options)
	if err != nil {
		return fmt.Errorf("cannot use Temporal at %s: %w", options.HostPort, err)
	}
	w.onStop(func() error { c.Close(); return nil })
	w.Temporal, w.temporal.Client, w.temporal.Namespace, w.parts.Workflows = options.HostPort, c, options.Namespace, w.temporal
	if w.TemporalUI != "" {
		if w.parts.About.TemporalUI, err = url.JoinPath(w.TemporalUI, "namespaces", options.Namespace); err != nil {
			return fmt.Errorf("--temporal-ui: %w", err)
		}
	}
	if w.config.Temporal == "" {
		return nil
	}
	return addSearchAttributes(ctx, c, options.Namespace)
}

func (w *Worker) clientOptions(ctx context.Context) (client.Options, error) {
	if address := w.config.Temporal; address != "" {
		options, err := envconfig.LoadDefaultClientOptions()
		if options.HostPort = address; options.Namespace == "" {
			options.Namespace = client.DefaultNamespace
		}
		w.TemporalUI, w.parts.About.Temporal = w.config.TemporalUI, "cluster"
		return options, err
	}
	server, err := devserver.Start(ctx, devserver.Config{
		Dir: filepath.Join(w.config.Dir, temporalDir), Listen: w.config.TemporalListen, UIListen: w.config.UIListen,
		SearchAttributes: searchAttributes, Log: w.config.Log,
	})
	if err != nil {
		return client.Options{}, err
	}
	w.onStop(server.Stop)
	w.TemporalUI, w.parts.About.Temporal, w.temporal.ScrubFiles = server.UIURL(), "embedded", server.Scrub
	w.temporal.DiskFailing = server.DiskFailing
	return client.Options{HostPort: server.Address(), Namespace: devserver.Namespace}, nil
}

// work starts taking tasks.
func (w *Worker) work(ctx context.Context) error {
	w.service = memory.New(w.api.telemetry.Measure(w.parts))
	w.api.telemetry.Watch(w.service)
	tasks := worker.New(w.temporal.Client, w.config.TaskQueue, worker.Options{
		MaxConcurrentActivityExecutionSize: w.activitySlots(),
		MaxConcurrentWorkflowTaskPollers:   4,
		MaxConcurrentActivityTaskPollers:   2,
		WorkerStopTimeout:                  2 * time.Second,
		DeadlockDetectionTimeout:           10 * time.Second, // Workflow code is brief, but a loaded machine can stall it.
		OnFatalError:                       w.fail,
	})
	tasks.RegisterWorkflowWithOptions(workflows.Session, workflow.RegisterOptions{Name: schemas.SessionWorkflow})
	tasks.RegisterWorkflowWithOptions(workflows.Erase, workflow.RegisterOptions{Name: schemas.EraseWorkflow})
	activities.Register(tasks, w.service)
	activities.RegisterCalls(tasks, w.service)
	for _, add := range []func(context.Context, worker.Worker) error{w.addConsolidation, w.addReindexing, w.addNexus} {
		if err := add(ctx, tasks); err != nil {
			return err
		}
	}
	if err := tasks.Start(); err != nil {
		return fmt.Errorf("cannot take tasks from Temporal: %w", err)
	}
	w.onStop(func() error { tasks.Stop(); return nil })
	w.background(w.service.Sweep)
	return nil
}

// activitySlots keeps the cores and the remote models busy, and leaves the rest of the backlog to other workers.
func (w *Worker) activitySlots() int {
	slots := runtime.GOMAXPROCS(0) + 2
	for _, remote := range []Endpoint{w.config.LLM, w.config.Embedder, w.config.NextEmbedder} {
		if remote.given() {
			slots += remote.Concurrency
		}
	}
	return slots
}

// quiet drops the SDK's routine lines.
type quiet struct{ slog.Handler }

func (q quiet) Enabled(ctx context.Context, level slog.Level) bool {
	return q.Handler.Enabled(ctx, level-(slog.LevelInfo-slog.LevelDebug)) && level >= slog.LevelInfo
}

func (q quiet) WithAttrs(attrs []slog.Attr) slog.Handler { return quiet{q.Handler.WithAttrs(attrs)} }
