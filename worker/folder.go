package worker

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/lore/lore/internal/home"
	"github.com/lore/lore/internal/memory"
)

// What a data folder holds, beside the files that clients read.
const (
	lockFile    = "lock"
	ledgerFile  = "ledger.db"
	temporalDir = "temporal"
)

const shortestAdminKey = 16

// claimFolder makes the data folder its owner's alone and this process's, and finds the admin key.
func (w *Worker) claimFolder(context.Context) error {
	dir := w.config.Dir
	if w.config.Listen == "" {
		return nil
	}
	if dir == "" {
		return errors.New("there is no data folder: give --dir")
	}
	if err := makePrivate(dir); err != nil {
		return fmt.Errorf("cannot use %s as the data folder: %w", dir, err)
	}
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetPermissions(0o600))
	locked, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("cannot use %s as the data folder: %w", dir, err)
	}
	if !locked {
		return fmt.Errorf("another lore is running on %s: stop it, or give another --dir", dir)
	}
	w.onStop(lock.Unlock)
	if w.AdminKey = w.config.AdminKey; w.AdminKey == "" {
		if w.AdminKey, err = adminKey(dir); err != nil {
			return err
		}
	}
	if len(w.AdminKey) < shortestAdminKey {
		return fmt.Errorf("the admin key is too short to be safe: it needs at least %d characters", shortestAdminKey)
	}
	w.parts.AdminKey = w.AdminKey
	return nil
}

// makePrivate leaves alone a folder that holds other things, such as a home folder. lore's own files are private even there.
func makePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) > 0 {
		return err
	}
	if err := os.Chmod(dir, 0o700); !errors.Is(err, fs.ErrPermission) { // A mounted volume may belong to another user.
		return err
	}
	return nil
}

// adminKey reads the folder's key, making one at the first start.
func adminKey(dir string) (string, error) {
	key, err := home.AdminKey(dir)
	if !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	key = memory.KeyPrefix + rand.Text()
	return key, home.WriteAdminKey(dir, key)
}
