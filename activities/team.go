package activities

import (
	"go.temporal.io/sdk/worker"

	"github.com/lore/lore/internal/memory"
)

func addTeamCalls(worker.Registry, *memory.Service) {}
