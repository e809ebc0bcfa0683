// Package cli holds the commands that talk to a lore server. It does not import Temporal.
package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

// Root returns the lore command. Every flag of every command under it, whenever that is added, also reads its LORE_…
// variable.
func Root(version string) *cobra.Command {
	root := &cobra.Command{
		Use:               "lore",
		Short:             "Shared memory for teams of AI agents",
		Version:           version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: readVariables,
	}
	root.AddCommand(
		agentsCommand(),
		consolidateCommand(),
		contextCommand(),
		exportCommand(),
		factsCommand(),
		forgetCommand(),
		importCommand(),
		mcpCommand(),
		recallCommand(),
		reindexCommand(),
		rememberCommand(),
		rereadCommand(),
		statusCommand(),
	)
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		showVariables(cmd)
		help(cmd, args)
	})
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	return root
}

// Run runs the command line, reports any error, and returns the exit status.
func Run(ctx context.Context, root *cobra.Command) int {
	const interrupted = 130
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		root.PrintErrln("lore: interrupted")
		return interrupted
	}
	root.PrintErrln("lore:", Harmless(err.Error()))
	return 1
}
