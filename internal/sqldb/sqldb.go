// Package sqldb runs one set of queries on SQLite or Postgres. Parameters are written $1, $2.
package sqldb

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/lore/lore/internal/telemetry/span"
	"github.com/lore/lore/schemas"
)

// Dialect is the kind of database.
type Dialect string

// The dialects, by the names that status reports use.
const (
	SQLite   Dialect = "sqlite"
	Postgres Dialect = "postgres"
)

// DB is an open database, safe for concurrent use. As a Querier it reads what has been committed.
type DB struct {
	conn
	pool   *sql.DB
	writer *writer // SQLite's only writer; nil on Postgres
}

// Write runs fn in a transaction, and returns once that is durable. An error from fn undoes it and is returned as it is.
// SQLite has one writer, so fn must be quick, must read through tx, and must not call Write.
func (db *DB) Write(ctx context.Context, fn func(tx *Tx) error) (err error) {
	ctx, step := span.Start(ctx, "ledger.write")
	defer func() { step.End(err) }()
	if db.writer != nil {
		return db.writer.submit(ctx, fn)
	}
	ctx, done := db.bounded(ctx, transactionPatience)
	defer done()
	tx, err := db.pool.BeginTx(ctx, nil)
	if err != nil {
		return db.fault(err)
	}
	defer tx.Rollback() //nolint:errcheck // It does nothing after a commit.
	if err := fn(&Tx{conn{Dialect: Postgres, runner: tx, damage: db.damage}}); err != nil {
		return err
	}
	return db.fault(tx.Commit())
}

// Exec runs one statement in a transaction of its own, and returns how many rows it changed.
func (db *DB) Exec(ctx context.Context, query string, args ...any) (rows int64, err error) {
	if db.writer == nil {
		return (&Tx{db.conn}).Exec(ctx, query, args...)
	}
	err = db.Write(ctx, func(tx *Tx) error {
		rows, err = tx.Exec(ctx, query, args...)
		return err
	})
	return rows, err
}

// Migrate applies the goose migrations in the folder "migrations" of files, and records them in the named table.
// It refuses a database that has migrations newer than these.
func (db *DB) Migrate(ctx context.Context, table string, files fs.FS) error {
	files, err := fs.Sub(files, "migrations")
	if err != nil {
		return err
	}
	dialect, options := goose.DialectSQLite3, []goose.ProviderOption{goose.WithTableName(table)}
	if db.Dialect == Postgres {
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 120))
		if err != nil {
			return err
		}
		dialect, options = goose.DialectPostgres, append(options, goose.WithSessionLocker(locker))
	}
	provider, err := goose.NewProvider(dialect, db.pool, files, options...)
	if err != nil {
		return err
	}
	// Status, unlike GetVersions, holds the lock while it makes the version table.
	if _, err := provider.Status(ctx); err != nil {
		return db.fault(err)
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return db.fault(err)
	}
	if stored > known {
		return fmt.Errorf("the data was written by a newer lore (%s is %d, and this one knows %d): upgrade lore", table, stored, known)
	}
	_, err = provider.Up(ctx)
	return db.fault(err)
}

// Ping reports why the database cannot be used, if it cannot.
func (db *DB) Ping(ctx context.Context) error {
	return db.fault(cmp.Or(db.damage.found(), db.pool.PingContext(ctx)))
}

// Close waits for the write in progress.
func (db *DB) Close() error {
	if db.writer != nil {
		db.writer.close()
	}
	return db.pool.Close()
}

// InInts is the predicate that follows a column to test it against a List of integers, as in "pos" + d.InInts("$2").
func (d Dialect) InInts(parameter string) string { return d.in(parameter, "::bigint") }

// InStrings is InInts for a List of strings.
func (d Dialect) InStrings(parameter string) string { return d.in(parameter, "") }

func (d Dialect) in(parameter, cast string) string {
	if d == Postgres {
		return " = ANY(ARRAY(SELECT json_array_elements_text(" + parameter + "::text::json)" + cast + "))"
	}
	return " IN (SELECT value FROM json_each(" + parameter + "))"
}

// List makes one parameter of any number of values.
func List[T ~int64 | ~string](values []T) string {
	list, _ := json.Marshal(append([]T{}, values...)) // Integers and strings always encode.
	return string(list)
}

// fault turns a driver's error into one that tells callers to try again.
func (c conn) fault(err error) error {
	if err == nil {
		return nil
	}
	return schemas.Errorf(schemas.Unavailable, "the ledger (%s) failed: %w", c.Dialect, c.damage.note(err))
}
