package sqldb

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

const postgresConnections = 16

// A server that has stopped answering counts as down after this long.
const statementPatience, transactionPatience = 30 * time.Second, 2 * time.Minute

// bounded puts a deadline on a call to a server. SQLite has none to wait for.
func (d Dialect) bounded(ctx context.Context, patience time.Duration) (context.Context, context.CancelFunc) {
	if d == SQLite {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, patience)
}

// OpenPostgres connects to the database at url. Its errors never hold the password.
func OpenPostgres(ctx context.Context, url string) (*DB, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil { // The parser's error quotes the URL.
		return nil, errors.New("the Postgres URL is malformed: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	if err := pool.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use Postgres at %s:%d: %w", config.Host, config.Port, err), pool.Close())
	}
	return &DB{conn: conn{Dialect: Postgres, runner: pool, damage: new(damage)}, pool: pool}, nil
}
