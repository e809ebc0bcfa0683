package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/schemas"
)

func recallCommand() *cobra.Command {
	var request schemas.RecallRequest
	var kinds []string
	var why bool
	cmd := clientCommand(&cobra.Command{
		Use:     "recall QUERY",
		Short:   "Search facts, rules and turns",
		Example: `  lore recall --user ana "Where does she work?" --as-of 2026-03-01`,
		Args:    cobra.MinimumNArgs(1),
	}, func(c *call) error {
		request.Caller, request.Query = c.caller, strings.Join(c.args, " ")
		for _, kind := range kinds {
			request.Kinds = append(request.Kinds, schemas.Kind(kind))
		}
		return ask(c, c.lore.Recall, request, func(out io.Writer, reply schemas.RecallReply) {
			c.warn(reply.Outage)
			if len(reply.Hits) == 0 {
				fmt.Fprintln(out, "Nothing found."+userHint(c))
			}
			for _, hit := range reply.Hits {
				fmt.Fprintf(out, "%.2f\t%s\t%s\t%s\n", hit.Score, day(hit.At), label(hit), excerpt(hit.Text))
				if why {
					fmt.Fprintf(out, "\t\t\t(%s: %s)\n", oneLine(hit.ID), oneLine(hit.Why))
				}
			}
		})
	})
	readingFlags(cmd, &request.Reading)
	cmd.Flags().IntVar(&request.Limit, "limit", schemas.DefaultHits, "the most hits")
	cmd.Flags().StringSliceVar(&kinds, "kinds", nil, "any of fact, rule and turn (default: all three)")
	cmd.Flags().BoolVar(&why, "why", false, "show each hit's id, and why it was found")
	timeFlag(cmd, &request.Now, "now", `the time that words such as "last week" count from`)
	pastFlags(cmd, &request.AsOf, &request.KnownAt)
	return cmd
}

func label(hit schemas.Hit) string {
	switch {
	case hit.TurnDetail != nil && hit.Outdated:
		return oneLine(cmp.Or(hit.Name, hit.Role)) + " said (outdated)"
	case hit.TurnDetail != nil:
		return oneLine(cmp.Or(hit.Name, hit.Role)) + " said"
	case hit.FactDetail != nil && hit.Status != schemas.Current:
		return fmt.Sprintf("%s (%s)", hit.Kind, hit.Status)
	}
	return string(hit.Kind)
}
