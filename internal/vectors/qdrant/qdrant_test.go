package qdrant

import (
	"context"
	"crypto/rand"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	pb "github.com/qdrant/go-client/qdrant"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/lore/lore/internal/testservices"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/internal/vectors/vectortest"
)

func open(t *testing.T, address, ledger string) *Store {
	store, err := Open(t.Context(), Config{Address: address, Ledger: ledger})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, store.Close()) })
	return store
}

func TestConformance(t *testing.T) {
	address := testservices.Qdrant(t)
	vectortest.Run(t, func(t *testing.T) vectors.Store { return open(t, address, rand.Text()) })
}

func TestOutlivesAnOutageAndAWipe(t *testing.T) {
	address, ledger, ctx := testservices.Qdrant(t), rand.Text(), t.Context()
	relay := testservices.NewRelay(t, address)
	store, direct := open(t, relay.Address, ledger), open(t, address, ledger)
	x, points := store.Index("model"), vectortest.Turns(1, 3, 8)
	require.NoError(t, x.Upsert(ctx, points))

	relay.Cut()
	_, err := x.Search(ctx, vectortest.Near(points[0], 3))
	require.ErrorContains(t, err, "Qdrant at "+relay.Address)
	require.Error(t, x.Upsert(ctx, points))
	require.Error(t, x.Delete(ctx, 1, []int64{1}))
	require.Error(t, store.Ping(ctx))
	require.NoError(t, direct.Index("model").Drop(ctx))

	relay.Mend()
	require.Eventually(t, func() bool { return store.Ping(ctx) == nil }, time.Minute, 10*time.Millisecond)
	require.NoError(t, x.Upsert(ctx, points[:2]))
	scores, err := x.Search(ctx, vectortest.Near(points[0], 3))
	require.NoError(t, err)
	assert.Len(t, scores, 2)
	info, err := direct.client.Collections().Get(ctx, &pb.GetCollectionInfoRequest{CollectionName: collectionName(ledger, "model")})
	require.NoError(t, err)
	assert.ElementsMatch(t, slices.Collect(maps.Keys(point(points[0]).GetPayload())),
		slices.Collect(maps.Keys(info.GetResult().GetPayloadSchema())), "every field is indexed")

	elsewhere := vectortest.Near(points[0], 3)
	elsewhere.Space = "another"
	scores, err = x.Search(ctx, elsewhere)
	require.NoError(t, err)
	assert.Empty(t, scores)
	require.NoError(t, x.Drop(ctx))
}

func TestAWriteThatTimedOutIsAnError(t *testing.T) {
	reply := &pb.PointsOperationResponse{Result: &pb.UpdateResult{Status: pb.UpdateStatus_Acknowledged}}
	require.ErrorContains(t, completed(reply, nil), "Acknowledged")
}

func TestParseAddress(t *testing.T) {
	for address, want := range map[string]pb.Config{
		"127.0.0.1:7000":          {Host: "127.0.0.1", Port: 7000},
		"qdrant":                  {Host: "qdrant", Port: 6334},
		"http://[::1]:7000/":      {Host: "[::1]", Port: 7000},
		"https://vectors.example": {Host: "vectors.example", Port: 6334, UseTLS: true},
	} {
		got, err := parseAddress(address)
		require.NoError(t, err)
		assert.Equal(t, want, *got)
	}
	for _, address := range []string{"", ":6334", "host:0", "host:99999", "ftp://host", "me:hunter2@host:1", "host:1?key=hunter2", "host/hunter2"} {
		_, err := parseAddress(address)
		require.ErrorContains(t, err, "Qdrant address", address)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

// keyed answers the one call that Open makes, if it comes with the key.
type keyed struct {
	pb.UnimplementedCollectionsServer
}

func (keyed) CollectionExists(ctx context.Context, _ *pb.CollectionExistsRequest) (*pb.CollectionExistsResponse, error) {
	if !slices.Equal(metadata.ValueFromIncomingContext(ctx, "api-key"), []string{"right"}) {
		return nil, status.Error(codes.Unauthenticated, "invalid key")
	}
	return &pb.CollectionExistsResponse{}, nil
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := grpc.NewServer()
	pb.RegisterCollectionsServer(server, keyed{})
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()
	rest := httptest.NewServer(http.NotFoundHandler())
	defer rest.Close()
	selfSigned := httptest.NewUnstartedServer(http.NotFoundHandler())
	selfSigned.EnableHTTP2 = true
	selfSigned.StartTLS()
	defer selfSigned.Close()

	for address, advice := range map[string]string{
		listener.Addr().String(): "check the API key",
		rest.URL:                 "gRPC port",
		selfSigned.URL:           "certificate",
	} {
		_, err := Open(t.Context(), Config{Address: address, APIKey: "hunter2"})
		require.ErrorContains(t, err, "Qdrant at 127.0.0.1:")
		require.ErrorContains(t, err, advice)
		assert.NotContains(t, err.Error(), "hunter2")
	}
	store, err := Open(t.Context(), Config{Address: listener.Addr().String(), APIKey: "right"})
	require.NoError(t, err)
	require.NoError(t, store.Close())
}
