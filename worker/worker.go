// Package worker assembles lore: it turns a Config into adapters, a Temporal worker and, if asked, the HTTP API.
// It is the only package that names an adapter.
package worker

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/lore/lore/internal/dispatch"
	"github.com/lore/lore/internal/memory"
	"github.com/lore/lore/internal/sqldb"
	"github.com/lore/lore/starter"
)

// Worker is a running lore.
type Worker struct {
	// URL and AdminKey are those of the HTTP API, if there is one.
	URL, AdminKey string
	// Temporal is the address of the Temporal server, and TemporalUI the URL of its UI, if that is known.
	Temporal, TemporalUI string

	config   Config
	parts    memory.Config
	db       *sqldb.DB
	temporal *dispatch.Temporal
	service  *memory.Service
	api      api
	failed   chan error

	stops    []func() error
	stopOnce sync.Once
}

// Start returns once lore is ready. ctx bounds the start alone.
func Start(ctx context.Context, config Config) (*Worker, error) {
	w := &Worker{config: config, failed: make(chan error, 1)}
	w.parts = memory.Config{
		CacheBytes: config.CacheBytes, ObserveAt: config.ObserveAt, ReflectAt: config.ReflectAt, KeepReceipts: config.KeepReceipts,
		About: memory.About{Version: config.Version}, Log: config.Log,
	}
	// What is quick to refuse comes first. Stop undoes them in the opposite order.
	stages := []func(context.Context) error{w.check, w.claimFolder, w.listen, w.openLedger, w.openIndexes, w.openModels, w.connect, w.work, w.serve}
	for _, stage := range stages {
		if err := stage(ctx); err != nil {
			return nil, errors.Join(err, w.Stop())
		}
	}
	return w, nil
}

func (w *Worker) check(context.Context) error {
	switch c := w.config; {
	case c.Listen == "" && (c.Postgres == "" || c.Temporal == ""):
		return errors.New("a worker shares its work with other processes, so it needs --postgres and --temporal")
	case (c.TLSCert == "") != (c.TLSKey == ""):
		return errors.New("HTTPS needs both --tls-cert and --tls-key")
	case c.ObserveAt <= 0 || c.ReflectAt <= 0 || c.KeepReceipts <= 0:
		return errors.New("--observe-at, --reflect-at and --keep-receipts must be above 0")
	}
	return nil
}

// onStop adds something for Stop to do, before all that was added earlier.
func (w *Worker) onStop(stop func() error) { w.stops = append(w.stops, stop) }

// background runs a loop until Stop.
func (w *Worker) background(loop func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { loop(ctx) })
	w.onStop(func() error {
		cancel()
		running.Wait()
		return nil
	})
}

func (w *Worker) fail(err error) {
	select {
	case w.failed <- err:
	default:
	}
}

// Wait runs until ctx ends or lore cannot go on, and then stops it.
func (w *Worker) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return w.Stop()
	case err := <-w.failed:
		return errors.Join(err, w.Stop())
	}
}

// Stop lets calls in flight finish, briefly, and releases everything. Unfinished work stays in the ledger.
func (w *Worker) Stop() (err error) {
	w.stopOnce.Do(func() {
		for _, stop := range slices.Backward(w.stops) {
			err = errors.Join(err, stop())
		}
	})
	return err
}

// Starter returns a client of this lore's workflows, which works until Stop.
func (w *Worker) Starter() *starter.Client {
	return &starter.Client{Temporal: w.temporal.Client, TaskQueue: w.config.TaskQueue}
}
