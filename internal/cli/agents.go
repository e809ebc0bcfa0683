package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/schemas"
)

func agentsCommand() *cobra.Command {
	cmd := listAgentsCommand("agents", "List, add and revoke agents")
	cmd.AddCommand(listAgentsCommand("list", "List the agents of a space"), addAgentCommand(), revokeAgentCommand())
	return cmd
}

func listAgentsCommand(use, short string) *cobra.Command {
	var page schemas.PageRequest
	cmd := clientCommand(&cobra.Command{Use: use, Short: short, Args: cobra.NoArgs}, func(c *call) error {
		page.Caller = c.caller
		return ask(c, c.lore.Agents, page, func(out io.Writer, reply schemas.AgentsReply) {
			if len(reply.Agents) == 0 {
				fmt.Fprintln(out, "No agents. Add one with lore agents add ID.")
				return
			}
			listAgents(out, reply.Agents...)
			describeNext(out, reply.Paged)
		})
	})
	pageFlags(cmd, &page)
	return cmd
}

func listAgents(out io.Writer, agents ...schemas.Agent) {
	fmt.Fprintln(out, "ID\tROLE\tTEAMS\tUSER")
	for _, a := range agents {
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", oneLine(a.ID), a.Role, cmp.Or(oneLine(strings.Join(a.Teams, ",")), "-"), cmp.Or(oneLine(a.User), "-"))
	}
}

func addAgentCommand() *cobra.Command {
	var request schemas.AgentRequest
	cmd := clientCommand(&cobra.Command{
		Use:     "add ID",
		Aliases: []string{"rotate"},
		Short:   "Add an agent, or give one a new key",
		Long: "Add an agent and print its key, which lore does not keep. With --user, the key acts for that user alone.\n" +
			"For an agent that exists, the old key stops working, and what is not given stays as it was.",
		Example: "  KEY=$(lore agents add triage --teams support)",
		Args:    cobra.ExactArgs(1),
	}, func(c *call) error {
		request.Caller, request.ID = c.caller, c.args[0]
		if c.cmd.CalledAs() == "rotate" {
			if err := requireAgent(c, request.ID); err != nil {
				return err
			}
		}
		return ask(c, c.lore.AddAgent, request, func(out io.Writer, reply schemas.AgentReply) {
			c.cmd.PrintErrf("The key of %s %q. It is shown only once:\n", reply.Role, reply.ID)
			fmt.Fprintln(out, reply.Key)
		})
	})
	cmd.Flags().StringSliceVar(&request.Teams, "teams", nil, "its teams")
	choiceFlag(cmd, &request.Role, "role", "reader, writer (default) or curator", schemas.Reader, schemas.Writer, schemas.Curator)
	return cmd
}

// requireAgent keeps a misspelt rotation from adding an agent and leaving the old key alive.
func requireAgent(c *call, id string) error {
	for request := (schemas.PageRequest{Caller: schemas.Caller{Space: c.caller.Space}, Limit: schemas.MaxLimit}); ; {
		page, err := c.lore.Agents(c.ctx, request)
		if err != nil || slices.ContainsFunc(page.Agents, func(a schemas.Agent) bool { return a.ID == id }) {
			return err
		}
		if page.Next == nil {
			return fmt.Errorf("there is no agent %q to rotate", id)
		}
		request.Cursor = *page.Next
	}
}

func revokeAgentCommand() *cobra.Command {
	return clientCommand(&cobra.Command{Use: "revoke ID", Short: "Revoke an agent's key. What it wrote stays", Args: cobra.ExactArgs(1)}, func(c *call) error {
		return ask(c, c.lore.RevokeAgent, schemas.IDRequest{Caller: c.caller, ID: c.args[0]}, func(out io.Writer, _ schemas.Done) {
			fmt.Fprintf(out, "Revoked %q.\n", c.args[0])
		})
	})
}
