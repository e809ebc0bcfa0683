package neo4j

import (
	"context"

	driver "github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/lore/lore/internal/item"
)

// The order names both columns of the index, so that Neo4j reads it backwards and stops at the limit. Without
// its hint, a query that was planned while the graph was small would go on scanning it.
const touchingQuery = `
	UNWIND $entities AS entity
	CALL (entity) {
		MATCH (fact)-[link:LORE_NAMES]->() USING INDEX SEEK link:LORE_NAMES(entity, pos)
		WHERE link.entity = entity AND link.pos > 0 AND link.label IN $labels
		RETURN fact ORDER BY link.entity DESC, link.pos DESC LIMIT $limit
	}
	RETURN DISTINCT fact.memory, fact.pos`

// Touching implements graph.Graph.
func (g *Graph) Touching(ctx context.Context, filter item.Filter, keys []string, perEntity int) ([]item.Ref, error) {
	var entities []string
	for _, memory := range filter.Memories {
		for _, key := range keys {
			entities = append(entities, g.entityID(memory, key))
		}
	}
	if len(entities) == 0 || len(filter.Labels) == 0 || perEntity <= 0 {
		return nil, nil
	}
	if err := g.breaker.Resting(); err != nil {
		return nil, g.fault(err)
	}
	records, err := g.run(ctx, lookupTimeout, touchingQuery, parameters{"entities": entities, "labels": filter.Labels, "limit": perEntity})
	refs := make([]item.Ref, len(records))
	for i, record := range records {
		refs[i] = item.Ref{Memory: integer(record, 0), Pos: integer(record, 1)}
	}
	return refs, err
}

// Positions implements graph.Graph.
func (g *Graph) Positions(ctx context.Context, memory int64) ([]int64, error) {
	// Neo4j uses an index only if the query mentions all of its columns.
	records, err := g.run(ctx, workTimeout, `
		MATCH (fact:LoreFact {ledger: $ledger, memory: $memory}) WHERE fact.pos > 0
		RETURN DISTINCT fact.pos ORDER BY fact.pos`, parameters{"memory": memory})
	positions := make([]int64, len(records))
	for i, record := range records {
		positions[i] = integer(record, 0)
	}
	return positions, err
}

// Count implements graph.Graph.
func (g *Graph) Count(ctx context.Context) (int64, error) {
	records, err := g.run(ctx, workTimeout, `
		MATCH (fact:LoreFact {ledger: $ledger}) WHERE fact.memory IS NOT NULL AND fact.pos IS NOT NULL
		RETURN count(fact)`, parameters{})
	if err != nil {
		return 0, err
	}
	return integer(records[0], 0), nil
}

// integer reads a column. Anything else that was put there by hand reads as 0, which the ledger never gives out.
func integer(record *driver.Record, column int) int64 {
	value, _ := record.Values[column].(int64)
	return value
}
