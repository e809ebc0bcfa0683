package memory

import (
	"slices"

	"github.com/lore/lore/schemas"
)

// The parts that can be degraded.
const (
	vectorsPart  = "vectors"
	graphPart    = "graph"
	embedderPart = "embedder"
)

func partOf(step schemas.Step) string {
	if step == schemas.LinkStep {
		return graphPart
	}
	return vectorsPart
}

// degrade notes in a reply that a part could not be used.
func degrade(outage *schemas.Outage, part string) {
	if !slices.Contains(outage.Degraded, part) {
		outage.Degraded = append(outage.Degraded, part)
	}
}
