package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// variable names the environment variable of a flag, or returns "" for the flags that cobra adds.
func variable(flag *pflag.Flag) string {
	if flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil {
		return ""
	}
	return variableOf(flag.Name)
}

func variableOf(flag string) string {
	return "LORE_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// readVariables fills the flags that were not given. It runs after parsing, so no secret becomes a default that help
// would print. An empty variable counts as unset.
func readVariables(cmd *cobra.Command, _ []string) (err error) {
	if key := cmd.Flags().Lookup("key"); key != nil && key.Changed && key.Value.String() == "" {
		return errors.New("--key is empty") // A script's unset secret must not fall back to the admin's key.
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		value := os.Getenv(variable(flag))
		if err != nil || flag.Changed || value == "" {
			return
		}
		if cause := flag.Value.Set(value); cause != nil {
			err = fmt.Errorf("%s: %w", variable(flag), cause)
		}
		flag.Changed = true
	})
	return err
}

func showVariables(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if name := variable(flag); name != "" {
			flag.Usage += " [$" + name + "]"
		}
	})
}
