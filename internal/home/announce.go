package home

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// aliveFile is locked by the server that wrote ServerFile. The system unlocks it however that server ends.
const aliveFile = "server.lock"

// Server says how to reach the server that runs on a data folder.
type Server struct {
	URL string `json:"url"`
	PID int    `json:"pid"`
	// Cert is the absolute path of its TLS certificate, if it serves HTTPS.
	Cert string `json:"cert,omitempty"`
}

// Announce tells clients of a server that is ready, until withdraw is called or the process ends.
func Announce(dir string, server Server) (withdraw func() error, err error) {
	data, err := json.Marshal(server)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, ServerFile)
	if err := os.RemoveAll(path); err != nil { // The lock must not vouch for what a killed server left.
		return nil, err
	}
	alive := flock.New(filepath.Join(dir, aliveFile), flock.SetPermissions(0o600))
	if err := alive.Lock(); err != nil {
		return nil, err
	}
	withdraw = func() error { return errors.Join(os.RemoveAll(path), alive.Unlock()) }
	if err := writeLine(path, string(data)); err != nil {
		return nil, errors.Join(err, withdraw())
	}
	return withdraw, nil
}

// Read returns the server that runs on dir. The error wraps fs.ErrNotExist if none does, which includes one that was
// killed: another program may have its port by now, and must not be sent its key.
func Read(dir string) (server Server, err error) {
	probe := flock.New(filepath.Join(dir, aliveFile), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	if err != nil {
		return server, err
	}
	if free {
		return server, errors.Join(fmt.Errorf("the server on %s has stopped: %w", dir, fs.ErrNotExist), probe.Unlock())
	}
	path := filepath.Join(dir, ServerFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return server, err
	}
	if err := json.Unmarshal(data, &server); err != nil {
		return Server{}, fmt.Errorf("%s: %w", path, err)
	}
	return server, nil
}
