package cli_test

import (
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/cli"
	"github.com/lore/lore/internal/home"
	"github.com/lore/lore/schemas"
)

// run runs lore with one more command, added as a program would add it, and returns all that it printed.
func run(t *testing.T, args ...string) (string, int) {
	added := &cobra.Command{Use: "added"}
	secret, size := added.Flags().String("the-secret", "", ""), added.Flags().Int("size", 1, "")
	added.Run = func(cmd *cobra.Command, _ []string) { cmd.Print(*secret, " ", *size) }
	var out strings.Builder
	root := cli.Root("test")
	root.AddCommand(added)
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&out)
	status := cli.Run(t.Context(), root)
	return out.String(), status
}

func TestEveryFlagHasAVariable(t *testing.T) {
	t.Setenv("LORE_THE_SECRET", "hush")
	t.Setenv("LORE_SIZE", "2")
	out, _ := run(t, "added")
	require.Equal(t, "hush 2", out)
	out, _ = run(t, "added", "--size", "3")
	require.Equal(t, "hush 3", out)

	help, _ := run(t, "added", "--help")
	require.Contains(t, help, "$LORE_THE_SECRET")
	require.NotContains(t, help, "hush")

	t.Setenv("LORE_SIZE", "big")
	out, status := run(t, "added")
	require.Equal(t, 1, status)
	require.Regexp(t, `LORE_SIZE.*"big"`, out)
}

func TestAnEmptyKeyIsNotTheAdmins(t *testing.T) {
	out, status := run(t, "facts", "--dir", t.TempDir(), "--key", "")
	require.Equal(t, 1, status)
	require.Contains(t, out, "--key is empty")
}

func TestChoicesComplete(t *testing.T) {
	out, _ := run(t, "__complete", "agents", "add", "--role", "")
	require.Contains(t, out, "reader\nwriter\ncurator\n")
}

func TestStatusFailsWhenAPartIsDown(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		assert.NoError(t, json.NewEncoder(w).Encode(schemas.StatusReply{Parts: []schemas.Part{{Name: "ledger"}, {Name: "graph", Problem: "no route"}}}))
	}))
	defer server.Close()
	dir := t.TempDir()
	cert := filepath.Join(dir, "cert.pem")
	require.NoError(t, os.WriteFile(cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	withdraw, err := home.Announce(dir, home.Server{URL: server.URL, Cert: cert})
	require.NoError(t, err)
	defer func() { require.NoError(t, withdraw()) }()

	for _, where := range [][]string{{"--dir", dir}, {"--dir", t.TempDir(), "--url", server.URL, "--ca-cert", cert}} {
		out, status := run(t, append([]string{"status", "--key", "k"}, where...)...)
		require.Equal(t, 1, status)
		require.Regexp(t, `(?s)graph +DOWN: no route.*lore: down: graph\n$`, out)
	}
	out, _ := run(t, "status", "--key", "k", "--dir", t.TempDir(), "--url", server.URL)
	require.Contains(t, out, "certificate")
}
