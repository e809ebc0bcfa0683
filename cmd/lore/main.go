// Command lore is shared memory for teams of AI agents: the server, its workers and its command line.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/lore/lore/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	root := cli.Root(version())
	root.AddCommand(serveCommand(), workerCommand(), demoCommand(), backupCommand(), restoreCommand(), versionCommand())
	os.Exit(cli.Run(ctx, root))
}
