package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/importer"
	"github.com/lore/lore/schemas"
)

// imported is what lore import reports.
type imported struct {
	importer.Report
	schemas.Backlog
}

func importCommand() *cobra.Command {
	var options importer.Options
	var dryRun, noWait bool
	cmd := clientCommand(&cobra.Command{
		Use:   "import FILE...",
		Short: "Import conversations, memories, documents, tables of facts or an export",
		Long: `Import OpenAI or Anthropic messages, ChatGPT's conversations.json, mem0's memories, Markdown or text,
facts as CSV or TSV, or lore's export. A FILE of - is standard input.

Every file is checked before anything is written, and importing again is safe.`,
		Example: `  lore import --user ana conversations.json
  lore import --audience team:support policies/*.md`,
	}, func(c *call) error {
		if len(c.args) == 0 && isTerminal(c.cmd.InOrStdin()) {
			return errors.New("name the files to import, or pipe one in")
		}
		if len(c.args) == 0 {
			c.args = []string{importer.Stdin}
		}
		if slices.Contains(c.args, importer.Stdin) {
			options.Stdin = c.stdin()
		}
		options.Caller = c.caller
		result, err := runImport(c, options, dryRun, noWait)
		if err != nil {
			return err
		}
		err = show(c, result, func(out io.Writer, result imported) { describeImport(out, result, dryRun) })
		return cmp.Or(err, unfinished(result.Failed))
	})
	flags := cmd.Flags()
	scopeFlags(cmd, &options.Scope)
	choiceFlag(cmd, &options.Format, "format", "json, table or document (default: by extension, or content)", importer.JSON, importer.Table, importer.Document)
	choiceFlag(cmd, &options.Kind, "kind", "store documents, rows and memories as fact (default) or rule", schemas.FactKind, schemas.RuleKind)
	choiceFlag(cmd, &options.Dates.Order, "date-order", "how to read 01/02/2026: dmy or mdy", importer.DayFirst, importer.MonthFirst)
	flags.Var(parsedFlag{"zone", func(name string) (err error) {
		options.Dates.Zone, err = time.LoadLocation(name)
		return err
	}}, "time-zone", "the zone of times without an offset, such as Europe/Stockholm (default UTC)")
	timeFlag(cmd, &options.At, "at", "the time of whatever has none (default: now)")
	flags.StringVar(&options.Session, "session", "", "put all messages in this session (default: the conversation's id, or the file's name)")
	flags.StringVar(&options.Name, "name", "", "know the file by this name, not by its path, from one import to the next")
	flags.BoolVar(&options.Revive, "revive", false, "also store the rows, memories and passages that have been forgotten")
	flags.StringVar(&options.Encoding, "encoding", "", "such as windows-1252 (default: by byte-order mark, or UTF-8)")
	flags.BoolVar(&dryRun, "dry-run", false, "only check and count")
	flags.BoolVar(&noWait, "no-wait", false, "return once everything is stored, before its facts are extracted")
	return cmd
}

func runImport(c *call, options importer.Options, dryRun, noWait bool) (imported, error) {
	bar := &progress{out: c.cmd.ErrOrStderr()}
	defer bar.clear()
	options.Progress = func(done, total int64) { bar.show("Storing", done, total) }
	bar.show("Checking", 0, -1)
	files, err := importer.Check(c.ctx, c.args, options)
	if err != nil {
		return imported{}, err
	}
	defer files.Close()
	if dryRun {
		return imported{Report: files.Report}, nil
	}
	bar.show("Storing", 0, -1)
	if err := files.Write(c.ctx, c.lore); err != nil {
		return imported{}, err
	}
	result := imported{Report: files.Report}
	if !noWait {
		result.Backlog, err = settle(c, bar, int64(files.Turns+files.Facts+files.Records))
	}
	return result, err
}

// settle waits for the space's background work, unless that stands still for several minutes.
func settle(c *call, bar *progress, total int64) (schemas.Backlog, error) {
	const mostIdleRounds = 10
	bar.show("Extracting facts", 0, -1)
	for last, idle := 0, 0; idle < mostIdleRounds; idle++ {
		backlog, err := c.lore.Settle(c.ctx, c.caller)
		if err != nil || backlog.Pending == 0 {
			return backlog, err
		}
		if backlog.Pending != last {
			last, idle = backlog.Pending, 0
		}
		total = max(total, int64(last))
		bar.show("Extracting facts", total-int64(last), total)
	}
	return schemas.Backlog{}, errors.New("everything is stored, but the server's background work is not advancing; see lore status")
}

func describeImport(out io.Writer, result imported, dryRun bool) {
	var held []string
	for _, each := range []struct {
		n    int
		noun string
	}{{result.Turns, "turn"}, {result.Facts, "fact"}, {result.Records, "record"}} {
		if each.n > 0 {
			held = append(held, count(each.n, each.noun))
		}
	}
	verb := "Imported"
	if dryRun {
		verb = "Would import"
	}
	fmt.Fprintf(out, "%s %s from %s", verb, cmp.Or(strings.Join(held, ", "), "nothing"), count(result.Files, "file"))
	if result.Duplicates > 0 {
		fmt.Fprintf(out, "; %d had been stored before", result.Duplicates)
	}
	fmt.Fprintln(out, ".")
	for _, what := range slices.Sorted(maps.Keys(result.LeftOut)) {
		fmt.Fprintf(out, "Left out: %s (%d)\n", oneLine(what), result.LeftOut[what])
	}
	if result.Forgotten > 0 {
		fmt.Fprintf(out, "Left out: what has been forgotten since an earlier import (%d); --revive brings back such rows, memories and passages\n", result.Forgotten)
	}
	if result.Retired > 0 {
		fmt.Fprintf(out, "Retired: passages that their document no longer has (%d)\n", result.Retired)
	}
}
