//go:build linux

package soak

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
	_ "modernc.org/sqlite" // The driver.

	"github.com/lore/lore/schemas"
)

// say is a write of one turn, which is safe to repeat.
func say(id, text string) request {
	return post("/v1/turns", schemas.RememberRequest{Session: "s", Turns: []schemas.NewTurn{{ID: id, Role: schemas.UserRole, Text: text}}})
}

func (s *server) turnIDs() (ids []string) {
	turns, _ := everything(s, get("/v1/turns"))
	for _, turn := range turns {
		ids = append(ids, turn.ID)
	}
	return ids
}

func (s *server) refuses(r request) refusal {
	s.t.Helper()
	_, err := s.attempt(s.t.Context(), r)
	refused, ok := errors.AsType[refusal](err)
	require.True(s.t, ok, "%s was not refused: %v", r.path, err)
	return refused
}

// refusesToStart returns what the server says as it exits.
func (s *server) refusesToStart(moreFlags ...string) string {
	s.t.Helper()
	s.launch(moreFlags...)
	require.False(s.t, s.becomesReady(), "it started")
	assert.Equal(s.t, 1, s.cmd.ProcessState.ExitCode())
	return s.output()[s.logged:]
}

// TestAFullDisk stands a limit on the size of files in for one. It can be lifted while the server runs.
func TestAFullDisk(t *testing.T) {
	s := newServer(t, t.TempDir()).start()
	limit := func(bytes uint64) {
		require.NoError(t, unix.Prlimit(s.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	limit(3 << 20)
	var acknowledged []string
	for {
		id := fmt.Sprint(len(acknowledged))
		_, err := s.attempt(t.Context(), say(id, strings.Repeat("Is there room? ", 10_000)))
		if err != nil {
			require.ErrorIs(t, err, errAgain)
			require.ErrorContains(t, err, "disk")
			break
		}
		acknowledged = append(acknowledged, id)
	}
	require.NotEmpty(t, acknowledged)
	assert.Subset(t, s.turnIDs(), acknowledged, "lists work on a full disk")

	limit(unix.RLIM_INFINITY)
	must[any](s, say("after", "I live in Ghent."))
	s.settle(schemas.DefaultSpace)
	s.stop(syscall.SIGKILL)
	assert.Subset(t, s.start().turnIDs(), append(acknowledged, "after"))
	assert.Len(t, must[schemas.FactsReply](s, get("/v1/facts")).Facts, 1)
}

func TestABadFolderIsNamedAndLeftAsItIs(t *testing.T) {
	original := newServer(t, t.TempDir()).start()
	must[any](original, say("1", "I live in Ghent."))
	original.settle(schemas.DefaultSpace)
	original.stop(syscall.SIGTERM)
	copied := func(t *testing.T) (s *server, ledger string) {
		s = newServer(t, t.TempDir())
		require.NoError(t, os.CopyFS(s.dir, os.DirFS(original.dir)))
		return s, filepath.Join(s.dir, "ledger.db")
	}
	refusesUnharmed := func(t *testing.T, s *server, ledger, cause string, flags ...string) {
		before := read(t, ledger)
		assert.Contains(t, s.refusesToStart(flags...), cause)
		assert.True(t, bytes.Equal(before, read(t, ledger)), "the ledger was changed")
	}

	t.Run("read-only", func(t *testing.T) {
		s, ledger := copied(t)
		chmodAll(t, s.dir, 0o500)
		defer chmodAll(t, s.dir, 0o700)
		if os.Geteuid() == 0 { // Root would ignore the modes.
			s.args = append([]string{"setpriv", "--bounding-set", "-dac_override", "--inh-caps", "-dac_override"}, s.args...)
		}
		refusesUnharmed(t, s, ledger, "permission denied")
	})
	t.Run("from a newer version", func(t *testing.T) {
		s, ledger := copied(t)
		query(t, ledger, "INSERT INTO ledger_version (version_id, is_applied) VALUES (99999, TRUE) RETURNING 1")
		refusesUnharmed(t, s, ledger, "written by a newer lore")
	})
	t.Run("a damaged model", func(t *testing.T) {
		s, ledger := copied(t)
		model := t.TempDir()
		for _, name := range []string{"model.safetensors", "vocab.txt"} {
			require.NoError(t, os.WriteFile(filepath.Join(model, name), []byte("noise"), 0o600))
		}
		refusesUnharmed(t, s, ledger, model, "--model-dir", model)
	})
	t.Run("a damaged header", func(t *testing.T) {
		s, ledger := copied(t)
		spoilPage(t, ledger, 1)
		refusesUnharmed(t, s, ledger, "damaged")
	})
	t.Run("a ledger cut short", func(t *testing.T) {
		s, ledger := copied(t)
		require.NoError(t, os.Truncate(ledger, 3*pageSize))
		refusesUnharmed(t, s, ledger, "damaged")
	})
	t.Run("a damaged table", func(t *testing.T) {
		s, ledger := copied(t)
		spoilPage(t, ledger, query(t, ledger, "SELECT rootpage FROM sqlite_schema WHERE name = 'turns'"))
		before := read(t, ledger)
		s.start()
		for _, call := range []request{get("/v1/turns"), post("/v1/agents", schemas.AgentRequest{ID: "a"})} {
			refused := s.refuses(call)
			assert.Equal(t, http.StatusServiceUnavailable, refused.Status)
			assert.Contains(t, refused.Detail, "restore a backup")
		}
		assert.Equal(t, http.StatusServiceUnavailable, s.refuses(get("/readyz")).Status)
		assert.Contains(t, must[schemas.StatusReply](s, get("/v1/status")).Parts[0].Problem, "damaged")
		s.stop(syscall.SIGTERM)
		assert.True(t, bytes.Equal(before, read(t, ledger)), "the ledger was changed")
	})
	t.Run("a damaged Temporal is replaced", func(t *testing.T) {
		s, _ := copied(t)
		spoilPage(t, filepath.Join(s.dir, "temporal", "temporal.db"), 1)
		must[any](s.start(), say("2", "I moved to Porto."))
		s.settle(schemas.DefaultSpace)
		assert.Len(t, must[schemas.FactsReply](s, get("/v1/facts", "status", "all")).Facts, 2)
	})
}

func read(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func chmodAll(t *testing.T, dir string, mode fs.FileMode) {
	require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chmod(path, mode))
	}))
}

const pageSize = 4096

// spoilPage overwrites one page of an SQLite file. The first is 1.
func spoilPage(t *testing.T, path string, page int) {
	data := read(t, path)
	copy(data[(page-1)*pageSize:], bytes.Repeat([]byte{0xAB}, pageSize))
	require.NoError(t, os.WriteFile(path, data, 0o600))
}

func query(t *testing.T, path, statement string) (result int) {
	db, err := sql.Open("sqlite", path)
	require.NoError(t, err)
	require.NoError(t, errors.Join(db.QueryRow(statement).Scan(&result), db.Close()))
	return result
}
