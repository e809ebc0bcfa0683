package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/schemas"
)

func contextCommand() *cobra.Command {
	const defaultBudget = 4000
	var request schemas.ContextRequest
	cmd := clientCommand(&cobra.Command{
		Use:     "context [QUERY]",
		Short:   "Print the best prompt that fits a budget",
		Example: `  lore context --user ana --session trip --budget 2000 "Which hotel did she choose?"`,
	}, func(c *call) error {
		request.Caller, request.Query = c.caller, strings.Join(c.args, " ")
		reply, err := c.lore.Context(c.ctx, request)
		if err != nil {
			return err
		}
		if c.json {
			return show(c, reply, nil)
		}
		c.warn(reply.Outage)
		switch {
		case reply.Tokens == 0 && !reply.Cut:
			c.cmd.PrintErrln("Nothing to show. Give a query or --session." + userHint(c))
		case reply.Cut:
			c.cmd.PrintErrf("%d of %d tokens. Something relevant was shortened or left out.\n", reply.Tokens, request.Budget)
		}
		// Not through show, which would line up the prompt's tabs.
		_, err = io.WriteString(harmlessWriter{c.cmd.OutOrStdout()}, reply.Stable+reply.Fresh)
		return err
	})
	readingFlags(cmd, &request.Reading)
	cmd.Flags().IntVar(&request.Budget, "budget", defaultBudget, "the most tokens")
	timeFlag(cmd, &request.Now, "now", `the time that ages and words such as "last week" count from`)
	return cmd
}

func rereadCommand() *cobra.Command {
	var request schemas.RereadRequest
	cmd := clientCommand(&cobra.Command{
		Use:     "reread QUERY",
		Short:   "Quote the turns that answer a question",
		Example: `  lore reread --user ana "customs reference"`,
		Args:    cobra.MinimumNArgs(1),
	}, func(c *call) error {
		request.Caller, request.Query = c.caller, strings.Join(c.args, " ")
		return ask(c, c.lore.Reread, request, func(out io.Writer, reply schemas.RereadReply) {
			c.warn(reply.Outage)
			if len(reply.Passages) == 0 {
				fmt.Fprintln(out, "Nothing found."+userHint(c))
			}
			for _, p := range reply.Passages {
				fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", day(p.At), oneLine(p.Session), oneLine(cmp.Or(p.Name, p.Role)), oneLine(p.Text))
			}
		})
	})
	readingFlags(cmd, &request.Reading)
	cmd.Flags().IntVar(&request.Budget, "budget", schemas.DefaultRereadBudget, "the most tokens")
	timeFlag(cmd, &request.Now, "now", `the time that words such as "last week" count from`)
	return cmd
}
