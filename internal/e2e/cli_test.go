package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/cli"
	"github.com/lore/lore/internal/home"
	"github.com/lore/lore/schemas"
)

// printed is what a command left behind.
type printed struct {
	out, err string
	status   int
}

func runCommand(t testing.TB, stdin string, args ...string) printed {
	var out, err strings.Builder
	root := cli.Root("test")
	root.SetArgs(args)
	root.SetIn(strings.NewReader(stdin))
	root.SetOut(&out)
	root.SetErr(&err)
	status := cli.Run(t.Context(), root)
	return printed{out.String(), err.String(), status}
}

// pipe runs a client command as the caller, with that standard input.
func (c caller) pipe(stdin string, args ...string) printed {
	return runCommand(c.t, stdin, append(args, "--dir", c.t.TempDir(), "--url", c.lore.URL, "--key", c.key, "--space", c.Space, "--user", c.User)...)
}

// command runs a client command that must succeed, and returns its output.
func (c caller) command(args ...string) string {
	c.t.Helper()
	result := c.pipe("", args...)
	require.Zero(c.t, result.status, result.err)
	return result.out
}

func TestCommandsRememberAndRecall(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.command("remember", "--at", "2026-01-10", "I work at Brightmill.")
	require.Zero(t, ana.pipe("I now work at Corvane.\n", "remember", "--at", "2026-06-10", "-").status)

	require.Regexp(t, `^\d\.\d\d +2026-06-10 +fact +.*Corvane.*\n$`, ana.command("recall", "Where do I work?", "--kinds", "fact"))
	var before schemas.RecallReply
	require.NoError(t, json.Unmarshal([]byte(ana.command("recall", "Where do I work?", "--as-of", "2026-03-01", "--json")), &before))
	require.Contains(t, before.Hits[0].Text, "Brightmill")

	require.Regexp(t, `replaced +2026-01-10 +2026-06-10 .*Brightmill.*\n.* current +2026-06-10 +- .*Corvane`, ana.command("facts", "--status", "all"))
	current := ana.facts(schemas.Current)[0].ID
	require.Contains(t, ana.command("facts", current), "Brightmill")
	require.Contains(t, ana.command("facts", "retire", current), "replaced")
	require.Equal(t, "No facts.\n", ana.command("facts"))
	require.Regexp(t, `Holds +1 user, 2 turns`, ana.command("status"))
}

func TestRememberStatesAFactWithItsScope(t *testing.T) {
	space := newSpace(t)
	space.command("remember", "Ben owns checkout.", "--subject", "checkout", "--attribute", "owner", "--value", "Ben",
		"--audience", "team:a,team:b", "--when", "region=eu", "--priority", "0")
	scope := schemas.Scope{Audience: []string{"team:a", "team:b"}, When: map[string]string{"region": "eu"}, Priority: new(0)}
	require.Equal(t, scope, space.facts(schemas.Current)[0].Scope)
	require.NotContains(t, space.command("recall", "Who owns checkout?"), "Ben")
	require.Contains(t, space.command("recall", "Who owns checkout?", "--conditions", "region=eu"), "Ben")
}

func TestStoredTextCannotDriveTheTerminal(t *testing.T) {
	const text = "The alarm code is \x1b]0;x\a\u009b2J\u202e12\r34."
	space := newSpace(t)
	id := space.state(schemas.NewFact{Text: text}, schemas.Scope{}).ID
	for _, args := range [][]string{{"facts"}, {"facts", id}, {"recall", "alarm code"}, {"facts", "--json"}, {"export"}} {
		out := space.command(args...)
		require.Contains(t, out, `\u009b2J\u202e`)
		require.False(t, strings.ContainsAny(out, "\x1b\a\u009b\u202e\r"), args)
	}
	var reply schemas.FactsReply
	require.NoError(t, json.Unmarshal([]byte(space.command("facts", "--json")), &reply))
	require.Equal(t, text, reply.Facts[0].Text)
}

func TestForgetShowsWhatWouldGoAndAsks(t *testing.T) {
	ana := newSpace(t).of("ana")
	ana.say("I live in Lund.", "")
	id := ana.facts(schemas.Current)[0].ID
	for _, answer := range []string{"", "\n", "no\n"} {
		declined := ana.pipe(answer, "forget", "facts", id)
		require.Equal(t, 1, declined.status)
		require.Regexp(t, `(?s)Lund.*Would forget 1 fact.*nothing was forgotten`, declined.err)
	}
	require.Contains(t, ana.command("forget", "user", "--dry-run"), `Would forget 1 fact and 1 turn, user "ana"`)
	require.Contains(t, ana.pipe("", "forget", "user", "ben", "--yes").err, `both "ben" and "ana"`)
	require.Contains(t, ana.pipe("", "forget", "user", "--yes", "ana", "ben").err, "one user at a time")
	require.Len(t, ana.facts(schemas.Current), 1)

	require.Contains(t, ana.pipe("Y\n", "forget", "facts", id).out, "Forgot 1 fact")
	require.Empty(t, ana.facts(schemas.AnyStatus))
}

func TestAgentsAreAddedRotatedAndRevoked(t *testing.T) {
	space := newSpace(t)
	first, second := space, space
	first.key = strings.TrimSpace(space.command("agents", "add", "a/b", "--teams", "ops", "--role", "reader"))
	first.command("facts")
	second.key = strings.TrimSpace(space.command("agents", "rotate", "a/b"))
	require.Regexp(t, `a/b +reader +ops`, space.command("agents"))
	require.Contains(t, first.pipe("", "facts").err, "key is not known")
	require.Contains(t, space.pipe("", "agents", "rotate", "typo").err, `no agent "typo"`)

	second.command("facts")
	space.command("agents", "revoke", "a/b")
	require.Equal(t, 1, second.pipe("", "facts").status)
}

func TestTheLocalKeyGoesToTheLocalServerAlone(t *testing.T) {
	dir := t.TempDir()
	require.Contains(t, runCommand(t, "", "status", "--dir", dir).err, "start one with lore serve")
	require.NoError(t, os.WriteFile(filepath.Join(dir, home.KeyFile), []byte(shared.AdminKey+"\n"), 0o600))
	withdraw, err := home.Announce(dir, home.Server{URL: shared.URL})
	require.NoError(t, err)
	defer func() { require.NoError(t, withdraw()) }()
	require.Zero(t, runCommand(t, "", "status", "--dir", dir).status)
	require.Zero(t, runCommand(t, "", "status", "--dir", dir, "--url", shared.URL+"/").status)

	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another server was called") }))
	defer other.Close()
	t.Setenv("LORE_ADMIN_KEY", shared.AdminKey)
	require.Contains(t, runCommand(t, "", "status", "--dir", dir, "--url", other.URL).err, "needs --key")
}
