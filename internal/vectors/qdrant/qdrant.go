// Package qdrant keeps vectors in Qdrant, in one collection for each ledger and model. It sends Qdrant no text.
package qdrant

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	pb "github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/lore/lore/internal/breaker"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/schemas"
)

const (
	grpcPort = 6334
	// lookupTimeout bounds what a reader waits for, and workTimeout the rest.
	lookupTimeout = 2 * time.Second
	workTimeout   = 30 * time.Second
	openTimeout   = 10 * time.Second
)

// Config says where Qdrant is, and whose vectors these are.
type Config struct {
	// Address is the host and gRPC port, after https:// for TLS. The port defaults to 6334.
	Address string
	APIKey  string
	// Ledger is the ledger's id, which every collection's name carries.
	Ledger string
}

// Store implements vectors.Store. Its calls are not retried, and fail at once while Qdrant cannot be reached.
type Store struct {
	client  *pb.GrpcClient
	address string
	ledger  string
	breaker breaker.Breaker
	indexes sync.Map // From model to *index.
}

// Open connects, and fails unless Qdrant answers and accepts the key.
func Open(ctx context.Context, cfg Config) (*Store, error) {
	client, err := parseAddress(cfg.Address)
	if err != nil {
		return nil, err
	}
	client.APIKey = cfg.APIKey
	client.SkipCompatibilityCheck = true // It can take a minute, and only logs.
	client.GrpcOptions = []grpc.DialOption{
		// By default gRPC waits up to two minutes to try a server that has come back.
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 2, Jitter: 0.2, MaxDelay: time.Second},
			MinConnectTimeout: 5 * time.Second,
		}),
	}
	s := &Store{address: fmt.Sprintf("%s:%d", client.Host, client.Port), ledger: cfg.Ledger}
	if s.client, err = pb.NewGrpcClient(client); err != nil {
		return nil, s.fault(err)
	}
	if err := s.ping(ctx, openTimeout); err != nil {
		advice := "give its gRPC port, usually 6334 and not 6333, after https:// if it uses TLS"
		if code := status.Code(err); code == codes.Unauthenticated || code == codes.PermissionDenied {
			advice = "check the API key"
		}
		return nil, errors.Join(fmt.Errorf("%w; %s", s.fault(err), advice), s.Close())
	}
	return s, nil
}

func parseAddress(address string) (*pb.Config, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	// The address is not quoted, in case it holds a key.
	malformed := errors.New("the Qdrant address is malformed: write it as HOST:PORT, or as https://HOST:PORT for TLS")
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" ||
		u.User != nil || u.RawQuery != "" || strings.Trim(u.Path, "/") != "" {
		return nil, malformed
	}
	port := uint64(grpcPort)
	if u.Port() != "" {
		if port, err = strconv.ParseUint(u.Port(), 10, 16); err != nil || port == 0 {
			return nil, malformed
		}
	}
	// The client joins host and port with a bare colon, so an IPv6 host needs its brackets.
	host := strings.TrimSuffix(net.JoinHostPort(u.Hostname(), ""), ":")
	return &pb.Config{Host: host, Port: int(port), UseTLS: u.Scheme == "https"}, nil
}

// Index implements vectors.Store.
func (s *Store) Index(model string) vectors.Index {
	x, known := s.indexes.Load(model)
	if !known {
		x, _ = s.indexes.LoadOrStore(model, &index{store: s, name: collectionName(s.ledger, model)})
	}
	return x.(*index)
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9-]+`)

// collectionName is readable, and ends in a hash because making it legal loses differences.
func collectionName(ledger, model string) string {
	legal := func(s string) string { return unsafeInName.ReplaceAllString(s, "-") }
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%q", ledger, model))
	return fmt.Sprintf("lore_%.64s_%.64s_%x", legal(ledger), legal(model), sum[:6])
}

// Ping implements vectors.Store.
func (s *Store) Ping(ctx context.Context) error { return s.fault(s.ping(ctx, lookupTimeout)) }

// ping asks about a collection, because the health check needs no key.
func (s *Store) ping(ctx context.Context, timeout time.Duration) error {
	return s.breaker.Call(ctx, timeout, func(ctx context.Context) error {
		_, err := s.client.Collections().CollectionExists(ctx, &pb.CollectionExistsRequest{CollectionName: collectionName(s.ledger, "")})
		return err
	})
}

// Close implements vectors.Store.
func (s *Store) Close() error { return s.client.Close() }

func (s *Store) fault(err error) error {
	if err == nil {
		return nil
	}
	return schemas.Errorf(schemas.Unavailable, "cannot use Qdrant at %s: %s", s.address, status.Convert(err).Message())
}

// unlessAbsent is fault for calls to which a missing collection is an empty one.
func (s *Store) unlessAbsent(err error) error {
	if absent(err) {
		return nil
	}
	return s.fault(err)
}

func absent(err error) bool { return status.Code(err) == codes.NotFound }
