package neo4j

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/lore/lore/internal/graph"
	"github.com/lore/lore/internal/graph/graphtest"
	"github.com/lore/lore/internal/testservices"
)

func open(t testing.TB, url string) *Graph {
	g, err := Open(t.Context(), Config{URL: url, Ledger: rand.Text()})
	require.NoError(t, err)
	t.Cleanup(func() {
		wipe(t, g)
		assert.NoError(t, g.Close())
	})
	return g
}

func wipe(t testing.TB, g *Graph) {
	_, err := g.run(context.Background(), workTimeout, "MATCH (n {ledger: $ledger}) DETACH DELETE n", parameters{})
	require.NoError(t, err)
}

func entityNames(t *testing.T, g *Graph) any {
	records, err := g.run(t.Context(), workTimeout, "MATCH (n:LoreEntity {ledger: $ledger}) RETURN collect(n.name)", parameters{})
	require.NoError(t, err)
	return records[0].Values[0]
}

func TestConformance(t *testing.T) {
	url := testservices.Neo4j(t)
	graphtest.Run(t, func(t testing.TB) graph.Graph { return open(t, url) })
}

func BenchmarkTouching(b *testing.B) { graphtest.BenchmarkTouching(b, open(b, testservices.Neo4j(b))) }

func TestProcessesMakeTheSchemaAtOnce(t *testing.T) {
	// Other tests share the database, so this makes a schema of its own.
	g, own := open(t, testservices.Neo4j(t)), "z"+rand.Text()
	rename := strings.NewReplacer("lore_", own, "Lore", own, "LORE_", own)
	var processes errgroup.Group
	for range 8 {
		processes.Go(func() error {
			for _, statement := range schema {
				if _, err := g.run(t.Context(), workTimeout, rename.Replace(statement), parameters{}); err != nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(t, processes.Wait())
}

func TestANameGoesWithItsLastStatement(t *testing.T) {
	g, ctx := open(t, testservices.Neo4j(t)), t.Context()
	require.NoError(t, g.Link(ctx, []graph.Statement{graphtest.Statement(1, "Ana", "Oslo"), graphtest.Statement(2, "Ana", "Bo")}))
	require.NoError(t, g.Unlink(ctx, 1, []int64{1}))
	assert.ElementsMatch(t, []string{"Ana", "Bo"}, entityNames(t, g))
	require.NoError(t, g.Link(ctx, []graph.Statement{graphtest.Statement(2, "Ana")}))
	assert.ElementsMatch(t, []string{"Ana"}, entityNames(t, g))
	require.NoError(t, g.Unlink(ctx, 1, []int64{2}))
	assert.Empty(t, entityNames(t, g))
}

func TestOutlivesAnOutageAndAWipe(t *testing.T) {
	relay := testservices.NewRelay(t, testservices.Neo4j(t))
	g, ctx := open(t, relay.Address), t.Context()
	statements := []graph.Statement{graphtest.Statement(1, "Ana"), graphtest.Statement(2, "Ana")}
	require.NoError(t, g.Link(ctx, statements))

	relay.Cut()
	_, err := g.Touching(ctx, graphtest.Everything, []string{"Ana"}, 5)
	require.ErrorContains(t, err, "Neo4j at "+g.address)
	require.Error(t, g.Link(ctx, statements))
	require.Error(t, g.Ping(ctx))

	relay.Mend()
	wipe(t, g)
	require.NoError(t, g.Link(ctx, statements[:1]))
	// An outage that no call saw leaves dead connections in the pool.
	relay.Cut()
	relay.Mend()
	refs, err := g.Touching(ctx, graphtest.Everything, []string{"Ana"}, 5)
	require.NoError(t, err)
	assert.Len(t, refs, 1)
}

func TestLookupsRestAfterATimeout(t *testing.T) {
	g, ctx := open(t, testservices.Neo4j(t)), t.Context()
	_, err := g.run(ctx, time.Nanosecond, "RETURN 1", parameters{})
	require.Error(t, err)
	_, err = g.Touching(ctx, graphtest.Everything, []string{"Ana"}, 5)
	require.ErrorContains(t, err, "stopped answering")
	require.NoError(t, g.Ping(ctx))
	_, err = g.Touching(ctx, graphtest.Everything, []string{"Ana"}, 5)
	require.NoError(t, err)
}

func TestTheDocumentedQueriesFindSomething(t *testing.T) {
	g := open(t, testservices.Neo4j(t))
	require.NoError(t, g.Link(t.Context(), []graph.Statement{graphtest.Statement(1, "Ana", "Northwind"), graphtest.Statement(2, "Northwind", "Oslo")}))
	manual, err := os.ReadFile("../../../docs/stores.md")
	require.NoError(t, err)
	queries := regexp.MustCompile("(?s)```cypher\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	require.NotEmpty(t, queries)
	for _, query := range queries {
		records, err := g.run(t.Context(), workTimeout, query[1], parameters{})
		require.NoError(t, err, query[1])
		assert.NotEmpty(t, records, query[1])
	}
}

func TestErrorsQuoteNoName(t *testing.T) {
	g := open(t, testservices.Neo4j(t))
	_, err := g.run(t.Context(), workTimeout, "RETURN date($name)", parameters{"name": "Ana"})
	require.ErrorContains(t, err, "Neo.ClientError")
	assert.NotContains(t, err.Error(), "Ana")
}

func requireRefused(t *testing.T, url, problem string) {
	_, err := Open(t.Context(), Config{URL: url})
	require.ErrorContains(t, err, "Neo4j")
	require.ErrorContains(t, err, problem)
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestOpenRefusesAWrongAddress(t *testing.T) {
	for _, url := range []string{"", "neo4j:hunter2@host:7687", "http://neo4j:hunter2@host", "bolt://neo4j:hunter2%@host", "bolt://neo4j:1/hunter2@host"} {
		requireRefused(t, url, "malformed")
	}
	web := httptest.NewUnstartedServer(http.NotFoundHandler())
	web.Config.ReadHeaderTimeout = time.Millisecond
	web.Start()
	defer web.Close()
	address := web.Listener.Addr().String()
	requireRefused(t, "bolt://neo4j:hunter2@"+address, address)
	requireRefused(t, "bolt://neo4j:hunter2@"+address, "Bolt port")
}

func TestOpenRefusesAWrongPassword(t *testing.T) {
	wrong, err := url.Parse(testservices.Neo4j(t))
	require.NoError(t, err)
	// Failures under the real user's name would lock other tests out.
	wrong.User = url.UserPassword(rand.Text(), "hunter2")
	requireRefused(t, wrong.String(), "refused the user or the password")
}
