package sqldb

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
)

const sqliteConnections = 6

// With secure_delete and no temporary files, deleted words last only in the log, which Scrub empties.
var sqlitePragmas = url.Values{"_pragma": {
	"busy_timeout(10000)", "journal_mode(wal)", "synchronous(full)", "secure_delete(on)", "temp_store(memory)",
}}

// OpenSQLite opens or makes the database file at path, for its owner alone.
func OpenSQLite(ctx context.Context, path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	name := url.URL{Scheme: "file", Path: filepath.ToSlash(path), OmitHost: true, RawQuery: sqlitePragmas.Encode()}
	pool, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(sqliteConnections)
	pool.SetMaxIdleConns(sqliteConnections)
	harm := new(damage)
	writing, err := pool.Conn(ctx)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, harm.note(err)), pool.Close())
	}
	reading := conn{Dialect: SQLite, runner: &prepared{prepare: pool.PrepareContext}, damage: harm}
	return &DB{conn: reading, pool: pool, writer: startWriter(writing, harm)}, nil
}

// Scrub removes deleted rows from SQLite's log. The disks of a Postgres server are its operator's.
func (db *DB) Scrub(ctx context.Context) error {
	if db.Dialect != SQLite {
		return nil
	}
	var busy, pages, moved int
	if _, err := Row(ctx, db, []any{&busy, &pages, &moved}, "PRAGMA wal_checkpoint(TRUNCATE)"); err != nil || busy == 0 {
		return err
	}
	return db.fault(errors.New("its log is in use"))
}

// prepared parses each query once. It ignores cancellation, since an interrupt would undo a whole group commit.
type prepared struct {
	prepare    func(ctx context.Context, query string) (*sql.Stmt, error)
	statements sync.Map
}

func (p *prepared) statement(query string) (*sql.Stmt, error) {
	if known, ok := p.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := p.prepare(context.Background(), query)
	if err != nil {
		return nil, err
	}
	if known, raced := p.statements.LoadOrStore(query, statement); raced {
		return known.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (p *prepared) QueryContext(_ context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := p.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.Query(args...)
}

func (p *prepared) ExecContext(_ context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := p.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.Exec(args...)
}

func (p *prepared) close() {
	for _, statement := range p.statements.Range {
		_ = statement.(*sql.Stmt).Close()
	}
}
