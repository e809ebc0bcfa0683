package home_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/internal/home"
)

func TestAServerIsFoundUntilItIsRemoved(t *testing.T) {
	dir, server := t.TempDir(), home.Server{URL: "http://127.0.0.1:7077", PID: os.Getpid()}
	require.NoError(t, home.Write(dir, server))
	found, err := home.Read(dir)
	require.NoError(t, err)
	require.Equal(t, server, found)

	require.NoError(t, home.Remove(dir))
	_, err = home.Read(dir)
	require.ErrorIs(t, err, fs.ErrNotExist)
}

func TestAServerThatDiedIsNotFound(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.run=^$")
	require.NoError(t, ended.Run())
	dir := t.TempDir()
	require.NoError(t, home.Write(dir, home.Server{URL: "http://127.0.0.1:7077", PID: ended.Process.Pid}))
	_, err := home.Read(dir)
	require.ErrorIs(t, err, fs.ErrNotExist)
}

func TestTheDefaultFollowsXDG(t *testing.T) {
	data := t.TempDir()
	t.Setenv("XDG_DATA_HOME", data)
	require.Equal(t, filepath.Join(data, "lore"), home.Default())
}
