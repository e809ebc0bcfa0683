package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/demo"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Start lore on a scratch folder, and play a short story through it",
		Args:  cobra.NoArgs,
	}
	s := newSettings(cmd.Flags())
	// Free ports, so that a demo can run beside a server.
	s.Listen, s.TemporalListen, s.UIListen = "127.0.0.1:0", "127.0.0.1:0", "127.0.0.1:0"
	exit := cmd.Flags().Bool("exit", false, "leave when the story is over, instead of staying up")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if s.Dir, err = os.MkdirTemp("", "lore-demo-"); err != nil {
			return err
		}
		defer os.RemoveAll(s.Dir)
		lore, err := s.start(cmd)
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		space, err := demo.Play(cmd.Context(), lore.Starter(), out)
		if err != nil || *exit {
			return errors.Join(err, lore.Stop())
		}
		fmt.Fprintln(out)
		printAddresses(out, lore, s.Dir)
		fmt.Fprintf(out, "\nAsk it yourself, and press Ctrl-C to stop:\n  lore recall --dir %s --space %s \"When is the opening day?\"\n", s.Dir, space)
		return lore.Wait(cmd.Context())
	}
	return cmd
}
