package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/schemas"
)

func statusCommand() *cobra.Command {
	cmd := clientCommand(&cobra.Command{
		Use:   "status",
		Short: "Show the health of the server and of one space",
		Long:  "Show the health of the server and of one space. The exit status is 1 if a part is down.",
		Args:  cobra.NoArgs,
	}, func(c *call) error {
		status, err := c.lore.Status(c.ctx, c.caller)
		if err != nil {
			return err
		}
		err = show(c, status, func(out io.Writer, status schemas.StatusReply) {
			fmt.Fprintf(out, "lore %s at %s\n\n", status.Version, c.lore.URL())
			describeStatus(out, status)
		})
		return cmp.Or(err, partsDown(status.Parts))
	})
	cmd.AddCommand(clientCommand(&cobra.Command{Use: "retry", Short: "Start failed work again", Args: cobra.NoArgs}, func(c *call) error {
		return ask(c, c.lore.Retry, c.caller, func(out io.Writer, backlog schemas.Backlog) {
			fmt.Fprintf(out, "%d pending, %d failed.\n", backlog.Pending, backlog.Failed)
		})
	}))
	return cmd
}

func describeStatus(out io.Writer, s schemas.StatusReply) {
	for _, part := range s.Parts {
		health := "ok"
		if part.Problem != "" {
			health = "DOWN: " + oneLine(part.Problem)
		}
		fmt.Fprintf(out, "%s\t%s\t%s\n", part.Name, part.Backend, health)
	}
	if s.Parts[0].Problem != "" {
		return // The rest comes from the ledger.
	}
	fmt.Fprintf(out, "\nSpace\t%s\n", oneLine(s.Space))
	if s.Turns+s.Statements > 0 { // Only the admin is told.
		fmt.Fprintf(out, "Holds\t%s, %s, %s\n", count(s.Users, "user"), count(s.Turns, "turn"), count(s.Statements, "statement"))
	}
	fmt.Fprintf(out, "Work\t%d pending, %d failed\n", s.Pending, s.Failed)
	for _, failure := range s.Failures {
		remedy := "run lore status retry"
		if failure.Retrying {
			remedy = "retrying"
		}
		fmt.Fprintf(out, "\t%s holds up %s (%s): %s\n", failure.Step, count(failure.Items, "item"), remedy, oneLine(failure.Cause))
	}
	if s.LLMTokens != (schemas.Tokens{}) {
		fmt.Fprintf(out, "LLM\t%d tokens in, %d out\n", s.LLMTokens.Input, s.LLMTokens.Output)
	}
	if s.TemporalUI != "" {
		fmt.Fprintf(out, "Temporal\t%s\n", s.TemporalUI)
	}
}

func partsDown(parts []schemas.Part) error {
	var down []string
	for _, part := range parts {
		if part.Problem != "" {
			down = append(down, part.Name)
		}
	}
	if down == nil {
		return nil
	}
	return fmt.Errorf("down: %s", strings.Join(down, ", "))
}
