//go:build linux

package soak

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// stack is a deployment of lore, with the faults that it can suffer.
type stack struct {
	server *server
	models *models
	// lores are the server and any workers.
	lores  []*process
	faults []fault
}

// fault does some harm, calls meanwhile if the harm lasts, and returns once it has been mended.
type fault struct {
	name    string
	inflict func(meanwhile func())
}

// Low thresholds make short sessions need notes.
var noteFlags = []string{"--observe-at", "150", "--reflect-at", "300"}

// embeddedStack is one process, with the local embedder. Each start draws whether it has an LLM.
func embeddedStack(t *testing.T, random *rand.Rand) *stack {
	s := &stack{server: newServer(t, t.TempDir(), noteFlags...), models: newModels(t)}
	s.lores = []*process{s.server.process}
	llm := s.models.llmFlags()
	kill := func(name string, whileDown func()) fault {
		return fault{name, func(func()) {
			s.server.stop(syscall.SIGKILL)
			whileDown()
			s.server.start(llm[:random.IntN(2)*len(llm)]...)
		}}
	}
	s.faults = slices.Repeat([]fault{kill("kill", func() {})}, 3)
	s.faults = append(s.faults,
		kill("kill, and lose Temporal's database", func() { require.NoError(t, os.RemoveAll(filepath.Join(s.server.dir, "temporal"))) }),
		kill("kill, and again while it starts", func() {
			s.server.launch()
			time.Sleep(time.Duration(random.IntN(600)) * time.Millisecond)
			s.server.stop(syscall.SIGKILL)
		}),
		fault{"kill, and then break the LLM", func(meanwhile func()) {
			s.server.stop(syscall.SIGKILL)
			s.server.start(llm...)
			s.models.breakEveryWay(t, random, meanwhile)
		}},
	)
	s.server.start(llm...)
	return s
}

// fullStack is a server and a worker on Postgres, Qdrant, Neo4j and Temporal, with a remote LLM and embedder.
func fullStack(t *testing.T, random *rand.Rand) *stack {
	s := &stack{models: newModels(t)}
	flags := slices.Concat(noteFlags, s.models.llmFlags(), []string{"--embed-url", s.models.url, "--embed-model", "mock"}, s.startStores(t))
	s.server = newServer(t, t.TempDir(), flags...).start()
	worker := newProcess(t, "the worker", "taking tasks", append([]string{binary, "worker"}, flags...)...)
	worker.start()
	s.lores = []*process{s.server.process, worker}
	s.faults = append(s.faults,
		fault{"kill the server", func(func()) {
			s.server.stop(syscall.SIGKILL)
			s.server.start()
		}},
		fault{"kill the worker", func(meanwhile func()) {
			worker.stop(syscall.SIGKILL)
			meanwhile()
			worker.start()
		}},
		fault{"freeze the worker", func(func()) {
			worker.signal(syscall.SIGSTOP)
			time.Sleep(13 * time.Second) // Past its heartbeats, so that it wakes to finish work that was given to another.
			worker.signal(syscall.SIGCONT)
		}},
		fault{"break the models", func(meanwhile func()) { s.models.breakEveryWay(t, random, meanwhile) }},
	)
	return s
}

// startStores adds a fault for each store, and returns the flags that name them.
func (s *stack) startStores(t *testing.T) (flags []string) {
	data, err := os.MkdirTemp("", "lore-soak-")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(data)) })
	require.NoError(t, os.Chmod(data, 0o711)) // Started by root, Postgres runs as nobody.
	const password = "lore-test-password"
	for _, store := range []struct {
		name, address, readyLine string
		crash                    syscall.Signal
	}{
		{"postgres", "postgres://lore:" + password + "@%s/lore?sslmode=disable", "ready to accept connections", syscall.SIGQUIT}, // Which its children get too.
		{"neo4j", "bolt://neo4j:" + password + "@%s", "Started.", syscall.SIGKILL},
		{"qdrant", "%s", "", syscall.SIGTERM},
		{"temporal", "%s", "Server:", syscall.SIGKILL},
	} {
		port, dir := freePort(), filepath.Join(data, store.name)
		args := []string{"../../scripts/services/" + store.name, dir, port}
		if store.name == "temporal" {
			args = []string{"temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port, "--db-filename", dir, "--log-level", "error"}
		}
		p, address := newProcess(t, store.name, store.readyLine, args...), "127.0.0.1:"+port
		p.env = append(p.env, "POSTGRES_PASSWORD="+password, "NEO4J_PASSWORD="+password)
		t.Cleanup(func() { p.stop(store.crash) })
		start := func() {
			p.start()
			waitFor(t, store.name+" to listen", func() bool { return listening(address) })
		}
		start()
		flags = append(flags, "--"+store.name, fmt.Sprintf(store.address, address))
		s.faults = append(s.faults, fault{"stop " + store.name, func(meanwhile func()) {
			p.stop(store.crash)
			meanwhile()
			start()
		}})
	}
	return flags
}

// freePort stays below the ports that the kernel hands out, so that nothing takes it while its store is down.
func freePort() string {
	for {
		port := fmt.Sprint(10_000 + rand.IntN(10_000))
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil && listener.Close() == nil {
			return port
		}
	}
}

func listening(address string) bool {
	connection, err := net.Dial("tcp", address)
	return err == nil && connection.Close() == nil
}
