package sqldb

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
)

// Snapshot copies the SQLite database at from, as it is at one moment, to a new file for its owner alone. Other processes
// may go on writing. The copy is checked before it takes its name, and one without the named table is refused.
func Snapshot(ctx context.Context, from, to, table string) error {
	if _, err := os.Stat(from); err != nil {
		return err
	}
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s exists already", to)
	}
	draft, err := os.CreateTemp(filepath.Dir(to), "."+filepath.Base(to)+"-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", to, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	err = reading(from, func(source *sql.DB) error {
		_, err := source.ExecContext(ctx, "VACUUM INTO $1", draft.Name())
		return err
	})
	if err == nil {
		err = reading(draft.Name(), func(copied *sql.DB) error { return sound(ctx, copied, table) })
	}
	if err := cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return fmt.Errorf("cannot copy %s: %w", from, err)
	}
	return os.Rename(draft.Name(), to)
}

func reading(path string, read func(*sql.DB) error) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	name := url.URL{Scheme: "file", Path: filepath.ToSlash(path), OmitHost: true, RawQuery: "mode=ro&_pragma=busy_timeout(10000)"}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return err
	}
	return cmp.Or(read(db), db.Close())
}

func sound(ctx context.Context, db *sql.DB, table string) error {
	var verdict string
	var known bool
	const query = "SELECT (SELECT * FROM pragma_quick_check LIMIT 1), EXISTS (SELECT 1 FROM sqlite_schema WHERE name = $1)"
	switch err := db.QueryRowContext(ctx, query, table).Scan(&verdict, &known); {
	case err != nil:
		return err
	case verdict != "ok":
		return fmt.Errorf("it is damaged: %s", verdict)
	case !known:
		return errors.New("it is not a ledger")
	}
	return nil
}
