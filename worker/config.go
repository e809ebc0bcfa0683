package worker

import (
	"io"
	"log/slog"
	"time"

	"github.com/lore/lore/internal/home"
	"github.com/lore/lore/schemas"
)

// Config says where each part of lore is. A part that is not given is embedded. Start from Defaults.
type Config struct {
	// Dir is the data folder: the SQLite ledger, the embedded Temporal's database and the admin key.
	Dir string
	// Listen is the address of the HTTP API. With none, the process is a worker only, and has no folder.
	Listen          string
	TLSCert, TLSKey string
	// MetricsListen is an address at which /metrics needs no key. A worker has no other way to serve them.
	MetricsListen string
	// AdminKey takes the place of the key in Dir.
	AdminKey string

	// Temporal is the address of a cluster. Its namespace, TLS and API key come from Temporal's usual environment variables.
	Temporal  string
	TaskQueue string
	// TemporalListen and UIListen are the loopback addresses of the embedded server and its UI.
	TemporalListen, UIListen string
	// TemporalUI is the URL of a cluster's UI, for links.
	TemporalUI string

	Postgres          string
	Qdrant, QdrantKey string
	Neo4j             string

	// ModelDir holds the local model's files. With none they are fetched into the user's cache.
	ModelDir      string
	LLM, Embedder Endpoint
	// NextEmbedder is the one that a reindex moves to.
	NextEmbedder Endpoint

	// ObserveAt and ReflectAt are the token thresholds of a session's notes.
	ObserveAt, ReflectAt int
	KeepReceipts         time.Duration
	// CacheBytes bounds the memories that the process keeps ready. Vectors that are kept in process get half as much again.
	CacheBytes int
	// NightlyAt is the time of the consolidation, as 15:04, and NightlyZone the name of its time zone.
	NightlyAt, NightlyZone string

	Version string
	Log     *slog.Logger
	// Progress is where the model's download shows its bar, if anywhere.
	Progress io.Writer
}

// Endpoint is a model behind an OpenAI-compatible API. With no URL there is none.
type Endpoint struct {
	URL, Model, Key string
	// Concurrency is the most requests in flight.
	Concurrency int
}

// Defaults is everything embedded, on the user's data folder and the usual ports.
func Defaults() Config {
	return Config{
		Dir: home.Default(), Listen: home.APIAddress, TemporalListen: home.TemporalAddress, UIListen: home.UIAddress,
		TaskQueue: schemas.TaskQueue,
		LLM:       Endpoint{Concurrency: 4}, Embedder: Endpoint{Concurrency: 8}, NextEmbedder: Endpoint{Concurrency: 8},
		ObserveAt: 30_000, ReflectAt: 40_000, KeepReceipts: 90 * 24 * time.Hour, CacheBytes: 256 << 20,
		NightlyAt: "03:00", NightlyZone: "UTC",
		Version: "dev", Log: slog.Default(),
	}
}
