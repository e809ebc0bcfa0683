// Command go runs a team of two agents on lore, from a Temporal workflow. Start `lore serve`, then `go run ./examples/go`.
package main

import (
	"context"
	"crypto/rand"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"strings"

	"go.temporal.io/sdk/client"
	sdklog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
)

func main() {
	address := flag.String("temporal", client.DefaultHostPort, "address of lore's Temporal")
	flag.Parse()
	if err := run(context.Background(), *address, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// run plans one trip in a space of its own, and prints what happened.
func run(ctx context.Context, address string, out io.Writer) error {
	const taskQueue = "trips-go"
	warnings := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	temporal, err := client.DialContext(ctx, client.Options{HostPort: address, Logger: sdklog.NewStructuredLogger(warnings)})
	if err != nil {
		return fmt.Errorf("is lore serve running? %w", err)
	}
	defer temporal.Close()

	orchestrator := worker.New(temporal, taskQueue, worker.Options{})
	orchestrator.RegisterWorkflow(PlanTrip)
	if err := orchestrator.Start(); err != nil {
		return err
	}
	defer orchestrator.Stop()

	space := "trip-" + rand.Text()
	trip, err := temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: space, TaskQueue: taskQueue}, PlanTrip, space)
	if err != nil {
		return err
	}
	var story []string
	if err := trip.Get(ctx, &story); err != nil {
		return err
	}
	_, err = fmt.Fprintln(out, strings.Join(story, "\n"))
	return err
}
