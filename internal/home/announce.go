package home

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// aliveFile is locked by the server that wrote ServerFile. The system unlocks it however that server ends.
const aliveFile = "server.lock"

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
	if err = os.WriteFile(path+".new", append(data, '\n'), 0o600); err == nil {
		err = os.Rename(path+".new", path)
	}
	if err != nil {
		return nil, errors.Join(err, withdraw())
	}
	return withdraw, nil
}
