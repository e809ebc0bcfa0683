package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/lore/lore/schemas"
)

func rememberCommand() *cobra.Command {
	var (
		said    = schemas.RememberRequest{Wait: schemas.WaitFacts}
		turn    = schemas.NewTurn{Role: schemas.UserRole}
		fact    schemas.NewFact
		factual = []string{"kind", "subject", "attribute", "value", "replaces"}
	)
	cmd := clientCommand(&cobra.Command{
		Use:   "remember TEXT",
		Short: "Store a message, a fact or a rule",
		Long: "Store a message and extract its facts. With --kind, --subject or --replaces, store the text as one fact or rule.\n" +
			"A TEXT of - is read from standard input.",
		Example: `  lore remember --user ana "I moved to Lund."
  lore remember --subject checkout --attribute owner --value Ben "Ben owns checkout."`,
		Args: cobra.MinimumNArgs(1),
	}, func(c *call) (err error) {
		if turn.Text, err = c.text(); err != nil {
			return err
		}
		for _, name := range factual {
			if c.cmd.Flags().Changed(name) {
				fact.Text, fact.At = turn.Text, turn.At
				return state(c, schemas.StateRequest{Caller: c.caller, Facts: []schemas.NewFact{fact}, Scope: said.Scope})
			}
		}
		said.Caller, said.Turns = c.caller, []schemas.NewTurn{turn}
		return remember(c, said)
	})
	flags := cmd.Flags()
	flags.StringVar(&said.Session, "session", "cli", "the message's session")
	choiceFlag(cmd, &turn.Role, "role", "who said it: user (default), assistant, tool or system",
		schemas.UserRole, schemas.AssistantRole, schemas.ToolRole, schemas.SystemRole)
	flags.StringVar(&turn.Name, "speaker", "", "the name of who said it")
	timeFlag(cmd, &turn.At, "at", "when it was said, or since when it holds (default: now)")
	choiceFlag(cmd, &fact.Kind, "kind", "keep the text as stated, as a fact or a rule", schemas.FactKind, schemas.RuleKind)
	flags.StringVar(&fact.Subject, "subject", "", "what the fact is about")
	flags.StringVar(&fact.Attribute, "attribute", "", "with --subject, a key for what has one value at a time")
	flags.StringVar(&fact.Value, "value", "", "the attribute's value")
	flags.StringSliceVar(&fact.Replaces, "replaces", nil, "the `ids` of facts that this one ends")
	scopeFlags(cmd, &said.Scope)
	return cmd
}

// text is the arguments, or standard input for "-".
func (c *call) text() (string, error) {
	text := strings.Join(c.args, " ")
	if text == "-" {
		input, err := io.ReadAll(io.LimitReader(c.stdin(), schemas.MaxRequestBytes))
		if err := cmp.Or(err, schemas.CheckSize("standard input", len(input), schemas.MaxTurnBytes, "bytes")); err != nil {
			return "", err
		}
		text = strings.TrimSpace(string(input))
	}
	if !utf8.ValidString(text) {
		return "", errors.New("the text is not UTF-8")
	}
	return text, nil
}

func remember(c *call, request schemas.RememberRequest) error {
	reply, err := c.lore.Remember(c.ctx, request)
	if err != nil {
		return err
	}
	c.warn(reply.Outage)
	err = show(c, reply, func(out io.Writer, _ schemas.RememberReply) {
		fmt.Fprintf(out, "Remembered in session %s.\n", oneLine(request.Session))
	})
	return cmp.Or(err, unfinished(reply.Failed))
}

func unfinished(failed int) error {
	if failed == 0 {
		return nil
	}
	return fmt.Errorf("everything is stored and searchable, but later steps failed for %s; see lore status", count(failed, "item"))
}

func state(c *call, request schemas.StateRequest) error {
	return ask(c, c.lore.State, request, func(out io.Writer, reply schemas.StateReply) {
		c.warn(reply.Outage)
		for _, fact := range reply.Facts {
			fmt.Fprintf(out, "Remembered as %s %s (%s).\n", fact.Kind, fact.ID, fact.Status)
			if len(fact.Replaces) > 0 {
				fmt.Fprintf(out, "It replaces %s.\n", strings.Join(fact.Replaces, ", "))
			}
			if len(fact.Similar) > 0 {
				fmt.Fprintln(out, "\nSimilar, and still current:")
				listFacts(out, fact.Similar...)
			}
		}
	})
}
