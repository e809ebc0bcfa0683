// Package testservices gives tests the external services that scripts/services/all starts.
//
// A test whose service is not named in the environment is skipped, or fails if LORE_TEST_ALL is 1.
package testservices

import (
	"context"
	"crypto/rand"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/protobuf/types/known/durationpb"
)

// Postgres returns the URL of a new, empty database, which is dropped after the test.
func Postgres(t testing.TB) string {
	t.Helper()
	server := lookUp(t, "LORE_TEST_POSTGRES")
	name := newName()
	administer := func(statement string) {
		ctx := context.Background() // The test's own has ended by the time of a cleanup.
		conn, err := pgx.Connect(ctx, server)
		require.NoError(t, err)
		defer conn.Close(ctx)
		_, err = conn.Exec(ctx, statement)
		require.NoError(t, err)
	}
	administer("CREATE DATABASE " + name)
	t.Cleanup(func() { administer("DROP DATABASE " + name + " WITH (FORCE)") })
	database, err := url.Parse(server)
	require.NoError(t, err)
	database.Path = "/" + name
	return database.String()
}

// Qdrant returns the gRPC address of a server that tests share.
func Qdrant(t testing.TB) string {
	t.Helper()
	return lookUp(t, "LORE_TEST_QDRANT")
}

// Neo4j returns the URL, with credentials, of a server that tests share.
func Neo4j(t testing.TB) string {
	t.Helper()
	return lookUp(t, "LORE_TEST_NEO4J")
}

// Temporal returns the address of a server that tests share, and a new namespace on it.
func Temporal(t testing.TB) (address, namespace string) {
	t.Helper()
	address, namespace = lookUp(t, "LORE_TEST_TEMPORAL"), newName()
	namespaces, err := client.NewNamespaceClient(client.Options{HostPort: address, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	defer namespaces.Close()
	require.NoError(t, namespaces.Register(t.Context(), &workflowservice.RegisterNamespaceRequest{
		Namespace: namespace, WorkflowExecutionRetentionPeriod: durationpb.New(time.Hour),
	}))
	return address, namespace
}

func newName() string { return "lore_test_" + strings.ToLower(rand.Text()) }

func lookUp(t testing.TB, variable string) string {
	t.Helper()
	value := os.Getenv(variable)
	switch {
	case value != "":
	case os.Getenv("LORE_TEST_ALL") == "1":
		t.Fatalf("%s is not set, and LORE_TEST_ALL forbids a skip", variable)
	default:
		t.Skipf("%s is not set: run the test under scripts/services/all", variable)
	}
	return value
}
