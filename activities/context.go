package activities

import (
	"go.temporal.io/sdk/worker"

	"github.com/lore/lore/internal/memory"
)

func addContextCalls(worker.Registry, *memory.Service) {}
