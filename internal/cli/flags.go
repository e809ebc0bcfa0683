package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/lore/lore/schemas"
)

// parsedFlag is a flag whose value a function reads and keeps.
type parsedFlag struct {
	kind string
	set  func(string) error
}

func (f parsedFlag) Set(text string) error { return f.set(text) }
func (f parsedFlag) Type() string          { return f.kind }
func (parsedFlag) String() string          { return "" }

func timeFlag(cmd *cobra.Command, into *schemas.Time, name, usage string) {
	cmd.Flags().Var(parsedFlag{"time", func(text string) error { return into.UnmarshalText([]byte(text)) }}, name, usage)
}

// choiceFlag adds a flag that takes, and completes to, one of the choices.
func choiceFlag[T ~string](cmd *cobra.Command, into *T, name, usage string, choices ...T) {
	cmd.Flags().Var(parsedFlag{"string", func(text string) error {
		*into = T(text)
		return schemas.CheckChoice("it", *into, choices...)
	}}, name, usage)
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
}

func scopeFlags(cmd *cobra.Command, scope *schemas.Scope) {
	flags := cmd.Flags()
	flags.StringSliceVar(&scope.Audience, "audience", nil, "who may see it: space, team:NAME or agent:ID (default: the writer's teams, or space)")
	flags.StringToStringVar(&scope.When, "when", nil, "recall it only for readers whose conditions have this `name=value`")
	flags.Var(parsedFlag{"int", func(text string) error {
		priority, err := strconv.Atoi(text)
		scope.Priority = &priority
		return err
	}}, "priority", "how much it matters, from 0 to 100 (default 50)")
	timeFlag(cmd, &scope.ExpiresAt, "expires-at", "when it stops being recalled")
}

// readingFlags adds the flags of the reads that leave a receipt.
func readingFlags(cmd *cobra.Command, reading *schemas.Reading) {
	cmd.Flags().StringVar(&reading.Session, "session", "", "the reader's own session")
	cmd.Flags().StringToStringVar(&reading.Conditions, "conditions", nil, "a `name=value` that holds for this reader, to match each memory's --when")
}

func pastFlags(cmd *cobra.Command, asOf, knownAt *schemas.Time) {
	timeFlag(cmd, asOf, "as-of", "answer with what held then")
	timeFlag(cmd, knownAt, "known-at", "ignore what was recorded after this")
}

func pageFlags(cmd *cobra.Command, page *schemas.PageRequest) {
	cmd.Flags().IntVar(&page.Limit, "limit", schemas.DefaultPage, "the most items")
	cmd.Flags().StringVar(&page.Cursor, "cursor", "", "go on from where a list stopped")
}
