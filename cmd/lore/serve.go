package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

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
	s.addMetrics(cmd.Flags())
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
	s.addMetrics(cmd.Flags())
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

func (s *settings) addMetrics(flags *pflag.FlagSet) {
	flags.StringVar(&s.MetricsListen, "metrics-listen", "", "another address for /metrics, at which it needs no key")
}

// printAddresses gives the link that signs the admin in only to a terminal, since other output tends to end up in logs.
func printAddresses(out io.Writer, lore *worker.Worker, dir string) {
	fmt.Fprintln(out, "lore is ready.")
	console := lore.URL + "/"
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		console = lore.SignInLink() + "  (signs you in, once)"
	}
	for _, line := range [][2]string{{"Console", console}, {"API", lore.URL}, {"Temporal", lore.Temporal}, {"Temporal UI", lore.TemporalUI}, {"Data", dir}} {
		if line[1] != "" {
			fmt.Fprintf(out, "  %-12s %s\n", line[0], line[1])
		}
	}
}
