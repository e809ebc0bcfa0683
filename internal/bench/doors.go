package main

import (
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"regexp"

	temporal "go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/schemas"
	"github.com/lore/lore/starter"
)

// doors times the main calls through HTTP, Temporal and the command line, as an agent, on a small and a larger memory.
func doors(r *run) {
	connection, err := temporal.Dial(temporal.Options{HostPort: r.temporalAddress(), Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	r.check(err)
	defer connection.Close()
	workflows := starter.New(connection)
	for _, turns := range []int{200, r.scaled(10_000)} {
		agent := newSpace()
		agent.Agent = "bench"
		about := r.fill(agent, turns)
		write := func() schemas.RememberRequest {
			return schemas.RememberRequest{Caller: agent, Session: "new", Turns: about.session(1)}
		}
		prompt := func() schemas.ContextRequest {
			return schemas.ContextRequest{Reading: schemas.Reading{Caller: agent, Session: "s0"}, Query: about.query(), Budget: 2000}
		}
		command := func(args ...string) error {
			return exec.CommandContext(r.ctx, r.binary, append(args, "--dir", r.dir, "--space", agent.Space, "--agent", agent.Agent)...).Run()
		}
		for _, door := range []struct {
			name  string
			calls int
			call  func() error
		}{
			{"recall, HTTP", 500, func() error { return answered(r.lore.Recall(r.ctx, recallOf(agent, about.query()))) }},
			{"recall, Temporal", 200, func() error { return only(workflows.Recall(r.ctx, recallOf(agent, about.query()))) }},
			{"recall, command line", 30, func() error { return command("recall", about.query()) }},
			{"context, HTTP", 200, func() error {
				return only(client.Call[schemas.ContextReply](r.ctx, r.lore.Client, "POST", "/v1/context", prompt()))
			}},
			{"context, Temporal", 200, func() error { return only(workflows.Context(r.ctx, prompt())) }},
			{"one turn, HTTP", 200, func() error { return only(r.lore.Remember(r.ctx, write())) }},
			{"one turn, Temporal", 200, func() error { return only(workflows.Remember(r.ctx, write())) }},
		} {
			before := r.secondsIn("vectors.search")
			took := r.measure(1, door.calls, func(int) error { return door.call() })
			searching := 1000 * (r.secondsIn("vectors.search") - before) / float64(door.calls)
			report(fmt.Sprintf("%d turns: %s", turns, door.name), "%s; a mean of %.2f ms in the vector index", took, searching)
			r.settle(agent)
		}
	}
}

func only[T any](_ T, err error) error { return err }

var temporalLine = regexp.MustCompile(`Temporal +(\S+:\d+)`)

// temporalAddress reads it from what the server printed.
func (r *run) temporalAddress() string {
	_, err := r.lore.Status(r.ctx, schemas.Caller{}) // By its reply the addresses have been printed.
	r.check(err)
	output, err := os.ReadFile(r.dir + ".log")
	r.check(err)
	return string(temporalLine.FindSubmatch(output)[1])
}
