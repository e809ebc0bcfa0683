package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/lore/lore/worker"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run lore: the HTTP API, a worker, and whatever is not given elsewhere",
		Args:  cobra.NoArgs,
	}
	s := newSettings(cmd.Flags())
	s.addListeners(cmd.Flags())
	cmd.Flags().StringVar(&s.Dir, "dir", s.Dir, "data folder; the admin key is kept there unless LORE_ADMIN_KEY gives one")
	cmd.Flags().StringVar(&s.TLSCert, "tls-cert", "", "certificate file, to serve HTTPS")
	cmd.Flags().StringVar(&s.TLSKey, "tls-key", "", "its private key file")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		lore, err := s.start(cmd)
		if err != nil {
			return err
		}
		printAddresses(cmd.OutOrStdout(), lore, s.Dir)
		return lore.Wait(cmd.Context())
	}
	return cmd
}

func workerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Run a worker with no HTTP, on a shared Postgres and Temporal",
		Args:  cobra.NoArgs,
	}
	s := newSettings(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s.Listen = ""
		lore, err := s.start(cmd)
		if err != nil {
			return err
		}
		s.Log.Info("taking tasks", "temporal", lore.Temporal, "task_queue", s.TaskQueue)
		return lore.Wait(cmd.Context())
	}
	return cmd
}

func printAddresses(out io.Writer, lore *worker.Worker, dir string) {
	fmt.Fprintln(out, "lore is ready.")
	for _, line := range [][2]string{{"API", lore.URL}, {"Temporal", lore.Temporal}, {"Temporal UI", lore.TemporalUI}, {"Data", dir}} {
		if line[1] != "" {
			fmt.Fprintf(out, "  %-12s %s\n", line[0], line[1])
		}
	}
}
