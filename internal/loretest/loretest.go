// Package loretest runs a real lore, Temporal included, inside a test.
package loretest

import (
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/worker"
)

// Config is everything embedded, on free ports and in dir. Only errors are logged.
func Config(dir string) worker.Config {
	config := worker.Defaults()
	config.Dir, config.Listen, config.TemporalListen, config.UIListen = dir, "127.0.0.1:0", "127.0.0.1:0", ""
	config.Log = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	return config
}

// Start runs a lore of the test's own, after any changes to its Config.
func Start(t testing.TB, changes ...func(*worker.Config)) *worker.Worker {
	t.Helper()
	config := Config(t.TempDir())
	for _, change := range changes {
		change(&config)
	}
	lore, err := worker.Start(t.Context(), config)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, lore.Stop()) })
	return lore
}

// Shared runs one lore for all of a package's tests, which keep apart by using a space each. Call it from TestMain.
func Shared(m *testing.M, lore **worker.Worker) {
	dir, err := os.MkdirTemp("", "lore-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if *lore, err = worker.Start(context.Background(), Config(dir)); err != nil {
		panic(err)
	}
	defer (*lore).Stop() //nolint:errcheck // The tests are over.
	m.Run()
}

// Name makes an id that no other test uses.
func Name() string { return rand.Text()[:12] }
