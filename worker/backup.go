package worker

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lore/lore/internal/sqldb"
)

// ledgerTable is a table that every ledger has.
const ledgerTable = "ledger_version"

// Backup copies the ledger of a data folder to a new file, whether or not a lore is running on it. The ledger holds the
// unfinished work too, so Temporal's database is not needed. The admin key is left out.
func Backup(ctx context.Context, dir, file string) error {
	ledger := filepath.Join(dir, ledgerFile)
	if _, err := os.Stat(ledger); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds no ledger: give the server's --dir, or use pg_dump if it runs with --postgres", dir)
	}
	return sqldb.Snapshot(ctx, ledger, file, ledgerTable)
}

// Restore makes a data folder from a backup. The folder must be new or empty, so nothing is ever overwritten.
func Restore(ctx context.Context, file, dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 { // makePrivate reports a folder that cannot be read.
		return fmt.Errorf("%s is not empty: move it away, or restore into another --dir", dir)
	}
	if err := makePrivate(dir); err != nil {
		return fmt.Errorf("cannot use %s as the data folder: %w", dir, err)
	}
	return sqldb.Snapshot(ctx, file, filepath.Join(dir, ledgerFile), ledgerTable)
}
