package devserver

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/headers"
	temporallog "go.temporal.io/server/common/log"
	"go.temporal.io/server/common/metrics"
	temporalsql "go.temporal.io/server/common/persistence/sql"
	"go.temporal.io/server/common/persistence/sql/sqlplugin"
	sqliteplugin "go.temporal.io/server/common/persistence/sql/sqlplugin/sqlite"
	"go.temporal.io/server/common/resolver"
	sqliteschema "go.temporal.io/server/schema/sqlite"

	"github.com/lore/lore/internal/sqldb"
)

const databaseFile = "temporal.db"

// stamp marks a database that this version of Temporal has set up in full. Temporal neither checks nor migrates its
// SQLite schema, and hangs on an older one.
var stamp = int32(crc32.ChecksumIEEE([]byte(headers.ServerVersion)) >> 1)

// errUnusable marks a database that is discarded. Work that it tracked starts again from the ledger.
var errUnusable = errors.New("it cannot be used")

// database is Temporal's SQLite file.
type database struct {
	path   string
	config *config.SQL
	// writer is Temporal's one connection. A second writer would make Temporal's transactions fail as busy.
	writer    sqlplugin.AdminDB
	scrubbing sync.Mutex
}

func openDatabase(ctx context.Context, cfg Config) (*database, error) {
	path, err := filepath.Abs(filepath.Join(cfg.Dir, databaseFile))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(cfg.Dir, 0o700); err != nil {
		return nil, err
	}
	d := &database{path: path, config: storeConfig(path)}
	err = d.check(ctx)
	if errors.Is(err, errUnusable) {
		cfg.Log.Warn("making Temporal's database anew; unfinished work restarts from the ledger", "path", path, "reason", err)
	}
	fresh := errors.Is(err, errUnusable) || errors.Is(err, fs.ErrNotExist)
	if fresh {
		err = d.makeEmpty()
	}
	if err != nil {
		return nil, err
	}
	d.writer, err = temporalsql.NewSQLAdminDB(sqlplugin.DbKindUnknown, d.config, resolver.NewNoopResolver(),
		temporallog.NewNoopLogger(), metrics.NoopMetricsHandler)
	if err == nil && fresh {
		err = d.setUp(cfg.SearchAttributes)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func storeConfig(path string) *config.SQL {
	return &config.SQL{
		PluginName: sqliteplugin.PluginName,
		// Temporal puts this into a file: URI as it is.
		DatabaseName: (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath(),
		ConnectAttributes: map[string]string{
			"mode":          "rw",
			"busy_timeout":  "5000",
			"journal_mode":  "wal",
			"secure_delete": "on",
			// A power cut may lose the last commits, which the ledger restarts.
			"synchronous": "normal",
			// Temporal keeps one connection for each set of attributes, and never closes it. This unknown pragma, which
			// SQLite ignores, keeps a later start in this process off a connection to a discarded file.
			"start_id": "id" + rand.Text(),
		},
		// That connection thus closes by itself after a stop.
		MaxConnLifetime: time.Minute,
	}
}

func (d *database) openReader() (*sql.DB, error) {
	return sql.Open("sqlite", "file:"+d.config.DatabaseName+"?mode=rw&_pragma=query_only=on&_pragma=busy_timeout=5000")
}

// check returns fs.ErrNotExist, errUnusable, or an error that a new database would not cure.
func (d *database) check(ctx context.Context) error {
	if _, err := os.Stat(d.path); err != nil {
		return err
	}
	reader, err := d.openReader()
	if err != nil {
		return err
	}
	defer reader.Close()
	var found int32
	var verdict string
	err = reader.QueryRowContext(ctx, "SELECT * FROM pragma_user_version, pragma_quick_check LIMIT 1").Scan(&found, &verdict)
	switch {
	case sqldb.IsDamage(err), err == nil && verdict != "ok":
		return fmt.Errorf("%w: it is damaged", errUnusable)
	case err == nil && found != stamp:
		return fmt.Errorf("%w: it was not set up by Temporal %s", errUnusable, headers.ServerVersion)
	}
	return err
}

// makeEmpty leaves an empty file that only its owner can read. SQLite gives its side files the same mode.
func (d *database) makeEmpty() error {
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Remove(d.path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return os.WriteFile(d.path, nil, 0o600)
}

// setUp writes the stamp last, so that an interrupted set-up is discarded.
func (d *database) setUp(searchAttributes map[string]enumspb.IndexedValueType) error {
	if err := sqliteschema.SetupSchemaOnDB(d.writer); err != nil {
		return err
	}
	// A namespace made this way keeps closed runs for a day.
	namespace, err := sqliteschema.NewNamespaceConfig(clusterName, Namespace, false, searchAttributes)
	if err != nil {
		return err
	}
	if err := sqliteschema.CreateNamespaces(d.config, namespace); err != nil {
		return err
	}
	// Without this, a full-text index keeps the words of deleted rows.
	for _, index := range []string{"executions_visibility_fts_text", "executions_visibility_fts_keyword_list"} {
		if err := d.writer.Exec(fmt.Sprintf("INSERT INTO %s (%[1]s, rank) VALUES ('secure-delete', 1)", index)); err != nil {
			return err
		}
	}
	return d.writer.Exec(fmt.Sprintf("PRAGMA user_version = %d", stamp))
}

func (d *database) close() error {
	return errors.Join(d.writer.Exec(truncateLog), d.writer.Close())
}
