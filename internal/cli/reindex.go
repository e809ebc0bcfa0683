package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/lore/lore/schemas"
)

const reindexPoll = 250 * time.Millisecond

func reindexCommand() *cobra.Command {
	return clientCommand(&cobra.Command{
		Use:   "reindex",
		Short: "Rebuild the vector index and the graph from the ledger",
		Long: `Rebuild the vector index and the graph of every space from the ledger, while reads and writes go on.
If the server has --next-embed-model, this also moves to that embedder.

The server does the work, and carries on if this command is interrupted. Run it again to watch.`,
		Args: cobra.NoArgs,
	}, func(c *call) error {
		reply, err := watchReindex(c)
		if err != nil {
			return err
		}
		if reply.Problem != "" {
			return fmt.Errorf("the reindex failed: %s", reply.Problem)
		}
		return show(c, reply, func(out io.Writer, r schemas.ReindexReply) {
			fmt.Fprintf(out, "Added %s and %s to the indexes, and removed %d.\n", count(r.Embedded, "vector"), count(r.Linked, "statement"), r.Removed)
			if r.From != "" {
				fmt.Fprintf(out, "The embedder is now %s. At the next start, give it in place of %s.\n", r.Embedder, r.From)
			}
		})
	})
}

// watchReindex starts a reindex or joins the one under way, and returns once it has ended.
func watchReindex(c *call) (schemas.ReindexReply, error) {
	bar := progress{out: c.cmd.ErrOrStderr()}
	defer bar.clear()
	reply, err := c.lore.Reindex(c.ctx, c.caller)
	for told := ""; err == nil && reply.Running; {
		if reply.Problem != "" && reply.Problem != told {
			told = reply.Problem
			c.cmd.PrintErrln("lore: waiting:", Harmless(told))
		}
		stage := "Reindexing"
		if reply.Switched {
			stage = "Catching up"
		}
		bar.show(stage, int64(reply.Checked), int64(max(reply.Memories, reply.Checked+1)))
		select {
		case <-c.ctx.Done():
			return reply, c.ctx.Err()
		case <-time.After(reindexPoll):
		}
		reply, err = c.lore.Reindexing(c.ctx, c.caller)
	}
	return reply, err
}
