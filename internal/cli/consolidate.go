package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lore/lore/schemas"
)

func consolidateCommand() *cobra.Command {
	return clientCommand(&cobra.Command{
		Use:   "consolidate",
		Short: "Do the night's work for a space now",
		Long: "Do the night's work for a space now: catch up failed work, apply retention, repair the indexes, trim boards, " +
			"learn from outcomes and merge facts. The exit status is 1 if a step was given up.",
		Args: cobra.NoArgs,
	}, func(c *call) error {
		report, err := c.lore.Consolidate(c.ctx, c.caller)
		if err != nil {
			return err
		}
		if err := show(c, report, describeNight); err != nil || report.Failed == 0 {
			return err
		}
		return fmt.Errorf("%s failed; the next consolidation tries again", count(report.Failed, "step"))
	})
}

func describeNight(out io.Writer, report schemas.ConsolidateReport) {
	if len(report.Counts) == 0 && report.Failed == 0 {
		fmt.Fprintln(out, "There was nothing to do.")
	}
	for _, name := range slices.Sorted(maps.Keys(report.Counts)) {
		fmt.Fprintf(out, "%s\t%d\n", oneLine(strings.ReplaceAll(name, "_", " ")), report.Counts[name])
	}
	for _, failure := range report.Failures {
		fmt.Fprintf(out, "%s failed\t%s\n", oneLine(failure.Step), oneLine(failure.Cause))
	}
}
