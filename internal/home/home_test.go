package home_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/home"
)

func TestAServerIsFoundOnlyWhileItHoldsItsLock(t *testing.T) {
	dir, server := t.TempDir(), home.Server{URL: "http://127.0.0.1:7077", PID: os.Getpid()}
	_, err := home.Read(dir)
	require.ErrorIs(t, err, fs.ErrNotExist)

	withdraw, err := home.Announce(dir, server)
	require.NoError(t, err)
	found, err := home.Read(dir)
	require.NoError(t, err)
	require.Equal(t, server, found)

	path := filepath.Join(dir, home.ServerFile)
	announcement, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, withdraw())
	require.NoFileExists(t, path)

	require.NoError(t, os.WriteFile(path, announcement, 0o600)) // As a kill leaves it, and with its process id in use again.
	_, err = home.Read(dir)
	require.ErrorIs(t, err, fs.ErrNotExist)
}

func TestTheDefaultFollowsXDG(t *testing.T) {
	data := t.TempDir()
	t.Setenv("XDG_DATA_HOME", data)
	require.Equal(t, filepath.Join(data, "lore"), home.Default())
}
