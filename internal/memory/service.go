// Package memory holds lore's operations, a file each. An operation authorises its caller, does its work and, if it is a
// read, writes a receipt. Doors and activities only translate to these.
package memory

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/lore/lore/internal/graph"
	"github.com/lore/lore/internal/ledger"
	"github.com/lore/lore/internal/model"
	"github.com/lore/lore/internal/prompt"
	"github.com/lore/lore/internal/rank"
	"github.com/lore/lore/internal/vectors"
	"github.com/lore/lore/internal/view"
	"github.com/lore/lore/schemas"
)

// Workflows is what operations need of Temporal. Only ids cross it.
type Workflows interface {
	// Wake tells a session's workflow, starting it if need be, that the ledger holds work for it.
	Wake(ctx context.Context, key schemas.SessionKey, wake schemas.Wake) error
	// Erase starts the workflow of an erasure, unless it is running. wait then blocks until it is done.
	Erase(ctx context.Context, space, id string) (wait func(context.Context) error, err error)
	// DeleteRun returns once a run's history is gone.
	DeleteRun(ctx context.Context, workflow, run string) error
	// Scrub removes deleted runs from Temporal's files, if they are lore's own.
	Scrub(ctx context.Context) error
	Ping(ctx context.Context) error
	TeamWorkflows
	Reindexer
}

// Config is what a Service is made of.
type Config struct {
	Ledger    *ledger.Ledger
	Ranker    *rank.Ranker
	Vectors   vectors.Store
	Graph     graph.Graph
	Workflows Workflows
	Embedders *Embedders
	// LocalModel is the name of the embedder that runs in this process.
	LocalModel string
	// Chat is nil when there is no LLM.
	Chat model.Chat

	AdminKey   string
	CacheBytes int
	// ObserveAt and ReflectAt are the token thresholds of a session's notes.
	ObserveAt, ReflectAt int
	KeepReceipts         time.Duration
	About                About
	Log                  *slog.Logger
}

// About describes the deployment, for status reports.
type About struct {
	Version, TemporalUI string
	// The names of the back ends. LLM is empty when there is none.
	Temporal, Vectors, Graph, LLM string
	// RemoteGraph means that linking calls another server.
	RemoteGraph bool
}

// Service is safe for concurrent use. It keeps only caches, so any number can share a Postgres ledger.
type Service struct {
	Config
	views     *view.Cache
	prompts   *prompt.Assembler
	progress  progress
	embedding *embedding
	// indexing is held shared while a step writes to an index, and whole by a forget that is about to clean the indexes.
	indexing sync.RWMutex
}

// New makes a Service.
func New(config Config) *Service {
	return &Service{Config: config, prompts: prompt.New(), views: view.NewCache(config.Ledger, config.Ranker, config.CacheBytes), embedding: newEmbedding(config.LocalModel)}
}
