package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/schemas"
)

func factsCommand() *cobra.Command {
	var request schemas.FactsRequest
	cmd := clientCommand(&cobra.Command{
		Use:   "facts [ID]",
		Short: "List facts and rules, or show one with its history",
		Args:  cobra.MaximumNArgs(1),
	}, func(c *call) error {
		if len(c.args) == 1 {
			return ask(c, c.lore.Fact, schemas.IDRequest{Caller: c.caller, ID: c.args[0]}, describeFact)
		}
		request.Caller = c.caller
		return ask(c, c.lore.Facts, request, func(out io.Writer, reply schemas.FactsReply) {
			if len(reply.Facts) == 0 {
				fmt.Fprintln(out, "No facts."+userHint(c))
				return
			}
			listFacts(out, reply.Facts...)
			describeNext(out, reply.Paged)
		})
	})
	choiceFlag(cmd, &request.Status, "status", "current (default), replaced, disputed, upcoming or all",
		schemas.Current, schemas.Replaced, schemas.Disputed, schemas.Upcoming, schemas.AnyStatus)
	choiceFlag(cmd, &request.Kind, "kind", "only the kind fact, or rule", schemas.FactKind, schemas.RuleKind)
	cmd.Flags().StringVar(&request.Entity, "entity", "", "only those that name this entity")
	pastFlags(cmd, &request.AsOf, &request.KnownAt)
	pageFlags(cmd, &request.PageRequest)
	cmd.AddCommand(
		decideCommand("retire", "End a fact, and keep it as history", (*client.Client).Retire),
		decideCommand("accept", "Make a disputed or wrongly replaced fact current", (*client.Client).Accept),
	)
	return cmd
}

func decideCommand(name, short string, decide func(*client.Client, context.Context, schemas.IDRequest) (schemas.Fact, error)) *cobra.Command {
	return clientCommand(&cobra.Command{Use: name + " ID...", Short: short, Args: cobra.MinimumNArgs(1)}, func(c *call) error {
		for _, id := range c.args {
			fact, err := decide(c.lore, c.ctx, schemas.IDRequest{Caller: c.caller, ID: id})
			if err != nil {
				return err
			}
			if err := show(c, fact, factRow); err != nil {
				return err
			}
		}
		return nil
	})
}

func describeNext(out io.Writer, page schemas.Paged) {
	if page.Next != nil {
		fmt.Fprintf(out, "There are more: add --cursor %s\n", *page.Next)
	}
}

func listFacts(out io.Writer, facts ...schemas.Fact) {
	fmt.Fprintln(out, "ID\tKIND\tSTATUS\tFROM\tTO\tTEXT")
	for _, fact := range facts {
		factRow(out, fact)
	}
}

func factRow(out io.Writer, f schemas.Fact) {
	fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\t%s\n", oneLine(f.ID), f.Kind, f.Status, day(f.ValidFrom), day(f.ValidTo), excerpt(f.Text))
}

func describeFact(out io.Writer, f schemas.FactHistory) {
	fmt.Fprintf(out, "%s\n\n", f.Text)
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(out, "%s\t%s\n", name, excerpt(value))
		}
	}
	field("Subject", f.Subject)
	field("Attribute", f.Attribute)
	field("Value", f.Value)
	field("Status", string(f.Status))
	field("Reason", f.Reason)
	field("Author", f.Author)
	field("Audience", strings.Join(f.Scope.Audience, ", "))
	for _, source := range f.Sources {
		field("Source", fmt.Sprintf("turn %s of session %s", source.ID, source.Session))
	}
	fmt.Fprintln(out)
	listFacts(out, f.History...)
}
