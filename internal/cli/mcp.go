package cli

import (
	"context"
	"errors"
	"sync"

	"github.com/spf13/cobra"

	"github.com/lore/lore/internal/doors/mcp"
	"github.com/lore/lore/internal/home"
	"github.com/lore/lore/schemas"
)

func mcpCommand() *cobra.Command {
	link := &mcpLink{}
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve lore's tools to an MCP client, over standard input and output",
		Long: "Serve lore's tools to an MCP client, over standard input and output.\n" +
			"Without --url, it starts the local server if none runs. With the admin key, it acts as the writer \"" + mcp.DefaultAgent + "\".",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// A first start can take longer than a client waits for the handshake, so only tool calls wait for it.
			go func() {
				if _, err := link.connect(cmd.Context()); err != nil {
					cmd.PrintErrln("lore:", Harmless(err.Error()))
				}
			}()
			return mcp.ServeStdio(cmd.Context(), cmd.Root().Version, link.connect)
		},
	}
	link.server.addFlags(cmd)
	addCallerFlags(cmd, &link.caller)
	return cmd
}

// mcpLink keeps a connection for as long as the same local server runs, since lore mcp may outlive several.
type mcpLink struct {
	server connection
	caller schemas.Caller

	mu      sync.Mutex
	local   home.Server
	current mcp.Connection
}

func (l *mcpLink) connect(ctx context.Context) (mcp.Connection, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.current.Memory != nil && l.localServer() == l.local {
		return l.current, nil
	}
	lore, err := l.server.open()
	if errors.Is(err, errNoServer) && l.server.dir != "" {
		if err = startServer(ctx, l.server.dir); err == nil {
			lore, err = l.server.open()
		}
	}
	if err != nil {
		return mcp.Connection{}, err
	}
	holder, err := lore.WhoAmI(ctx, schemas.Caller{Space: l.caller.Space})
	if err != nil {
		return mcp.Connection{}, err
	}
	l.local, l.current = l.localServer(), mcp.Connection{Memory: lore, Caller: l.caller, Admin: holder.Role == schemas.Admin}
	return l.current, nil
}

// localServer is zero if none runs.
func (l *mcpLink) localServer() home.Server {
	server, _ := home.Read(l.server.dir)
	return server
}
