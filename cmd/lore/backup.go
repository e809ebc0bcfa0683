package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/home"
	"github.com/lore/lore/worker"
)

func backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "backup FILE",
		Short:   "Copy a data folder's memory to a new file, even while lore runs",
		Example: "  lore backup lore-$(date +%F).db",
		Args:    cobra.ExactArgs(1),
	}
	dir := cmd.Flags().String("dir", home.Default(), "the data folder to copy")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := worker.Backup(cmd.Context(), *dir, args[0]); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Backed up %s to %s.\n", *dir, args[0])
		return nil
	}
	return cmd
}

func restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "restore FILE",
		Short:   "Make a new data folder from a backup",
		Example: "  lore restore lore-2026-03-01.db --dir /srv/lore",
		Args:    cobra.ExactArgs(1),
	}
	dir := cmd.Flags().String("dir", home.Default(), "the data folder to make; it must be new or empty")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := worker.Restore(cmd.Context(), args[0], *dir); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Restored %s to %s. Start lore serve on it: agents keep their keys, and the admin key is made anew.\n", args[0], *dir)
		return nil
	}
	return cmd
}
