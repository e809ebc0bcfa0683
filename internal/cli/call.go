package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/client"
	"github.com/lore/lore/schemas"
)

// call is one run of a client command.
type call struct {
	ctx    context.Context
	lore   *client.Client
	caller schemas.Caller
	args   []string
	json   bool
	cmd    *cobra.Command
}

// clientCommand gives cmd the flags that every client command has, and makes it connect and then run.
func clientCommand(cmd *cobra.Command, run func(c *call) error) *cobra.Command {
	var server connection
	c := &call{cmd: cmd}
	server.addFlags(cmd)
	addCallerFlags(cmd, &c.caller)
	cmd.Flags().BoolVar(&c.json, "json", false, "print the reply as JSON")
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if err := check(cmd, args); err != nil {
				return fmt.Errorf("%w\nUsage: %s", err, cmd.UseLine())
			}
			return nil
		}
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		c.ctx, c.args = cmd.Context(), args
		if c.lore, err = server.open(); err != nil {
			return err
		}
		return run(c)
	}
	return cmd
}

func addCallerFlags(cmd *cobra.Command, caller *schemas.Caller) {
	cmd.Flags().StringVar(&caller.Space, "space", "", `the tenant (default: the key's, or "default")`)
	cmd.Flags().StringVar(&caller.User, "user", "", "whose memory (default: the memory that all users share)")
	cmd.Flags().StringVar(&caller.Agent, "agent", "", "with the admin key, act as this agent")
}

// ask makes a call and shows its reply.
func ask[Request, Reply any](c *call, route func(context.Context, Request) (Reply, error), request Request, describe func(io.Writer, Reply)) error {
	reply, err := route(c.ctx, request)
	if err != nil {
		return err
	}
	return show(c, reply, describe)
}

// show prints a reply as JSON, or as describe writes it, with cells that end in a tab lined up. Nothing in it can
// drive the terminal.
func show[Reply any](c *call, reply Reply, describe func(io.Writer, Reply)) error {
	if c.json {
		encoder := json.NewEncoder(harmlessWriter{c.cmd.OutOrStdout()})
		encoder.SetEscapeHTML(false)
		return encoder.Encode(reply)
	}
	return tabulate(c.cmd.OutOrStdout(), func(out io.Writer) { describe(out, reply) })
}

func tabulate(out io.Writer, write func(io.Writer)) error {
	var text bytes.Buffer
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write(harmlessWriter{table})
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := text.WriteTo(out)
	return err
}

// stdin is standard input, whose reads end when the command is interrupted.
func (c *call) stdin() io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(c.ctx, func() { writer.CloseWithError(c.ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, c.cmd.InOrStdin())
		writer.CloseWithError(err)
	}()
	return reader
}

// warn tells of the parts that a reply was made without.
func (c *call) warn(outage schemas.Outage) {
	for _, part := range outage.Degraded {
		c.cmd.PrintErrf("lore: the %s could not be used; see lore status\n", Harmless(part))
	}
}
