// Package neo4j keeps the graph in Neo4j 5.23 or later. Community Edition is enough: ledgers are kept apart by a
// property, and the only constraints are of uniqueness.
package neo4j

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	driver "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/config"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j/notifications"

	"github.com/lore/lore/internal/breaker"
	"github.com/lore/lore/schemas"
)

const (
	// lookupTimeout bounds what a reader waits for, and workTimeout the rest. Neo4j itself would wait for ever on a lock.
	lookupTimeout = 2 * time.Second
	workTimeout   = 30 * time.Second
	openTimeout   = 10 * time.Second
	// reconnects covers a pooled connection to a server that has restarted. Outages are the caller's to wait out.
	reconnects = 2
)

var schemes = []string{"bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc"}

// Config says where Neo4j is, and whose graph this is.
type Config struct {
	// URL is bolt://USER:PASSWORD@HOST:PORT or another of Neo4j's schemes, with a database as its path if need be.
	URL string
	// Ledger is the ledger's id, which every node carries.
	Ledger string
}

// Graph implements graph.Graph.
type Graph struct {
	driver   driver.DriverWithContext
	address  string
	database string
	ledger   string
	breaker  breaker.Breaker
}

type parameters = map[string]any

// Open connects and makes the constraints. It fails unless Neo4j answers and accepts the password, which no error holds.
func Open(ctx context.Context, cfg Config) (*Graph, error) {
	u, err := url.Parse(cfg.URL)
	// An @ after the host is the rest of a password that was not escaped.
	if err != nil || !slices.Contains(schemes, u.Scheme) || u.Hostname() == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return nil, errors.New("the Neo4j URL is malformed: write it as bolt://USER:PASSWORD@HOST:PORT, with the password percent-encoded")
	}
	auth := driver.NoAuth()
	if password, given := u.User.Password(); given {
		auth = driver.BasicAuth(u.User.Username(), password, "")
	}
	g := &Graph{address: u.Host, database: strings.Trim(u.Path, "/"), ledger: cfg.Ledger}
	target := url.URL{Scheme: u.Scheme, Host: u.Host, RawQuery: u.RawQuery}
	g.driver, err = driver.NewDriverWithContext(target.String(), auth, func(c *config.Config) {
		c.FetchSize = driver.FetchAll
		c.NotificationsMinSeverity = notifications.DisabledLevel
		c.TelemetryDisabled = true
	})
	if err != nil {
		return nil, g.fault(err)
	}
	if err = g.verify(ctx); err == nil {
		err = g.prepare(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, g.Close())
	}
	return g, nil
}

func (g *Graph) verify(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	err := g.driver.VerifyConnectivity(ctx)
	if err != nil && !driver.IsNeo4jError(err) {
		err = fmt.Errorf("%w; give its Bolt port, usually 7687 and not 7474", err)
	}
	return g.fault(err)
}

// Ping implements graph.Graph.
func (g *Graph) Ping(ctx context.Context) error {
	_, err := g.run(ctx, lookupTimeout, "RETURN 1", parameters{})
	return err
}

// Close implements graph.Graph.
func (g *Graph) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
	defer cancel()
	return g.driver.Close(ctx)
}

// run sends one query, which must be safe to repeat, in one round trip. The driver's managed transactions take more,
// and retry for 30 s. Reads go to a cluster's leader as writes do, so every worker sees every write without bookmarks.
func (g *Graph) run(ctx context.Context, timeout time.Duration, query string, with parameters) (records []*driver.Record, err error) {
	with["ledger"] = g.ledger
	failures := 0
	attempt := func(ctx context.Context) ([]*driver.Record, error) {
		session := g.driver.NewSession(ctx, driver.SessionConfig{DatabaseName: g.database, AccessMode: driver.AccessModeWrite})
		defer session.Close(ctx)
		result, err := session.Run(ctx, query, with, driver.WithTxTimeout(timeout))
		records, err := driver.CollectWithContext(ctx, result, err)
		if err == nil || lostRace(err) {
			return records, err
		}
		if failures++; failures > reconnects || !driver.IsRetryable(err) {
			err = backoff.Permanent(err)
		}
		return nil, err
	}
	err = g.breaker.Call(ctx, timeout, func(ctx context.Context) (err error) {
		pauses := &backoff.ExponentialBackOff{InitialInterval: 2 * time.Millisecond, Multiplier: 2, RandomizationFactor: 0.5, MaxInterval: time.Second}
		records, err = backoff.Retry(ctx, func() ([]*driver.Record, error) { return attempt(ctx) }, backoff.WithBackOff(pauses))
		return err
	})
	return records, g.fault(err)
}

// lostRace reports that another transaction went first. Neo4j checks IF NOT EXISTS before it takes its locks, so this
// also befalls processes that make the schema at once.
func lostRace(err error) bool {
	refusal, ok := errors.AsType[*driver.Neo4jError](err)
	return ok && (refusal.Title() == "DeadlockDetected" || refusal.Category() == "Schema" && strings.HasSuffix(refusal.Title(), "AlreadyExists"))
}

// fault keeps only the code of the server's own errors, because their messages may quote names.
func (g *Graph) fault(err error) error {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*driver.Neo4jError](err); ok {
		err = errors.New(refusal.Code)
		if refusal.IsAuthenticationFailed() {
			err = fmt.Errorf("it refused the user or the password (%s)", refusal.Code)
		}
	}
	return schemas.Errorf(schemas.Unavailable, "cannot use Neo4j at %s: %w", g.address, err)
}
